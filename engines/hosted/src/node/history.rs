//! The commands of one run so far. Runs with the same history are in the same state.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use loopcheck_model::{
    Ran, Variant,
    node::{Command, Effect},
};

/// A command that has run.
pub(super) struct Entry {
    pub command: Command,
    pub ran: Ran<Effect>,
    /// Of every command up to this one, so that two histories compare in one step.
    digest: u64,
}

#[derive(Clone)]
pub(super) struct History {
    variant: Variant,
    entries: Vec<Arc<Entry>>,
}

impl History {
    pub fn new(variant: Variant) -> History {
        History { variant, entries: Vec::new() }
    }

    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn push(&mut self, command: Command, ran: Ran<Effect>) {
        let digest = self.digest_with(command);
        self.entries.push(Arc::new(Entry { command, ran, digest }));
    }

    /// Adds `command` as `longer` ran it, if that has this history and then that command. Gives its result.
    pub fn follow(&mut self, longer: &History, command: Command) -> Option<Ran<Effect>> {
        let next = longer.entries.get(self.len())?;
        if next.command != command || !longer.starts_with(self) {
            return None;
        }
        self.entries.push(next.clone());
        Some(next.ran.clone())
    }

    pub fn starts_with(&self, start: &History) -> bool {
        let Some(ours) = self.entries.get(..start.len()) else { return false };
        self.variant == start.variant && digest_of(ours) == digest_of(&start.entries)
    }

    fn digest_with(&self, command: Command) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((digest_of(&self.entries), command))
    }
}

fn digest_of(entries: &[Arc<Entry>]) -> Option<u64> {
    entries.last().map(|entry| entry.digest)
}
