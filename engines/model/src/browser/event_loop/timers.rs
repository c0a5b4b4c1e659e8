//! "Run steps after a timeout", for timers whose steps join one queue.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout>
//!
//! A timer waits for its delay, then for the timers of its kind that were set before it with no
//! longer a delay, then for as long as the browser likes. The queue keeps its order, so to say
//! which timer is next is to say which was queued first.

mod line;

use smallvec::SmallVec;

use super::lateness::require_put_off;
use crate::{
    browser::protocol::TimerKind,
    event_loop::JobId,
    time::Moment,
    turn::{Impossible, Possible, Turn},
};
use line::{Line, Timer};

/// Whether an interval or a shorter timer can join a line depends on the times, and states whose
/// lines differ do not merge. So among fewer timers than this, each starts a line of its own.
const MANY: usize = 4;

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
        let has_many_lines = self.lines.len() >= MANY;
        if let Some(line) = self.lines.iter_mut().find(|line| line.can_append(&timer, turn)) {
            line.append(timer, turn);
        } else if has_many_lines
            && let Some(line) = self.lines.iter_mut().rfind(|line| line.can_prepend(&timer))
        {
            line.prepend(timer, turn);
        } else {
            self.lines.push(Line::new(timer));
        }
    }

    /// Sets the running interval again. HTML counts from the end of its callback, and Firefox and
    /// WebKit from the start. Chromium counts from the last point of a grid. Either way the new turn
    /// has no order with the timers that the callback set.
    pub fn repeat(&mut self, job: JobId, delay: u32, now: Moment, turn: &mut Turn) -> Possible<()> {
        let Running { due, started, next_serial } = self.running.take().ok_or(Impossible)?;
        let has_grid = *self.has_grid.get_or_insert_with(|| turn.maybe());
        let was_busy = std::mem::take(&mut self.was_busy);
        let period = i64::from(delay);
        // Only the points that a busy-wait has skipped are counted. To count those that mere lateness
        // skips would keep states from ever merging.
        let skipped = if was_busy && period > 0 { turn.least_between(due + 1, started) / period } else { 0 };
        let point = due + period * skipped;
        let (earliest_start, latest_start, on_grid_since) = if !has_grid {
            (started, now, None)
        } else if period > 0 && turn.at_or_before(started, point + period) {
            // The turn that is ending began before the next was due, so its time no longer matters.
            (point, point, Some(point + period))
        } else {
            // The last point before `started` is not known, so any time from `point` on stands for it.
            (point, started, Some(started))
        };
        let timer = Timer {
            latest_start,
            follows: next_serial,
            on_grid_since,
            ..self.new_timer(job, TimerKind::Callback, delay, earliest_start)
        };
        let has_many_timers = self.lines.len() >= MANY || self.lines.iter().any(|line| line.len() >= MANY);
        match self.lines.iter_mut().find(|line| has_many_timers && line.can_append(&timer, turn)) {
            Some(line) => line.append(timer, turn),
            None => self.lines.push(Line::new(timer)),
        }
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
    pub fn may_be_first(&mut self, now: Moment, turn: &mut Turn) -> SmallVec<[usize; 4]> {
        for at in (0..self.lines.len()).rev() {
            while let Some(shortest) = self.lines[at].split_first(now, turn) {
                self.lines.insert(at + 1, shortest);
            }
        }
        let may_be_first = |timer: &Timer| {
            turn.can_order(timer.earliest_due(), now)
                && (timer.on_grid_since.is_some() || !self.firsts().any(|other| timer.waits_for(other)))
        };
        (0..self.lines.len()).filter(|&at| may_be_first(&self.lines[at].first)).collect()
    }

    /// Takes the first timer of one of those lines, and requires times that put it first.
    pub fn take(&mut self, line: usize, now: Moment, turn: &mut Turn) -> Possible<JobId> {
        let timer = self.lines[line].first;
        let due = timer.earliest_due();
        turn.require(due, now)?;
        // It was queued no sooner than it was due, nor than its last turn began.
        for queued in [due].into_iter().chain(timer.on_grid_since) {
            for passed in self.firsts().filter(|other| timer.waits_for(other)) {
                turn.require(queued + 1, passed.latest_due())?;
            }
            for deadline in self.deadlines() {
                require_put_off(deadline, queued, turn)?;
            }
        }
        self.running = Some(Running { due, started: now, next_serial: self.next_serial });
        self.remove_first(line, turn);
        Ok(timer.job)
    }

    pub fn cancel(&mut self, job: JobId, turn: &mut Turn) {
        if let Some(line) = self.lines.iter().position(|line| line.first.job == job) {
            self.remove_first(line, turn);
            return;
        }
        for line in &mut self.lines {
            if line.remove_from_rest(job, turn).is_some() {
                return;
            }
        }
    }

    fn remove_first(&mut self, at: usize, turn: &mut Turn) {
        if !self.lines[at].advance(turn) {
            self.lines.remove(at);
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
        let mut timers: Vec<Timer> = self.lines.iter().flat_map(Line::timers).collect();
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
