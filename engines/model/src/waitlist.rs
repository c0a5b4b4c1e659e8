//! A sorted list of jobs that costs about the same to copy, compare or change at any length.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use rpds::RedBlackTreeMapSync;

use crate::event_loop::JobId;

/// Jobs, each with an item, in the order of their places. No two may have the same place.
///
/// Lists are equal if their jobs and items are. Two states that are compared have run the same
/// callbacks, so mostly that settles the order too. Where it does not, the item must show it.
/// Only a 64-bit digest of the entries is compared, which is what makes comparing cheap.
#[derive(Debug, Clone)]
pub(crate) struct Waitlist<T, P: Ord = i64> {
    by_place: RedBlackTreeMapSync<P, (JobId, T)>,
    places: RedBlackTreeMapSync<JobId, P>,
    /// The sum of the entries' hashes.
    digest: u64,
}

fn digest(entry: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(entry)
}

impl<T: Copy + Hash> Waitlist<T> {
    pub fn push(&mut self, job: JobId, item: T) {
        self.insert(self.by_place.last().map_or(0, |(last, _)| last + 1), job, item);
    }

    pub fn push_front(&mut self, job: JobId, item: T) {
        self.insert(self.by_place.first().map_or(0, |(first, _)| first - 1), job, item);
    }
}

impl<T: Copy + Hash, P: Ord + Copy> Waitlist<T, P> {
    pub fn insert(&mut self, place: P, job: JobId, item: T) {
        self.by_place.insert_mut(place, (job, item));
        self.places.insert_mut(job, place);
        self.digest = self.digest.wrapping_add(digest((job, item)));
    }

    pub fn remove(&mut self, job: JobId) -> Option<T> {
        let place = *self.places.get(&job)?;
        let (_, item) = self.by_place[&place];
        self.by_place.remove_mut(&place);
        self.places.remove_mut(&job);
        self.digest = self.digest.wrapping_sub(digest((job, item)));
        Some(item)
    }

    pub fn at(&self, place: P) -> Option<JobId> {
        self.by_place.get(&place).map(|(job, _)| *job)
    }

    /// The items on either side of a free place.
    pub fn around(&self, place: P) -> [Option<T>; 2] {
        let before = self.by_place.range(..place).next_back();
        let after = self.by_place.range(place..).next();
        [before, after].map(|entry| entry.map(|(_, (_, item))| *item))
    }

    pub fn first(&self) -> Option<(JobId, T)> {
        self.by_place.first().map(|(_, entry)| *entry)
    }

    pub fn last(&self) -> Option<(JobId, T)> {
        self.by_place.last().map(|(_, entry)| *entry)
    }

    pub fn len(&self) -> usize {
        self.by_place.size()
    }

    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    pub fn items(&self) -> impl Iterator<Item = T> {
        self.by_place.values().map(|(_, item)| *item)
    }

    pub fn jobs(&self) -> impl Iterator<Item = JobId> {
        self.by_place.values().map(|(job, _)| *job)
    }
}

impl<T, P: Ord> Default for Waitlist<T, P> {
    fn default() -> Self {
        Waitlist { by_place: Default::default(), places: Default::default(), digest: 0 }
    }
}

impl<T, P: Ord> PartialEq for Waitlist<T, P> {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl<T, P: Ord> Eq for Waitlist<T, P> {}

impl<T, P: Ord> Hash for Waitlist<T, P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}
