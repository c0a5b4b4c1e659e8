//! The queues of `scheduler.postTask` and `scheduler.yield`.
//!
//! <https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks-processing-model>

use std::cmp::Reverse;

use super::{lateness::require_put_off, timers::Timers};
use crate::{
    browser::protocol::{Priority, TimerKind},
    event_loop::JobId,
    time::Moment,
    turn::{Impossible, Possible, Turn},
    waitlist::Waitlist,
};

/// The "effective priority": within a priority, continuations come first.
type Rank = (Priority, bool);

/// Tasks run in this order: the highest rank first, and then the oldest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SortKey {
    rank: Reverse<Rank>,
    enqueue_order: u32,
}

/// The standard keeps a queue for each priority and signal, and picks among their oldest tasks.
/// One sorted list gives the same.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Tasks {
    sorted: Waitlist<SortKey, SortKey>,
    next_order: u32,
}

impl Tasks {
    fn push(&mut self, job: JobId, rank: Rank) {
        // Counting afresh lets states merge that differ only in their past.
        let enqueue_order = if self.sorted.is_empty() { 0 } else { self.next_order };
        let key = SortKey { rank: Reverse(rank), enqueue_order };
        self.sorted.insert(key, job, key);
        self.next_order = enqueue_order + 1;
    }

    fn remove(&mut self, job: JobId) -> Option<Rank> {
        self.sorted.remove(job).map(|key| key.rank.0)
    }

    fn best_rank(&self) -> Option<Rank> {
        self.sorted.first().map(|(_, key)| key.rank.0)
    }

    fn set_priority(&mut self, job: JobId, priority: Priority) {
        if let Some(SortKey { rank: Reverse((_, is_continuation)), enqueue_order }) = self.sorted.remove(job)
        {
            let key = SortKey { rank: Reverse((priority, is_continuation)), enqueue_order };
            self.sorted.insert(key, job, key);
        }
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Scheduler {
    queued: Tasks,
    delayed: Tasks,
    delays: Timers,
}

impl Scheduler {
    pub fn post(&mut self, job: JobId, rank: Rank, delay: u32, now: Moment, turn: &mut Turn) -> Possible<()> {
        if delay > 0 {
            self.delays.set(job, TimerKind::Scheduler, delay, now, turn);
            self.delayed.push(job, rank);
        } else {
            // A task is as old as its place in the queue, so it matters which delays are over.
            while self.may_end_a_delay(now, turn)? {}
            self.queued.push(job, rank);
        }
        Ok(())
    }

    /// "Select the next scheduler task queue from all schedulers", and its oldest task.
    pub fn take(&mut self, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        // Whether a task that would not be next is queued yet can stay open.
        while self.delayed.best_rank() > self.queued.best_rank() && self.may_end_a_delay(now, turn)? {}
        let (job, _) = self.queued.sorted.first().ok_or(Impossible)?;
        self.queued.remove(job);
        Ok(job)
    }

    /// Either queues one task whose delay is over, or requires that none has been queued by `now`.
    fn may_end_a_delay(&mut self, now: Moment, turn: &mut Turn) -> Possible<bool> {
        let over = self.delays.may_be_first(now, turn);
        // The option after the last is that no delay is over.
        let Some(&at) = over.get(turn.choose(over.len() + 1)) else {
            for due in self.deadlines() {
                require_put_off(due, now, turn)?;
            }
            return Ok(false);
        };
        let job = self.delays.take(at, now, turn)?;
        self.delays.end_task();
        self.queued.push(job, self.delayed.remove(job).ok_or(Impossible)?);
        Ok(true)
    }

    pub fn set_priority(&mut self, job: JobId, priority: Priority) {
        self.queued.set_priority(job, priority);
        self.delayed.set_priority(job, priority);
    }

    pub fn cancel(&mut self, job: JobId, turn: &mut Turn) {
        self.queued.remove(job);
        self.delayed.remove(job);
        self.delays.cancel(job, turn);
    }

    pub fn has_task(&self) -> bool {
        !self.queued.sorted.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_task() && self.delays.is_empty()
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.delays.deadlines()
    }

    /// In the order in which they would run.
    pub fn jobs(&self) -> Vec<JobId> {
        self.queued.sorted.jobs().chain(self.delays.jobs()).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.delays.moments(visit);
    }
}
