//! The shared state that one command was seen to use.

use std::collections::BTreeSet;

/// State is known by name, such as that of a variable. Two things may have one name, which can only
/// make commands seem to interfere when they do not.
#[derive(Debug, Clone, Default)]
pub struct Accesses {
    pub reads: BTreeSet<String>,
    /// A write whose order among other writes matters must be listed as a read as well. Adding to a
    /// count need not be.
    pub writes: BTreeSet<String>,
    /// Whether the command used nothing else that any command can change. If it is false, the lists
    /// still hold all that the command shares with the earlier commands for which it is true.
    pub is_exhaustive: bool,
}

impl Accesses {
    /// Records a write whose order matters.
    pub fn update(&mut self, name: &str) {
        self.reads.insert(name.to_owned());
        self.writes.insert(name.to_owned());
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.reads.contains(name) || self.writes.contains(name)
    }

    /// Something that one of the two writes and the other reads.
    pub(crate) fn conflict<'a>(&'a self, other: &'a Accesses) -> Option<&'a String> {
        self.writes.intersection(&other.reads).chain(self.reads.intersection(&other.writes)).next()
    }
}
