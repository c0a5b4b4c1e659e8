//! "Run steps after a timeout", for timers whose steps join one queue.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout>
//!
//! A timer waits for its delay, then for the timers of its kind that were set before it with no
//! longer a delay, then for as long as the browser likes. The queue keeps its order, so to say
//! which timer is next is to say which was queued first.

use super::require_put_off;
use crate::{
    browser::protocol::TimerKind,
    event_loop::JobId,
    time::Moment,
    turn::{Impossible, Possible, Turn},
    waitlist::Waitlist,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Timer {
    job: JobId,
    kind: TimerKind,
    delay: u32,
    /// When its delay begins. The two differ only for the later turns of an interval.
    earliest_start: Moment,
    latest_start: Moment,
    /// Its place among the timers ever set.
    serial: u32,
    /// It counts as set after the timers whose serial is below this.
    follows: u32,
    /// For an interval on a grid, which passes timers that are due later: when its last turn began.
    on_grid_since: Option<Moment>,
}

impl Timer {
    fn earliest_due(&self) -> Moment {
        self.earliest_start + i64::from(self.delay)
    }

    fn latest_due(&self) -> Moment {
        self.latest_start + i64::from(self.delay)
    }

    fn waits_for(&self, other: &Timer) -> bool {
        other.kind == self.kind && other.serial < self.follows && other.delay <= self.delay
    }
}

/// Timers of which each waits for the one before. The first stands for them all, so a step of the
/// loop does not grow with their number.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Line {
    first: Timer,
    /// Their starts are [held](Turn::hold).
    rest: Waitlist<Timer>,
}

impl Line {
    fn last(&self) -> Timer {
        self.rest.last().map_or(self.first, |(_, timer)| timer)
    }

    fn remove_from_rest(&mut self, job: JobId, turn: &mut Turn) -> Option<Timer> {
        let timer = self.rest.remove(job)?;
        turn.release(timer.earliest_start);
        Some(timer)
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
    lines: Vec<Line>,
    next_serial: u32,
    running: Option<Running>,
    /// Whether this browser keeps intervals to a grid, once that has mattered.
    has_grid: Option<bool>,
    /// Whether the program has kept the thread busy since an interval was last set again.
    was_busy: bool,
}

impl Timers {
    pub fn set(&mut self, job: JobId, kind: TimerKind, delay: u32, now: Moment, turn: &mut Turn) {
        let timer = self.new_timer(job, kind, delay, now);
        match self.lines.iter_mut().find(|line| timer.waits_for(&line.last())) {
            Some(line) => {
                turn.hold(now);
                line.rest.push(job, timer);
            }
            None => self.lines.push(Line { first: timer, rest: Waitlist::default() }),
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
        let (earliest_start, latest_start) = match has_grid {
            false => (started, now),
            true if turn.at_or_before(started, point + period) => (point, point),
            true => (point, started),
        };
        let first = Timer {
            latest_start,
            follows: next_serial,
            on_grid_since: has_grid.then_some(started),
            ..self.new_timer(job, TimerKind::Callback, delay, earliest_start)
        };
        self.lines.push(Line { first, rest: Waitlist::default() });
        Ok(())
    }

    fn new_timer(&mut self, job: JobId, kind: TimerKind, delay: u32, start: Moment) -> Timer {
        let serial = self.next_serial;
        self.next_serial += 1;
        Timer {
            job,
            kind,
            delay,
            earliest_start: start,
            latest_start: start,
            serial,
            follows: serial,
            on_grid_since: None,
        }
    }

    fn firsts(&self) -> impl Iterator<Item = &Timer> {
        self.lines.iter().map(|line| &line.first)
    }

    /// The lines whose first timer can have been queued by `now`, and before any other.
    pub fn may_be_first(&self, now: Moment, turn: &Turn) -> impl Iterator<Item = usize> {
        let may_be_first = move |timer: &Timer| {
            turn.can_order(timer.earliest_due(), now)
                && (timer.on_grid_since.is_some() || !self.firsts().any(|other| timer.waits_for(other)))
        };
        self.firsts().enumerate().filter_map(move |(line, timer)| may_be_first(timer).then_some(line))
    }

    /// Takes the first timer of one of those lines, and requires times that put it first.
    pub fn take(&mut self, line: usize, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        let timer = self.lines[line].first;
        let due = timer.earliest_due();
        turn.require(due, now)?;
        // It was queued no sooner than it was due, nor than its last turn began.
        for queued in [due].into_iter().chain(timer.on_grid_since) {
            let mut passed = self.firsts().filter(|other| timer.waits_for(other));
            passed.try_for_each(|other| turn.require(queued + 1, other.latest_due()))?;
            self.deadlines().try_for_each(|other| require_put_off(other, queued, turn))?;
        }
        self.running = Some(Running { due, started: now, next_serial: self.next_serial });
        self.remove_first(line, turn);
        Ok(timer.job)
    }

    pub fn cancel(&mut self, job: JobId, turn: &mut Turn) {
        match self.lines.iter().position(|line| line.first.job == job) {
            Some(line) => self.remove_first(line, turn),
            None => _ = self.lines.iter_mut().find_map(|line| line.remove_from_rest(job, turn)),
        }
    }

    fn remove_first(&mut self, at: usize, turn: &mut Turn) {
        let line = &mut self.lines[at];
        match line.rest.first().and_then(|(job, _)| line.remove_from_rest(job, turn)) {
            Some(next) => line.first = next,
            None => _ = self.lines.remove(at),
        }
    }

    pub fn loop_is_busy(&mut self) {
        self.was_busy = true;
    }

    pub fn end_task(&mut self) {
        self.running = None;
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.firsts().map(Timer::latest_due)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// In the order set.
    pub fn jobs(&self) -> Vec<JobId> {
        let rest = self.lines.iter().flat_map(|line| line.rest.items());
        let mut timers: Vec<Timer> = self.firsts().copied().chain(rest).collect();
        timers.sort_by_key(|timer| timer.serial);
        timers.iter().map(|timer| timer.job).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        let starts = self.lines.iter_mut().flat_map(|Line { first, .. }| {
            [&mut first.earliest_start, &mut first.latest_start].into_iter().chain(&mut first.on_grid_since)
        });
        let running = self.running.iter_mut().flat_map(|running| [&mut running.due, &mut running.started]);
        starts.chain(running).for_each(visit);
    }
}
