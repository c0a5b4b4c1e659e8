//! Adapters that run loopcheck programs on real JavaScript runtimes.
//!
//! [`open`] gives one [`Engine`](loopcheck_core::Engine) by name, and [`discover`] looks for all of
//! them. A [`Config`] adds others. Call [`shutdown`] before leaving on a signal.

mod browser;
mod catalogue;
pub mod child;
mod cleanup;
mod config;
mod configured;
mod excess;
mod process;
pub mod scratch;

pub use catalogue::{BUILT_IN, Discovery, OpenError, discover, is_installed, names, open};
pub use cleanup::shutdown;
pub use config::{Config, ConfigError};
