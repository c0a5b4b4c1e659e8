//! Which of the browser's own tasks the page could notice.
//!
//! Most pages cannot tell when `load` fires, or when a mouse button goes down, and to run such a task
//! in every position would multiply the schedules for nothing. So all are left out at first. When a
//! run notices one, the question is put again with that task in. `page/interests.js` has their names.

use std::{collections::BTreeSet, sync::Mutex};

use crate::lock;

pub(super) struct Interests {
    assumed: BTreeSet<String>,
    /// Shared by every run.
    noticed: Mutex<BTreeSet<String>>,
}

impl Interests {
    pub fn assuming(interests: impl IntoIterator<Item = String>) -> Interests {
        Interests { assumed: interests.into_iter().collect(), noticed: Mutex::default() }
    }

    pub fn assumed(&self) -> &BTreeSet<String> {
        &self.assumed
    }

    /// The files of the modules that are served with an announcement of their end. See `page/imports.js`.
    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.assumed.iter().filter_map(|interest| interest.strip_prefix("module "))
    }

    pub fn notice(&self, interests: &[String]) {
        lock(&self.noticed).extend(interests.iter().cloned());
    }

    /// What to assume next time, if any run has noticed more than was assumed.
    pub fn widened(&self) -> Option<Interests> {
        let noticed = lock(&self.noticed);
        if noticed.is_subset(&self.assumed) {
            return None;
        }
        Some(Interests::assuming(&self.assumed | &noticed))
    }
}
