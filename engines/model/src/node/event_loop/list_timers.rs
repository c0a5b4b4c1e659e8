//! The timers phase of Node 10, where each list is a libuv timer and a drain follows only the list.

use loopcheck_core::Rule;

use super::{
    js::Js,
    timer_list::{DETACHED, List, Timer},
    timers::{At, Timers},
};
use crate::{
    event_loop::JobId,
    node::protocol::Command,
    time::Moment,
    turn::{Possible, Turn},
};

impl Timers {
    pub(super) fn advance_per_list(&mut self, js: &mut Js, turn: &mut Turn) -> Possible<Option<Command>> {
        // `TimerWrap::OnTimeout` calls again until both the list and its drain have finished.
        if js.take_threw() && self.now.is_none() {
            return Ok(js.drain());
        }
        let Some(now) = self.now else {
            self.start_list_if_due(turn)?;
            return Ok(None);
        };
        if let Some(at) = self.lists.current {
            match self.lists.all[at].head() {
                Some((job, due)) if turn.at_or_before(due, now) => {
                    self.lists.all[at].timers.remove(job, turn);
                    return Ok(Some(Command::Timer(job)));
                }
                Some((_, due)) => {
                    let soonest = self.read(turn) + 1;
                    self.lists.postpone(at, if turn.at_or_before(soonest, due) { due } else { soonest });
                }
                None => {
                    self.lists.delete(at);
                    self.closing = true;
                }
            }
        }
        turn.rule(Rule::TimerDrain);
        self.now = None;
        Ok(js.drain())
    }

    /// `uv__run_timers`: starts on the earliest list if that is due, and otherwise ends the phase.
    fn start_list_if_due(&mut self, turn: &mut Turn) -> Possible<()> {
        if let (Some(at), Some(time)) = (self.lists.earliest(turn)?, self.cached)
            && turn.at_or_before(self.lists.all[at].expiry, time)
        {
            self.lists.current = Some(at);
            self.now = Some(self.read(turn));
        } else {
            self.lists.current = None;
            self.at = At::Outside;
        }
        Ok(())
    }

    /// `rearm`: an interval that has overrun its period is next due in 1 ms.
    pub(super) fn catch_up_interval(&mut self, start: Moment, duration: u32, turn: &mut Turn) -> Moment {
        let (now, period) = (self.read(turn), i64::from(duration));
        if turn.at_or_before(start + period, now) { now + (1 - period) } else { start }
    }

    /// `Timeout.prototype.unref`
    pub(super) fn detach(&mut self, job: JobId, duration: u32, turn: &mut Turn) {
        let (now, closing) = (self.read(turn), self.closing);
        let Some(timer) = self.remove(job, duration, true, turn) else { return };
        // An emptied list hands its libuv timer over.
        self.closing = closing;
        let due = timer.start + i64::from(duration);
        let due = if turn.at_or_before(now, due) { due } else { now };
        self.lists.add(DETACHED, Timer { job, start: due }, due, turn);
    }

    pub(super) fn cancel_detached(&mut self, job: JobId, turn: &mut Turn) {
        let is_it =
            |list: &List| list.duration == DETACHED && list.head().is_some_and(|(head, _)| head == job);
        if let Some(at) = self.lists.all.iter().position(is_it) {
            self.lists.delete(at).timers.remove(job, turn);
            self.closing = true;
        }
    }
}
