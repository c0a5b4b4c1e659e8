//! From an engine's name to the engine.

use std::{path::Path, thread};

use loopcheck_core::{Engine, UnknownName};

use crate::{Config, browser};

/// The real engines that need no config.
pub const BUILT_IN: [&str; 6] = ["node", "deno", "bun", "chromium", "firefox", "webkit"];

/// Why an engine cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// No engine has this name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The engine is not installed.
    #[error("{id} was not found: {hint}")]
    NotFound {
        /// The engine's name.
        id: String,
        /// How to get it.
        hint: String,
    },
    /// The engine is there, but does not work or is not modelled.
    #[error("{id} cannot be used: {reason}")]
    Failed {
        /// The engine's name.
        id: String,
        /// What went wrong.
        reason: String,
    },
}

/// One engine that [`discover`] looked for.
pub struct Discovery {
    /// The name that [`open`] takes.
    pub id: String,
    /// The engine, or why there is none.
    pub engine: Result<Box<dyn Engine>, OpenError>,
}

/// The names of the built-in engines, then those of the config.
pub fn names(_config: &Config) -> Vec<String> {
    BUILT_IN.map(String::from).into()
}

/// Opens `NAME`, `NAME=PATH` or `webdriver=URL`, where `NAME` is among [`names`].
pub fn open(spec: &str, config: &Config) -> Result<Box<dyn Engine>, OpenError> {
    let (id, value) = split(spec);
    match (id, value) {
        ("webdriver", Some(url)) => browser::remote(url),
        ("chromium" | "firefox" | "webkit", _) => browser::open(id, value.map(Path::new)),
        ("node" | "deno" | "bun", _) => Err(OpenError::NotFound { id: id.into(), hint: "no adapter".into() }),
        _ => Err(UnknownName::new("engine", id, names(config)).into()),
    }
}

/// Whether [`open`] would find something to run. Starts no process.
pub fn is_installed(spec: &str, _config: &Config) -> bool {
    browser::is_installed(split(spec).0)
}

/// Tries every one of [`names`] at once, and answers in that order.
pub fn discover(config: &Config) -> Vec<Discovery> {
    thread::scope(|scope| {
        let probe = |id: String| scope.spawn(move || Discovery { engine: open(&id, config), id });
        let probes: Vec<_> = names(config).into_iter().map(probe).collect();
        probes
            .into_iter()
            .map(|probe| probe.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

fn split(spec: &str) -> (&str, Option<&str>) {
    spec.split_once('=').map_or((spec, None), |(id, value)| (id, Some(value)))
}
