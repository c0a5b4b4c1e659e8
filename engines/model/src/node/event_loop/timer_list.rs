//! Timers of one duration.

use crate::{
    event_loop::JobId,
    time::Moment,
    turn::{Possible, Turn},
    waitlist::Waitlist,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub job: JobId,
    pub start: Moment,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct List {
    /// 0 for the one timer that Node 10 has detached from its list.
    pub duration: u32,
    /// When the list is next looked at. Removing its first timer does not change this.
    pub expiry: Moment,
    pub timers: TimerQueue,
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

    pub fn jobs(&self) -> impl Iterator<Item = JobId> {
        self.0.jobs()
    }
}

/// The lists, in the order that breaks a tie of expiries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Lists {
    pub all: Vec<List>,
    /// The list that is being run, unless it has been deleted.
    pub current: Option<usize>,
}

impl List {
    /// The first timer and its deadline.
    pub fn head(&self) -> Option<(JobId, Moment)> {
        self.timers.0.first().map(|(job, start)| (job, start + i64::from(self.duration)))
    }
}

impl Lists {
    pub fn find(&self, duration: u32) -> Option<usize> {
        self.all.iter().rposition(|list| list.duration == duration)
    }

    /// Appends to the list of that duration. If there is none, makes one, and returns true.
    pub fn append(&mut self, duration: u32, timer: Timer, expiry: Moment, turn: &mut Turn) -> bool {
        let found = self.find(duration);
        match found {
            Some(at) => self.all[at].timers.push(timer, turn),
            None => self.add(duration, timer, expiry, turn),
        }
        found.is_none()
    }

    pub fn add(&mut self, duration: u32, first: Timer, expiry: Moment, turn: &mut Turn) {
        self.all.push_mut(List { duration, expiry, timers: TimerQueue::default() }).timers.push(first, turn);
    }

    pub fn delete(&mut self, at: usize) -> List {
        self.current =
            self.current.filter(|current| *current != at).map(|current| current - usize::from(current > at));
        self.all.remove(at)
    }

    /// Sets the current list aside until `expiry`, behind any that expire then too.
    pub fn postpone(&mut self, at: usize, expiry: Moment) {
        let list = self.delete(at);
        self.all.push(List { expiry, ..list });
    }

    pub fn earliest(&self, turn: &mut Turn) -> Possible<Option<usize>> {
        match self.all.len() {
            0 => Ok(None),
            1 => Ok(Some(0)),
            _ => turn.earliest(&self.all.iter().map(|list| list.expiry).collect::<Vec<_>>()).map(Some),
        }
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        // Mostly the first timer holds the reading.
        let is_loose = |list: &&mut List| list.head().is_none_or(|(_, due)| due != list.expiry);
        self.all.iter_mut().filter(is_loose).for_each(|list| visit(&mut list.expiry));
    }
}
