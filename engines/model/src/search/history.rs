//! Sequences that share their beginnings.

use std::sync::Arc;

use loopcheck_core::Thrown;

use crate::{event_loop::EventLoop, executor::Ran};

/// A list that grows at the end, and is free to copy.
pub(super) struct Chain<T>(Option<Arc<Link<T>>>);

struct Link<T> {
    before: Chain<T>,
    last: T,
}

impl<T> Chain<T> {
    pub fn new() -> Self {
        Chain(None)
    }

    pub fn then(&self, last: T) -> Self {
        Chain(Some(Arc::new(Link { before: self.clone(), last })))
    }

    pub fn last(&self) -> Option<&T> {
        self.0.as_ref().map(|link| &link.last)
    }

    /// The items, oldest first.
    pub fn items(&self) -> Vec<&T> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.before.0.as_deref());
        let mut items: Vec<_> = links.map(|link| &link.last).collect();
        items.reverse();
        items
    }
}

impl<T> Clone for Chain<T> {
    fn clone(&self) -> Self {
        Chain(self.0.clone())
    }
}

impl<T> Drop for Chain<T> {
    // Dropping link by link keeps a long chain from overflowing the stack.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}

/// A command that has run.
pub(super) struct Entry<L: EventLoop> {
    pub command: L::Command,
    pub ran: Ran<L::Effect>,
    /// The length of the log after it.
    pub lines: usize,
}

/// The commands that JavaScript has been given, with what each did.
pub(super) type History<L> = Chain<Entry<L>>;

impl<L: EventLoop> History<L> {
    pub fn lines(&self) -> usize {
        self.last().map_or(0, |entry| entry.lines)
    }

    /// The error that ended the run.
    pub fn error(&self) -> Option<Thrown> {
        self.last()?.ran.error.as_deref().cloned()
    }

    pub fn log(&self) -> Vec<String> {
        self.items().iter().flat_map(|entry| &entry.ran.lines).cloned().collect()
    }
}
