//! From an engine's name to the engine.

use std::{env, path::PathBuf, thread};

use loopcheck_core::{Engine, UnknownName};
use serde_json::Map;

use crate::{
    BUILT_IN, Config, OpenError, browser,
    built_in::WEBDRIVER,
    config::Entry,
    configured,
    process::{self, Family, Overrides},
};

/// One engine that [`discover`] looked for.
pub struct Discovery {
    /// The name that [`open`] takes.
    pub id: String,
    /// The engine, or why there is none.
    pub engine: Result<Box<dyn Engine>, OpenError>,
}

/// The names of the built-in engines, then those of the config.
pub fn names(config: &Config) -> Vec<String> {
    BUILT_IN.into_iter().chain(config.names()).map(String::from).collect()
}

/// Opens `NAME`, `NAME=PATH` or `webdriver=URL`, where `NAME` is among [`names`].
pub fn open(spec: &str, config: &Config) -> Result<Box<dyn Engine>, OpenError> {
    let (id, value) = split(spec);
    let binary = value.map(expand_home);
    let binary = binary.as_deref();
    let is_remote = config.entry(id).is_some_and(Entry::is_remote);
    let incomplete = |what| Err(OpenError::failed(id, format!("write `{id}={what}`")));
    match (id, value) {
        (WEBDRIVER, None | Some("")) => incomplete("URL"),
        (WEBDRIVER, Some(url)) => browser::remote(id, url, Map::new(), None),
        // Any other error would repeat the address, and so its password.
        _ if spec.contains("://") && !is_remote => {
            Err(OpenError::failed("an address", "write `webdriver=URL`"))
        }
        _ if !names(config).iter().any(|name| name == id) => {
            let known = std::iter::once("model".to_owned()).chain(names(config));
            Err(UnknownName::new("engine", id, known).into())
        }
        (_, Some("")) => incomplete(if is_remote { "URL" } else { "PATH" }),
        _ => match (config.entry(id), Family::named(id)) {
            (Some(entry), _) => configured::open(id, entry, binary, config),
            (None, Some(family)) => Ok(Box::new(process::open(family, id, binary, Overrides::default())?)),
            (None, None) => browser::open(id, binary, None),
        },
    }
}

/// Whether [`open`] would find something to run. Starts no process.
pub fn is_installed(spec: &str, config: &Config) -> bool {
    let (id, value) = split(spec);
    let entry = config.entry(id);
    let binary = value.map(expand_home).or_else(|| configured::binary(entry?, config));
    let base = entry.and_then(|entry| entry.base.as_deref()).unwrap_or(id);
    match (binary, Family::named(base)) {
        _ if base == WEBDRIVER => value.is_some() || entry.is_some_and(|entry| entry.url.is_some()),
        _ if entry.is_none() && !BUILT_IN.contains(&id) => false,
        (Some(binary), _) => process::find(id, &binary).is_ok(),
        (None, Some(family)) => family.find(id, None).is_ok(),
        (None, None) => browser::is_installed(base),
    }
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

/// Not every shell expands the `~` of `node=~/bin/node`.
fn expand_home(path: &str) -> PathBuf {
    let under_home = || Some(env::home_dir()?.join(path.strip_prefix("~/")?));
    under_home().unwrap_or_else(|| path.into())
}
