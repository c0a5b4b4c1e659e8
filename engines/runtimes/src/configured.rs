//! Engines that a config file describes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use loopcheck_core::{Engine, EngineInfo, Observation, Outcome, Program, RunError, RunOptions, SourceKind};
use regex_lite::Regex;

use crate::{
    Config, OpenError, browser,
    config::Entry,
    lacks::Lacks,
    process::{self, Family, Launch, LogStream, Overrides, ProcessEngine},
};

/// An engine under the name, and with the gaps, that the config gives it.
struct Configured {
    info: EngineInfo,
    inner: Box<dyn Engine>,
    lacks: Option<Lacks>,
    has_modules: bool,
}

/// The binary that the entry names, if it does not leave that to its `base`.
pub(crate) fn binary(entry: &Entry, config: &Config) -> Option<PathBuf> {
    entry.command.first().or(entry.path.as_ref()).map(|word| config.executable(word))
}

/// Opens an entry, with `binary` in place of its own if there is one.
pub(crate) fn open(
    id: &str,
    entry: &Entry,
    binary: Option<&Path>,
    config: &Config,
) -> Result<Box<dyn Engine>, OpenError> {
    let binary = binary.map(Path::to_owned).or_else(|| self::binary(entry, config));
    let inner = open_inner(id, entry, binary.as_deref(), config)?;
    let version = match own_version(id, entry, binary.as_deref(), config)? {
        Some(version) => version,
        None => inner.info().version.clone(),
    };
    let info = EngineInfo { id: id.to_owned(), version, host: inner.info().host };
    let lacks = Lacks::new(&entry.lacks)
        .map_err(|cause| OpenError::failed(id, format!("`lacks` is too long: {cause}")))?;
    Ok(Box::new(Configured { info, inner, lacks, has_modules: entry.modules.unwrap_or(true) }))
}

/// The engine that runs the entry's programs.
fn open_inner(
    id: &str,
    entry: &Entry,
    binary: Option<&Path>,
    config: &Config,
) -> Result<Box<dyn Engine>, OpenError> {
    let preload = entry.preload.as_ref().map(|path| config.file(path));
    // Node would read it by itself, but would not say as plainly that it is missing.
    let preload_text = preload.as_deref().map(|path| read_preload(id, path)).transpose()?;

    match (entry.base.as_deref(), binary, entry.host) {
        // In `NAME=URL`, the address stands in the place of the binary.
        _ if entry.is_remote() => {
            let Some(url) = binary.and_then(Path::to_str).or(entry.url.as_deref()) else {
                let hint = format!("give it a `url`, or write `{id}=URL`");
                return Err(OpenError::NotFound { id: id.to_owned(), hint });
            };
            browser::remote(id, url, entry.capabilities.clone(), preload_text)
        }
        (Some(base), ..) => match Family::named(base) {
            Some(family) => {
                let args = entry.args.iter().map(|word| config.argument(word)).collect();
                let overrides = Overrides { args, preload, env: entry.env.clone(), host: entry.host };
                Ok(Box::new(process::open(family, id, binary, overrides)?))
            }
            None => browser::open(base, binary, preload_text),
        },
        (None, Some(binary), Some(host)) => {
            let info = EngineInfo { id: id.to_owned(), version: "unknown".to_owned(), host };
            let mut launch = launch(id, binary, &entry.command[1..], entry, config)?;
            launch.log = entry.log.unwrap_or(LogStream::Stdout);
            Ok(Box::new(ProcessEngine::of_command(info, launch)))
        }
        _ => unreachable!("a loaded entry has a base, or a command and a host"),
    }
}

fn read_preload(id: &str, path: &Path) -> Result<String, OpenError> {
    fs::read_to_string(path)
        .map_err(|cause| OpenError::failed(id, format!("cannot read {}: {cause}", path.display())))
}

/// A command line of the entry's, in its environment.
fn launch(
    id: &str,
    binary: &Path,
    args: &[String],
    entry: &Entry,
    config: &Config,
) -> Result<Launch, OpenError> {
    let args = args.iter().map(|word| config.argument(word));
    Ok(Launch::new(process::find(id, binary)?, entry.env.clone()).with(args))
}

/// The version that the entry gives, or that its `version_command` prints.
fn own_version(
    id: &str,
    entry: &Entry,
    binary: Option<&Path>,
    config: &Config,
) -> Result<Option<String>, OpenError> {
    if entry.version.is_some() {
        return Ok(entry.version.clone());
    }
    let Some((first, args)) = entry.version_command.split_first() else { return Ok(None) };
    // `NAME=PATH` replaces the binary here too.
    let asks_the_engine = entry.command.first().or(entry.base.as_ref()) == Some(first);
    let asked = match binary {
        Some(binary) if asks_the_engine => binary.to_owned(),
        _ => config.executable(first),
    };
    let printed = launch(id, &asked, args, entry, config)?.ask();
    Ok(Some(version_in(&printed.map_err(|reason| OpenError::failed(id, reason))?)))
}

/// The first thing like `1.2.3` in what a version command printed, or else its first line.
fn version_in(printed: &str) -> String {
    Regex::new(r"\d+(\.\d+)+(-[\w.]+)?")
        .expect("the pattern is valid")
        .find(printed)
        .map(|number| number.as_str())
        .or(printed.trim().lines().next())
        .unwrap_or("unknown")
        .to_owned()
}

impl Configured {
    fn refuse_gaps(&self, program: &Program) -> Result<(), RunError> {
        if program.kind == SourceKind::Module && !self.has_modules {
            return Err(process::lacking(&self.info, "ES modules"));
        }
        let Some(lacks) = &self.lacks else { return Ok(()) };
        let mut texts = [&program.source, &program.html].into_iter().chain(program.files.values());
        match texts.find_map(|text| lacks.first_in(text)) {
            Some(gap) => Err(process::lacking(&self.info, gap)),
            None => Ok(()),
        }
    }
}

impl Engine for Configured {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.refuse_gaps(program)?;
        self.inner.run(program, options)
    }

    fn observe(&self, program: &Program, options: &RunOptions) -> Observation {
        match self.refuse_gaps(program) {
            Ok(()) => self.inner.observe(program, options),
            Err(gap) => Err(gap).into(),
        }
    }

    fn observe_disturbed(
        &self,
        program: &Program,
        options: &RunOptions,
        slowdown: u32,
    ) -> Option<Observation> {
        match self.refuse_gaps(program) {
            Ok(()) => self.inner.observe_disturbed(program, options, slowdown),
            Err(gap) => Some(Err(gap).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_picked_out_of_a_banner() {
        assert_eq!(version_in("QuickJS-ng version 0.10.1\nusage: qjs"), "0.10.1");
        assert_eq!(version_in("v25.0.0-nightly2025"), "25.0.0-nightly2025");
        assert_eq!(version_in("2024-01-13\n"), "2024-01-13");
    }
}
