//! Browsers as engines.

use std::path::Path;

use loopcheck_core::Engine;

use crate::OpenError;

/// Opens `chromium`, `firefox` or `webkit`: the binary given, or the one found.
pub(crate) fn open(id: &str, _binary: Option<&Path>) -> Result<Box<dyn Engine>, OpenError> {
    Err(OpenError::NotFound { id: id.to_owned(), hint: "this build drives no browser".to_owned() })
}

/// Opens the browser behind a WebDriver address.
pub(crate) fn remote(_url: &str) -> Result<Box<dyn Engine>, OpenError> {
    open("webdriver", None)
}

/// Whether [`open`] would find a binary. Starts no process.
pub(crate) fn is_installed(_id: &str) -> bool {
    false
}
