//! "Run steps after a timeout", for timers whose steps join one queue.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout>
//!
//! A timer waits for its delay, then for the timers of its kind that were set before it with no
//! longer a delay, then for as long as the browser likes. The queue keeps its order, so to say
//! which timer is next is to say which was queued first.

use super::{backlog::Backlog, require_put_off};
use crate::{
    browser::protocol::TimerKind,
    event_loop::JobId,
    time::Moment,
    turn::{Impossible, Possible, Turn},
};

/// Timers that were set in a row and at one time, none with a shorter delay than the one before.
/// They wait for each other, so the first stands for them all.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Batch {
    /// Each with its delay. The jobs ascend, and there is at least one.
    timers: Backlog<(JobId, u32)>,
    kind: TimerKind,
    start: Start,
    /// Its place among the batches ever set.
    serial: u32,
}

/// When the delay of a timer begins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Start {
    /// The two differ only for the later turns of an interval.
    earliest: Moment,
    latest: Moment,
    /// It counts as set after the batches whose serial is below this.
    follows: u32,
    /// For an interval on a grid, which passes timers that are due later: when its last turn began.
    on_grid_since: Option<Moment>,
}

impl Batch {
    fn delay(&self) -> i64 {
        self.timers[0].1.into()
    }

    fn earliest_due(&self) -> Moment {
        self.start.earliest + self.delay()
    }

    fn latest_due(&self) -> Moment {
        self.start.latest + self.delay()
    }

    fn waits_for(&self, other: &Batch) -> bool {
        other.kind == self.kind && other.serial < self.start.follows && other.delay() <= self.delay()
    }

    fn can_end_with(&self, (job, delay): (JobId, u32), kind: TimerKind, now: Moment) -> bool {
        let (last_job, last_delay) = self.timers[self.timers.len() - 1];
        (self.kind, self.start.earliest) == (kind, now) && last_job < job && last_delay <= delay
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
        match self.batches.last_mut().filter(|last| last.can_end_with((job, delay), kind, now)) {
            Some(last) => last.timers.edit().push((job, delay)),
            None => {
                let start =
                    Start { earliest: now, latest: now, follows: self.next_serial, on_grid_since: None };
                self.add_batch((job, delay), kind, start);
            }
        }
    }

    /// Sets the running interval again. HTML counts from the end of its callback, and Firefox and
    /// WebKit from the start. Chromium counts from the last point of a grid. Either way the new turn
    /// has no order with the timers that the callback set.
    pub fn repeat(&mut self, job: JobId, delay: u32, now: Moment, turn: &mut Turn) -> Possible<()> {
        let Running { due, started, next_serial } = self.running.take().ok_or(Impossible)?;
        let (period, has_grid) = (i64::from(delay), *self.has_grid.get_or_insert_with(|| turn.maybe()));
        // Counting the points that mere lateness skips would keep states from ever merging.
        let late_ms =
            if std::mem::take(&mut self.was_busy) { turn.least_between(due + 1, started) } else { 0 };
        let point = due + period * late_ms.checked_div(period).unwrap_or(0);
        let (earliest, latest) = match has_grid {
            false => (started, now),
            true if turn.at_or_before(started, point + period) => (point, point),
            true => (point, started),
        };
        let start =
            Start { earliest, latest, follows: next_serial, on_grid_since: has_grid.then_some(started) };
        self.add_batch((job, delay), TimerKind::Callback, start);
        Ok(())
    }

    fn add_batch(&mut self, first: (JobId, u32), kind: TimerKind, start: Start) {
        let mut timers = Backlog::default();
        timers.edit().push(first);
        self.batches.push(Batch { timers, kind, start, serial: self.next_serial });
        self.next_serial += 1;
    }

    /// The batches whose first timer can have been queued by `now`, and before any other.
    pub fn may_be_first(&self, now: Moment, turn: &Turn) -> impl Iterator<Item = usize> {
        (0..self.batches.len()).filter(move |&at| {
            let batch = &self.batches[at];
            turn.can_order(batch.earliest_due(), now)
                && (batch.start.on_grid_since.is_some() || self.awaited_by(at).next().is_none())
        })
    }

    fn awaited_by(&self, at: usize) -> impl Iterator<Item = &Batch> {
        self.batches[..at].iter().rev().filter(move |other| self.batches[at].waits_for(other))
    }

    /// Takes the first timer of one of those batches, and requires times that put it first.
    pub fn take(&mut self, at: usize, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        let due = self.batches[at].earliest_due();
        turn.require(due, now)?;
        // It was queued no sooner than it was due, nor than its last turn began.
        for queued in [due].into_iter().chain(self.batches[at].start.on_grid_since) {
            self.awaited_by(at).try_for_each(|passed| turn.require(queued + 1, passed.latest_due()))?;
            self.deadlines().try_for_each(|other| require_put_off(other, queued, turn))?;
        }
        self.running = Some(Running { due, started: now, next_serial: self.next_serial });
        Ok(self.remove(at, 0))
    }

    pub fn cancel(&mut self, job: JobId) {
        let place_in = |batch: &Batch| batch.timers.binary_search_by_key(&job, |(job, _)| *job).ok();
        let found = self.batches.iter().enumerate().find_map(|(at, batch)| Some((at, place_in(batch)?)));
        if let Some((at, place)) = found {
            self.remove(at, place);
        }
    }

    fn remove(&mut self, at: usize, place: usize) -> JobId {
        let (job, _) = self.batches[at].timers.remove(place);
        if self.batches[at].timers.is_empty() {
            self.batches.remove(at);
        }
        job
    }

    pub fn loop_is_busy(&mut self) {
        self.was_busy = true;
    }

    pub fn end_task(&mut self) {
        self.running = None;
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.batches.iter().map(Batch::latest_due)
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub fn jobs(&self) -> Vec<JobId> {
        self.batches.iter().flat_map(|batch| batch.timers.iter()).map(|(job, _)| *job).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        let starts = self.batches.iter_mut().flat_map(|Batch { start, .. }| {
            [&mut start.earliest, &mut start.latest].into_iter().chain(&mut start.on_grid_since)
        });
        let running = self.running.iter_mut().flat_map(|running| [&mut running.due, &mut running.started]);
        starts.chain(running).for_each(visit);
    }
}
