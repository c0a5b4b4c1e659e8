//! Writes a repeated value into a page once.

use std::{collections::HashMap, hash::Hash};

use serde::{Serialize, Serializer};

/// Distinct values, numbered from 0. It serializes as a list.
pub(crate) struct Pool<T>(HashMap<T, usize>);

impl<T: Hash + Eq> Pool<T> {
    /// The value's number.
    pub fn add(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|(_, number)| **number);
        serializer.collect_seq(entries.into_iter().map(|(value, _)| value))
    }
}
