//! Timers of one duration.

use crate::{
    event_loop::JobId,
    time::Moment,
    turn::{Possible, Turn},
    waitlist::Waitlist,
};

/// With more lists than this, new ones are parked if they can be.
const CROWDED: usize = 16;

/// The duration of a list that stands for one timer which Node 10 has detached. No real list has it.
pub(super) const DETACHED: u32 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub job: JobId,
    pub start: Moment,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct List {
    /// In ms, or [`DETACHED`].
    pub duration: u32,
    /// When the list is next looked at. Removing its first timer does not change this.
    pub expiry: Moment,
    pub timers: TimerQueue,
    /// How many lists had been parked when it took its place in the order of ties.
    parked_before: u32,
}

/// A list of one timer that is kept out of the way until it can be the earliest.
#[derive(Debug, Clone, Copy, Hash)]
struct Parked {
    duration: u32,
    /// It is [held](Turn::hold).
    start: Moment,
    serial: u32,
}

impl Parked {
    fn expiry(self) -> Moment {
        self.start + i64::from(self.duration)
    }
}

/// Timers in the order set, each with its start, which is [held](Turn::hold).
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct TimerQueue(Waitlist<Moment>);

impl TimerQueue {
    pub fn push(&mut self, Timer { job, start }: Timer, turn: &mut Turn) {
        self.0.push(job, start);
        turn.hold(start);
    }

    pub fn remove(&mut self, job: JobId, turn: &mut Turn) -> Option<Timer> {
        let start = self.0.remove(job)?;
        turn.release(start);
        Some(Timer { job, start })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The lists, in the order that breaks a tie of expiries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Lists {
    pub all: Vec<List>,
    /// The list that is being run, unless it has been deleted.
    pub current: Option<usize>,
    /// By duration. Each surely expires after the one before, so a step need look only at the first.
    parked: Waitlist<Parked, u32>,
    ever_parked: u32,
}

impl List {
    /// The first timer and its deadline.
    pub fn head(&self) -> Option<(JobId, Moment)> {
        self.timers.0.first().map(|(job, start)| (job, start + i64::from(self.duration)))
    }
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.parked.is_empty()
    }

    /// Every timer, with its duration.
    pub fn timers(&self) -> impl Iterator<Item = (u32, JobId)> {
        let listed = self.all.iter().flat_map(|list| list.timers.0.jobs().map(|job| (list.duration, job)));
        listed.chain(self.parked.items().map(|list| list.duration).zip(self.parked.jobs()))
    }

    /// The index of the list of that duration, which is unparked if need be.
    pub fn find(&mut self, duration: u32, turn: &mut Turn) -> Option<usize> {
        match self.parked.at(duration) {
            Some(job) => self.unpark(job, turn),
            None => self.all.iter().rposition(|list| list.duration == duration),
        }
    }

    /// Appends to the list of that duration. If there is none, makes one, and returns true.
    pub fn append(&mut self, duration: u32, timer: Timer, expiry: Moment, turn: &mut Turn) -> bool {
        let found = self.find(duration, turn);
        let parked = Parked { duration, start: timer.start, serial: self.ever_parked };
        match found {
            Some(at) => self.all[at].timers.push(timer, turn),
            None if self.all.len() > CROWDED && expiry == parked.expiry() && self.can_park(parked, turn) => {
                turn.hold(timer.start);
                self.parked.insert(duration, timer.job, parked);
                self.ever_parked += 1;
            }
            None => self.add(duration, timer, expiry, turn),
        }
        found.is_none()
    }

    pub fn add(&mut self, duration: u32, first: Timer, expiry: Moment, turn: &mut Turn) {
        let list = List { duration, expiry, timers: TimerQueue::default(), parked_before: self.ever_parked };
        self.all.push_mut(list).timers.push(first, turn);
    }

    fn can_park(&self, list: Parked, turn: &Turn) -> bool {
        let [before, after] = self.parked.around(list.duration);
        let precedes = |early: Parked, late: Parked| turn.must_order(early.expiry() + 1, late.expiry());
        before.is_none_or(|before| precedes(before, list)) && after.is_none_or(|after| precedes(list, after))
    }

    /// Puts a parked list where it would have been all along.
    fn unpark(&mut self, job: JobId, turn: &mut Turn) -> Option<usize> {
        let parked @ Parked { duration, start, serial } = self.parked.remove(job)?;
        let at = self.all.partition_point(|list| list.parked_before <= serial);
        let list =
            List { duration, expiry: parked.expiry(), timers: TimerQueue::default(), parked_before: serial };
        self.all.insert_mut(at, list).timers.push(Timer { job, start }, turn);
        turn.release(start);
        if let Some(current) = &mut self.current
            && *current >= at
        {
            *current += 1;
        }
        Some(at)
    }

    /// Takes out a timer that is about to run, and leaves its list even if that is now empty.
    pub fn remove_picked(&mut self, job: JobId, turn: &mut Turn) {
        for list in &mut self.all {
            if list.timers.remove(job, turn).is_some() {
                return;
            }
        }
    }

    pub fn delete(&mut self, at: usize) -> List {
        self.current = match self.current {
            Some(current) if current == at => None,
            Some(current) if current > at => Some(current - 1),
            current => current,
        };
        self.all.remove(at)
    }

    /// Sets the current list aside until `expiry`, behind any that expire then too.
    pub fn postpone(&mut self, at: usize, expiry: Moment) {
        let list = self.delete(at);
        self.all.push(List { expiry, parked_before: self.ever_parked, ..list });
    }

    pub fn earliest(&mut self, turn: &mut Turn) -> Possible<Option<usize>> {
        if let Some((job, first)) = self.parked.first()
            && !self.all.iter().any(|list| turn.must_order(list.expiry + 1, first.expiry()))
        {
            self.unpark(job, turn);
        }
        match self.all.len() {
            0 => Ok(None),
            1 => Ok(Some(0)),
            _ => turn.earliest(&self.all.iter().map(|list| list.expiry).collect::<Vec<_>>()).map(Some),
        }
    }

    /// The timers, shortest first.
    pub fn jobs(&self) -> Vec<JobId> {
        let mut timers: Vec<_> = self.timers().collect();
        timers.sort_by_key(|(duration, _)| *duration);
        timers.into_iter().map(|(_, job)| job).collect()
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        // Mostly the first timer holds the reading.
        let is_loose = |list: &&mut List| list.head().is_none_or(|(_, due)| due != list.expiry);
        self.all.iter_mut().filter(is_loose).for_each(|list| visit(&mut list.expiry));
    }
}
