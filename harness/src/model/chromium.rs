//! Finding the Chromium that can be an executor.

use std::{path::PathBuf, sync::OnceLock};

use loopcheck_runtimes::find_chromium;

/// What to do to get one.
pub(super) const ADVICE: &str = "Chromium or Chrome on PATH (Debian: `apt install chromium-headless-shell`)";

/// It is looked for only when it is wanted.
#[derive(Debug, Default)]
pub(super) struct ChromiumFinder {
    named: Option<PathBuf>,
    found: OnceLock<Option<(PathBuf, String)>>,
}

impl ChromiumFinder {
    /// Takes in a spec of the form `chromium=PATH`. That binary is used if none is in the usual places.
    pub(super) fn name(&mut self, specs: &[String]) {
        if let Some(binary) = specs.iter().find_map(|spec| spec.strip_prefix("chromium=")) {
            *self = ChromiumFinder { named: Some(binary.into()), found: OnceLock::new() };
        }
    }

    /// Its binary and its version.
    pub(super) fn find(&self) -> Option<&(PathBuf, String)> {
        self.found
            .get_or_init(|| find_chromium(None).or_else(|| find_chromium(Some(self.named.as_ref()?))))
            .as_ref()
    }
}
