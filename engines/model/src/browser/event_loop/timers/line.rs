//! Lines of timers. The first of a line stands for them all, so that a step of the loop does not
//! grow with their number.

use crate::{browser::protocol::TimerKind, event_loop::JobId, time::Moment, turn::Turn, waitlist::Waitlist};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub job: JobId,
    pub kind: TimerKind,
    pub delay: u32,
    /// When its delay begins. The two differ only for the later turns of an interval.
    pub earliest_start: Moment,
    pub latest_start: Moment,
    /// How many timers were set before it.
    pub serial: u32,
    /// It counts as set after the timers whose serial is below this.
    pub follows: u32,
    /// For an interval on a grid, which passes timers that are due later: a time before which it
    /// cannot have been queued. This is one of its starts, or some time after one.
    pub on_grid_since: Option<Moment>,
}

impl Timer {
    pub fn earliest_due(&self) -> Moment {
        self.earliest_start + i64::from(self.delay)
    }

    pub fn latest_due(&self) -> Moment {
        self.latest_start + i64::from(self.delay)
    }

    pub fn waits_for(&self, other: &Timer) -> bool {
        other.kind == self.kind && other.serial < self.follows && other.delay <= self.delay
    }

    /// The times that a line [holds](Turn::hold) for it.
    fn starts(&self) -> impl Iterator<Item = Moment> {
        let latest = (self.latest_start != self.earliest_start).then_some(self.latest_start);
        [self.earliest_start].into_iter().chain(latest)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LineOrder {
    /// Each timer waits for the one before it.
    Fixed,
    /// The timers were set at one moment, each with a longer delay than the one before it in the
    /// line. None waits for another, so the first stands for the rest only until they can be due.
    ByDelay,
}

/// No timer of a line is due later than the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub first: Timer,
    rest: Waitlist<Timer>,
    order: LineOrder,
}

impl Line {
    pub fn new(first: Timer) -> Line {
        Line { first, rest: Waitlist::default(), order: LineOrder::Fixed }
    }

    pub fn len(&self) -> usize {
        1 + self.rest.len()
    }

    pub fn timers(&self) -> impl Iterator<Item = Timer> {
        [self.first].into_iter().chain(self.rest.items())
    }

    /// Whether a new timer is sure to come after all of these.
    pub fn can_append(&self, timer: &Timer, turn: &Turn) -> bool {
        let last = self.rest.last().map_or(self.first, |(_, timer)| timer);
        let may_pass = |queued| !turn.must_order(last.latest_due(), queued);
        self.order == LineOrder::Fixed && timer.waits_for(&last) && !timer.on_grid_since.is_some_and(may_pass)
    }

    pub fn append(&mut self, timer: Timer, turn: &mut Turn) {
        timer.starts().for_each(|start| turn.hold(start));
        self.rest.push(timer.job, timer);
    }

    /// Whether a new timer starts together with all of these, and has a shorter delay.
    pub fn can_prepend(&self, timer: &Timer) -> bool {
        (self.order == LineOrder::ByDelay || self.rest.is_empty())
            && self.first.on_grid_since.is_none()
            && self.first.starts().eq(timer.starts())
            && timer.delay < self.first.delay
    }

    pub fn prepend(&mut self, timer: Timer, turn: &mut Turn) {
        let second = std::mem::replace(&mut self.first, timer);
        second.starts().for_each(|start| turn.hold(start));
        self.rest.push_front(second.job, second);
        self.order = LineOrder::ByDelay;
    }

    /// Takes the first timer out as a line of its own, if the second can pass it at `now`.
    pub fn split_first(&mut self, now: Moment, turn: &mut Turn) -> Option<Line> {
        if self.order == LineOrder::Fixed {
            return None;
        }
        let (_, second) = self.rest.first()?;
        if !turn.can_order(second.earliest_due(), now) {
            return None;
        }
        let first = self.first;
        self.advance(turn);
        Some(Line::new(first))
    }

    /// Puts the second timer in place of the first. False if there is none.
    pub fn advance(&mut self, turn: &mut Turn) -> bool {
        let Some((job, second)) = self.rest.first() else { return false };
        self.remove_from_rest(job, turn);
        self.first = second;
        true
    }

    pub fn remove_from_rest(&mut self, job: JobId, turn: &mut Turn) -> Option<Timer> {
        let timer = self.rest.remove(job)?;
        timer.starts().for_each(|start| turn.release(start));
        if self.rest.is_empty() {
            self.order = LineOrder::Fixed;
        }
        Some(timer)
    }
}
