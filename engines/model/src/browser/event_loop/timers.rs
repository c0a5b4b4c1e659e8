//! "Run steps after a timeout", for timers whose steps join one queue.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout>
//!
//! The queue keeps its order, so to say which timer is next is to say which was queued first.

use super::require_put_off;
use crate::{
    browser::protocol::TimerKind,
    event_loop::{JobId, JobQueue},
    time::Moment,
    turn::{Impossible, Possible, Turn},
};

/// Timers that were set in a row, at one time and with one delay.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Batch {
    jobs: JobQueue,
    kind: TimerKind,
    delay: u32,
    /// When it is due. The two differ only for the later turns of an interval.
    earliest: Moment,
    latest: Moment,
    /// Its place among the batches ever set.
    serial: u32,
    /// It waits only for batches whose serial is below this.
    follows: u32,
    /// For an interval on a grid, which passes timers that are due later: when its last turn began.
    on_grid_since: Option<Moment>,
}

impl Batch {
    fn waits_for(&self, other: &Batch) -> bool {
        other.kind == self.kind && other.delay <= self.delay && other.serial < self.follows
    }
}

/// The timer whose task is running, in case it is an interval.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Running {
    due: Moment,
    started: Moment,
    next_serial: u32,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Timers {
    /// In the order set.
    batches: Vec<Batch>,
    next_serial: u32,
    running: Option<Running>,
    /// Whether this browser keeps intervals to a grid, once that has mattered.
    has_grid: Option<bool>,
    /// Whether the program has kept the thread busy since an interval was last set again.
    was_busy: bool,
}

impl Timers {
    pub fn set(&mut self, job: JobId, kind: TimerKind, delay: u32, now: Moment) {
        let due = now + i64::from(delay);
        match self.batches.last_mut() {
            Some(last) if (last.kind, last.delay, last.earliest) == (kind, delay, due) => last.jobs.push(job),
            _ => self.add(job, kind, delay, (due, due), self.next_serial, None),
        }
    }

    /// Sets the running interval again. HTML counts from the end of its callback, and Firefox and
    /// WebKit from the start. Chromium takes the next point of a grid. Either way the new turn has
    /// no order with the timers that the callback set.
    pub fn repeat(&mut self, job: JobId, delay: u32, now: Moment, turn: &mut Turn) -> Possible<()> {
        let Running { due, started, next_serial } = self.running.take().ok_or(Impossible)?;
        let (period, has_grid) = (i64::from(delay), *self.has_grid.get_or_insert_with(|| turn.maybe()));
        // Counting the points that mere lateness skips would keep states from ever merging.
        let late_ms =
            if std::mem::take(&mut self.was_busy) { turn.least_between(due + 1, started) } else { 0 };
        let point = due + period * (late_ms.checked_div(period).unwrap_or(0) + 1);
        let window = match has_grid {
            false => (started + period, now + period),
            true if turn.at_or_before(started, point) => (point, point),
            true => (point, started + period),
        };
        self.add(job, TimerKind::Callback, delay, window, next_serial, has_grid.then_some(started));
        Ok(())
    }

    fn add(
        &mut self,
        job: JobId,
        kind: TimerKind,
        delay: u32,
        (earliest, latest): (Moment, Moment),
        follows: u32,
        on_grid_since: Option<Moment>,
    ) {
        let mut jobs = JobQueue::default();
        jobs.push(job);
        self.batches.push(Batch {
            jobs,
            kind,
            delay,
            earliest,
            latest,
            serial: self.next_serial,
            follows,
            on_grid_since,
        });
        self.next_serial += 1;
    }

    pub fn cancel(&mut self, job: JobId) {
        self.batches.retain_mut(|batch| {
            batch.jobs.remove(job);
            !batch.jobs.is_empty()
        });
    }

    pub fn loop_is_busy(&mut self) {
        self.was_busy = true;
    }

    pub fn end_task(&mut self) {
        self.running = None;
    }

    /// The batches that wait for no earlier one of their kind with no longer a delay.
    pub fn unblocked(&self) -> impl Iterator<Item = usize> {
        (0..self.batches.len()).filter(|&at| {
            let batch = &self.batches[at];
            batch.on_grid_since.is_some()
                || !self.batches[..at].iter().rev().any(|other| batch.waits_for(other))
        })
    }

    pub fn may_be_due(&self, at: usize, now: Moment, turn: &Turn) -> bool {
        turn.can_order(self.batches[at].earliest, now)
    }

    /// Takes the first timer of an unblocked batch, as the first of all to have been queued.
    pub fn take(&mut self, at: usize, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        let due = self.batches[at].earliest;
        turn.require(due, now)?;
        for due in [due].into_iter().chain(self.batches[at].on_grid_since) {
            let mut passed = self.batches[..at].iter().filter(|other| self.batches[at].waits_for(other));
            passed.try_for_each(|other| turn.require(due + 1, other.latest))?;
            self.deadlines().try_for_each(|other| require_put_off(other, due, turn))?;
        }
        self.running = Some(Running { due, started: now, next_serial: self.next_serial });
        let job = self.batches[at].jobs.pop().ok_or(Impossible)?;
        if self.batches[at].jobs.is_empty() {
            self.batches.remove(at);
        }
        Ok(job)
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.batches.iter().map(|batch| batch.latest)
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub fn jobs(&self) -> Vec<JobId> {
        self.batches.iter().flat_map(|batch| batch.jobs.iter()).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        let batches = self.batches.iter_mut().flat_map(|batch| {
            [&mut batch.earliest, &mut batch.latest].into_iter().chain(&mut batch.on_grid_since)
        });
        let running = self.running.iter_mut().flat_map(|running| [&mut running.due, &mut running.started]);
        batches.chain(running).for_each(visit);
    }
}
