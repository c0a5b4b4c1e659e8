//! Which of the files beside a page its runs have loaded.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// The names of the stored files that a page's site has served, in any run so far.
///
/// The clones of a program share one list, since an engine serves the site from its own clone. The
/// list says nothing of what the program is, so any two are equal.
#[derive(Debug, Clone, Default)]
pub struct ServedFiles(Arc<Mutex<BTreeSet<String>>>);

impl ServedFiles {
    /// Adds these paths from the site's root.
    pub fn add(&self, names: impl IntoIterator<Item = String>) {
        self.lock().extend(names);
    }

    /// The paths so far.
    pub fn names(&self) -> BTreeSet<String> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for ServedFiles {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ServedFiles {}
