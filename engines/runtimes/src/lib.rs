//! Adapters that run loopcheck programs on real JavaScript runtimes.
//!
//! [`open`] gives one [`Engine`](loopcheck_core::Engine) by name, and [`discover`] looks for all of
//! them. A [`Config`] adds others. Call [`shutdown`] before leaving on a signal.

mod browser;
mod built_in;
mod catalogue;
pub mod child;
mod cleanup;
mod config;
mod configured;
mod disturb;
mod lacks;
pub mod markup;
mod open_error;
mod password;
mod process;
pub mod scratch;
mod stop;
mod under_test;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use browser::{AllowedScript, Document, Gesture, Guest, Tab, Tabs, find_chromium};
pub use built_in::BUILT_IN;
pub use catalogue::{Discovery, discover, is_installed, names, open};
pub use cleanup::shutdown;
pub use config::{Config, ConfigError};
pub use open_error::OpenError;
pub use password::hide_passwords;
pub use process::{Stage, plain_environment};
pub use under_test::{required_specs, specs_under_test};

/// An ES module whose `format` gives the text that Node's `console.log` would, in a browser.
pub const FORMAT_SCRIPT: &str = include_str!("browser/runner/format.js");

/// A panic in one run must not stop the others, or the clearing up, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Bits that no one else can guess.
pub fn secret() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    u128::from_ne_bytes(bytes)
}
