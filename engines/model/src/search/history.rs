//! Sequences that share their beginnings.

use std::{collections::BTreeMap, sync::Arc};

use loopcheck_core::{End, Outcome, Permitted, Thrown};

use crate::{event_loop::EventLoop, executor::Ran, sampling::Variant, schedule::Schedule};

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
#[derive(Clone)]
pub(super) struct Entry<L: EventLoop> {
    pub command: L::Command,
    pub ran: Ran<L::Effect>,
    /// The length of the log after it.
    pub lines: usize,
    /// The commands so far that were more than the end of another.
    pub tasks: usize,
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

/// Each log, with a schedule that gives it with the least stall.
pub(super) type Logs<L> = BTreeMap<Outcome, Witness<L>>;

/// A schedule that has run to its end, and that the rules permit.
pub(super) struct Witness<L: EventLoop> {
    pub history: History<L>,
    pub end: End,
    pub stall_ms: u32,
    /// Whether a real loop may go on waiting at its end.
    pub stays_open: bool,
    pub variant: Variant,
    pub is_reduced: bool,
    pub interests: Vec<String>,
}

impl<L: EventLoop> Witness<L> {
    pub fn schedule(&self) -> Schedule {
        let stored =
            |entry: &Entry<L>| serde_json::to_value(&entry.command).expect("commands are plain data");
        let commands = self.history.items().into_iter().map(stored).collect();
        Schedule {
            commands,
            labels: Vec::new(),
            variant: self.variant,
            is_reduced: self.is_reduced,
            interests: self.interests.clone(),
            stall_ms: self.stall_ms,
        }
    }

    pub fn result(&self) -> Permitted {
        let outcome = Outcome { log: self.history.log(), end: self.end };
        Permitted { outcome, stall_ms: self.stall_ms, error: self.history.error() }
    }
}
