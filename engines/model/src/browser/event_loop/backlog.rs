//! A list that is cheap to copy and to take from the front of.

use std::{
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

/// The search copies and compares the loop at every step, so copies share their items.
#[derive(Clone)]
pub(super) struct Backlog<T> {
    items: Option<Arc<Vec<T>>>,
    taken: usize,
}

impl<T: Copy> Backlog<T> {
    /// The items, to be changed.
    pub fn edit(&mut self) -> &mut Vec<T> {
        let items = Arc::make_mut(self.items.get_or_insert_default());
        items.drain(..std::mem::take(&mut self.taken));
        items
    }

    pub fn remove(&mut self, at: usize) -> T {
        if at > 0 {
            return self.edit().remove(at);
        }
        let first = self[0];
        self.taken += 1;
        first
    }
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Backlog { items: None, taken: 0 }
    }
}

impl<T> Deref for Backlog<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.items.as_ref().map_or(&[], |items| &items[self.taken..])
    }
}

impl<T: Eq> PartialEq for Backlog<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(&**self, &**other) || **self == **other
    }
}

impl<T: Eq> Eq for Backlog<T> {}

impl<T: Hash> Hash for Backlog<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.len(), self.first()).hash(state);
    }
}
