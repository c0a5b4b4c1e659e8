//! What a real run of one schedule involves besides its log.

use loopcheck_core::Footprint;
use rustc_hash::FxHashMap;

use super::history::History;
use crate::event_loop::{Command, EventLoop};

/// `stays_open` is what the loop says at the end of `history`.
pub(super) fn of<L: EventLoop>(history: &History<L>, stays_open: bool) -> Footprint {
    let mut footprint = Footprint { stays_open, ..Footprint::default() };
    let mut deadlines = FxHashMap::default();
    // When the last of the jobs that have no command is due, and how many they are.
    let (mut foreseen_until_ms, mut foreseen) = (0, 0);
    for entry in history.items() {
        if let Some(deadline) = entry.command.job().and_then(|job| deadlines.remove(&job)) {
            footprint.waits_ms = footprint.waits_ms.max(deadline);
        }
        footprint.waits_ms += u64::from(L::LONGEST_UNTIMED_WAIT_MS);
        footprint.writes_files |= entry.ran.has_written_files;
        for (job, delay) in entry.ran.effects().filter_map(L::delay_in) {
            deadlines.insert(job, footprint.waits_ms + u64::from(delay));
        }
        for (job, effects) in entry.ran.effects().filter_map(L::foreseen_in) {
            let deadline = deadlines.remove(&job).unwrap_or(footprint.waits_ms);
            deadlines.extend(
                effects.iter().filter_map(L::delay_in).map(|(job, delay)| (job, deadline + u64::from(delay))),
            );
            foreseen_until_ms = foreseen_until_ms.max(deadline);
            foreseen += 1;
        }
    }
    footprint.waits_ms =
        footprint.waits_ms.max(foreseen_until_ms) + foreseen * u64::from(L::LONGEST_UNTIMED_WAIT_MS);
    footprint
}
