//! Idle periods, and the timeouts that race them.
//!
//! <https://w3c.github.io/requestidlecallback/#processing>
//!
//! A period may end at any time, which only puts its callbacks off. So none ends here, and a new
//! one may start while callbacks of the last still wait.

use smallvec::SmallVec;

use crate::{
    browser::protocol::IDLE_PERIOD_MS,
    event_loop::JobId,
    job_queue::JobQueue,
    time::Moment,
    turn::{Possible, Turn},
};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Idle {
    /// "The list of idle request callbacks", which wait for a period.
    pending: JobQueue,
    /// "The list of runnable idle callbacks".
    runnable: JobQueue,
    /// In the order requested.
    timeouts: Vec<(JobId, Moment)>,
    late_after: Option<Moment>,
}

impl Idle {
    pub fn request(&mut self, job: JobId, timeout: u32, turn: &mut Turn) {
        self.pending.push(job);
        // Timeouts run strictly by deadline, so here each reading counts.
        if timeout > 0 {
            self.timeouts.push((job, turn.read() + i64::from(timeout)));
        }
    }

    /// "Start an idle period". It only queues a task for the first callback.
    pub fn start_period(&mut self) {
        for job in std::mem::take(&mut self.pending).iter() {
            self.runnable.push(job);
        }
    }

    /// "Invoke idle callbacks"
    pub fn take(&mut self) -> Option<JobId> {
        self.late_after = None;
        let job = self.runnable.first()?;
        self.cancel(job);
        Some(job)
    }

    /// "Invoke idle callback timeout"
    pub fn take_timed_out(&mut self, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        let deadlines: SmallVec<[Moment; 4]> = self.deadlines().collect();
        let (job, due) = self.timeouts[turn.earliest(&deadlines)?];
        turn.require(due, now)?;
        self.cancel(job);
        Ok(job)
    }

    pub fn cancel(&mut self, job: JobId) {
        self.pending.remove(job);
        self.runnable.remove(job);
        self.timeouts.retain(|(other, _)| *other != job);
        if self.is_empty() {
            self.late_after = None;
        }
    }

    /// Until when the loop, which has nothing else to do, may leave the callbacks waiting: for one period.
    pub fn patience(&mut self, turn: &mut Turn) -> Option<Moment> {
        if self.is_empty() {
            return None;
        }
        if self.late_after.is_none() {
            self.late_after = Some(turn.read() + i64::from(IDLE_PERIOD_MS));
        }
        self.late_after
    }

    pub fn loop_is_busy(&mut self) {
        self.late_after = None;
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn has_runnable(&self) -> bool {
        !self.runnable.is_empty()
    }

    pub fn has_timeout(&self) -> bool {
        !self.timeouts.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_pending() && !self.has_runnable()
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.timeouts.iter().map(|(_, due)| *due)
    }

    pub fn jobs(&self) -> Vec<JobId> {
        self.runnable.iter().chain(self.pending.iter()).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.timeouts.iter_mut().map(|(_, due)| due).chain(&mut self.late_after).for_each(visit);
    }
}
