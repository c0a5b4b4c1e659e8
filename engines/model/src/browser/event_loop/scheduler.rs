//! The queues of `scheduler.postTask` and `scheduler.yield`.
//!
//! <https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks-processing-model>

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{require_put_off, timers::Timers};
use crate::{
    browser::protocol::{Priority, TimerKind},
    event_loop::JobId,
    time::Moment,
    turn::{Impossible, Possible, Turn},
};

/// The "effective priority": within a priority, continuations come first.
type Rank = (Priority, bool);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Scheduler {
    /// Oldest first.
    queued: Vec<(JobId, Rank)>,
    delayed: Vec<(JobId, Rank)>,
    delays: Timers,
}

impl Scheduler {
    pub fn post(&mut self, job: JobId, rank: Rank, delay: u32, now: Moment, turn: &mut Turn) -> Possible<()> {
        if delay > 0 {
            self.delays.set(job, TimerKind::Scheduler, delay, now);
            self.delayed.push((job, rank));
        } else {
            self.end_delays(now, turn)?;
            self.queued.push((job, rank));
        }
        Ok(())
    }

    /// Queues the tasks whose delay is over. A task is as old as its place in the queue.
    fn end_delays(&mut self, now: Moment, turn: &mut Turn) -> Possible<()> {
        loop {
            let over: SmallVec<[usize; 4]> =
                self.delays.unblocked().filter(|&at| self.delays.may_be_due(at, now, turn)).collect();
            let Some(&at) = over.get(turn.choose(over.len() + 1)) else {
                return self.delays.deadlines().try_for_each(|due| require_put_off(due, now, turn));
            };
            let job = self.delays.take(at, now, turn)?;
            self.delays.end_task();
            self.queued.extend(self.delayed.extract_if(.., |(delayed, _)| *delayed == job));
        }
    }

    /// "Select the next scheduler task queue from all schedulers", and its oldest task.
    pub fn take(&mut self, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        self.end_delays(now, turn)?;
        let best = (0..self.queued.len()).min_by_key(|&at| Reverse(self.queued[at].1)).ok_or(Impossible)?;
        Ok(self.queued.remove(best).0)
    }

    pub fn set_priority(&mut self, job: JobId, priority: Priority) {
        let tasks = self.queued.iter_mut().chain(&mut self.delayed);
        tasks.filter(|(other, _)| *other == job).for_each(|(_, rank)| rank.0 = priority);
    }

    pub fn cancel(&mut self, job: JobId) {
        self.queued.retain(|(other, _)| *other != job);
        self.delayed.retain(|(other, _)| *other != job);
        self.delays.cancel(job);
    }

    pub fn has_task(&self) -> bool {
        !self.queued.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.queued.is_empty() && self.delayed.is_empty()
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.delays.deadlines()
    }

    /// In the order in which they would run.
    pub fn jobs(&self) -> Vec<JobId> {
        let mut queued = self.queued.clone();
        queued.sort_by_key(|(_, rank)| Reverse(*rank));
        queued.iter().chain(&self.delayed).map(|(job, _)| *job).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.delays.moments(visit);
    }
}
