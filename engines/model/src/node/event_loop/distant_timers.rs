//! The long timeouts that Node's networking sets for itself, such as that of an idle connection.
//!
//! A stall of seconds would fire one between any two callbacks, and some of them repeat, so no search
//! without a stall bound would end. While one is distant, it fires only if the loop has slept for it.

use super::timer_list::Lists;
use crate::{
    event_loop::JobId,
    node::protocol::DistantTimer,
    turn::{Impossible, Possible},
};

/// Half of the shortest such timeout: no lesser stall makes a distant timer due.
pub(super) const LEAST_STALL_MS: u32 = 1500;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct DistantTimers {
    all: Vec<(JobId, DistantTimer)>,
    /// The last poll slept, and no timer has fired since.
    has_slept: bool,
}

impl DistantTimers {
    fn get(&self, job: JobId) -> Option<DistantTimer> {
        self.all.iter().find(|(each, _)| *each == job).map(|(_, timer)| *timer)
    }

    pub fn set(&mut self, job: JobId, timer: Option<DistantTimer>) {
        self.all.retain(|(each, _)| *each != job);
        if let Some(timer) = timer {
            self.all.push((job, timer));
        }
    }

    pub fn sleep(&mut self) {
        self.has_slept = !self.all.is_empty();
    }

    pub fn stay_awake(&mut self) {
        self.has_slept = false;
    }

    /// Goes on only if `job` may fire now.
    pub fn admit(&mut self, job: JobId, lists: &Lists) -> Possible<()> {
        let has_slept = std::mem::take(&mut self.has_slept);
        let Some(DistantTimer { duration, .. }) = self.get(job) else { return Ok(()) };
        // More than half of a distant timer's time is still to go.
        let another_is_sooner = lists.timers().any(|(other, _)| other < duration / 2);
        if has_slept && !another_is_sooner { Ok(()) } else { Err(Impossible) }
    }

    /// Whether there are timers, but none that could ever do anything.
    pub fn leave_nothing_to_wait_for(&self, lists: &Lists) -> bool {
        !self.all.is_empty()
            && lists.timers().all(|(_, job)| self.get(job).is_some_and(|timer| timer.is_inert))
    }
}
