//! The tests of a runtime that is not there. They are listed all the same, so that its absence shows.

use libtest_mimic::Trial;
use loopcheck_core::Host;
use loopcheck_runtimes::OpenError;

use crate::Entry;

/// A runtime that could not be opened.
pub(super) struct Absent {
    pub spec: String,
    pub error: OpenError,
    pub is_required: bool,
}

impl Absent {
    /// The test that it would have had, ignored unless the runtime is required.
    pub fn trial(&self, entry: &Entry) -> Option<Trial> {
        let would_run = match name_in(&self.spec) {
            "node" | "deno" | "bun" => entry.hosts().into_iter().any(Host::is_node),
            "chromium" | "firefox" | "webkit" | "webdriver" => entry.hosts().contains(&Host::Browser),
            _ => true,
        };
        let error = self.error.clone();
        let trial = Trial::test(format!("{}::{}", self.spec, entry.id), move || Err(error.into()));
        (would_run || self.is_required).then(|| trial.with_ignored_flag(!self.is_required))
    }
}

/// The runtime that a spec such as `node=PATH` names.
pub(super) fn name_in(spec: &str) -> &str {
    spec.split('=').next().unwrap_or(spec)
}
