//! How long work that waits for the clock may be left unqueued.

use crate::{
    time::Moment,
    turn::{Possible, Turn},
};

/// Goes on only if something that was due at `due` can still be unqueued at `now`.
pub(super) fn require_put_off(due: Moment, now: Moment, turn: &mut Turn) -> Possible<()> {
    match turn.stall() {
        Some(stall) => turn.require(now, due + stall),
        None => Ok(()),
    }
}
