//! Timers of one duration.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use rpds::RedBlackTreeMapSync;

use crate::{
    event_loop::JobId,
    time::Moment,
    turn::{Possible, Turn},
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

/// Timers in the order set. To copy, compare or change it costs about the same at any length.
#[derive(Debug, Clone, Default)]
pub(super) struct TimerQueue {
    by_place: RedBlackTreeMapSync<u64, Timer>,
    places: RedBlackTreeMapSync<JobId, u64>,
    /// The sum of the timers' hashes. Their order is the same in any two states that are compared,
    /// since those have run the same callbacks.
    digest: u64,
}

impl Timer {
    fn digest(self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self)
    }
}

impl TimerQueue {
    pub fn push(&mut self, timer: Timer, turn: &mut Turn) {
        let place = self.by_place.last().map_or(0, |(last, _)| last + 1);
        self.by_place.insert_mut(place, timer);
        self.places.insert_mut(timer.job, place);
        self.digest = self.digest.wrapping_add(timer.digest());
        turn.hold(timer.start);
    }

    pub fn remove(&mut self, job: JobId, turn: &mut Turn) -> Option<Timer> {
        let place = *self.places.get(&job)?;
        let timer = self.by_place[&place];
        self.by_place.remove_mut(&place);
        self.places.remove_mut(&job);
        self.digest = self.digest.wrapping_sub(timer.digest());
        turn.release(timer.start);
        Some(timer)
    }

    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    pub fn jobs(&self) -> impl Iterator<Item = JobId> {
        self.by_place.values().map(|timer| timer.job)
    }
}

impl PartialEq for TimerQueue {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for TimerQueue {}

impl Hash for TimerQueue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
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
        self.timers.by_place.first().map(|(_, timer)| (timer.job, timer.start + i64::from(self.duration)))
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
