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
    process::{self, Family, Launch, LogStream, ProcessEngine},
};

/// An engine under the name, and with the gaps, that the config gives it.
struct Configured {
    info: EngineInfo,
    inner: Box<dyn Engine>,
    /// Finds the names that the engine lacks, each with any `typeof` before it.
    lacks: Option<Regex>,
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
    let failed = |reason| OpenError::failed(id, reason);
    let binary = binary.map(Path::to_owned).or_else(|| self::binary(entry, config));
    let binary = binary.as_deref();
    let launch = |binary: &Path, args: &[String]| {
        Ok::<_, OpenError>(Launch {
            binary: process::find(id, binary)?,
            args: args.iter().map(|word| config.argument(word)).collect(),
            env: entry.env.clone(),
            wrapper: None,
            log: LogStream::Stdout,
            is_paused: false,
        })
    };
    let preload = entry.preload.as_ref().map(|path| config.file(path));
    let read = |path: &PathBuf| {
        fs::read_to_string(path).map_err(|cause| failed(format!("cannot read {}: {cause}", path.display())))
    };
    let preload_text = preload.as_ref().map(read).transpose()?;

    let inner: Box<dyn Engine> = match (entry.base.as_deref(), binary, entry.host) {
        // In `NAME=URL`, the address stands in the place of the binary.
        _ if entry.is_remote() => {
            let url = binary.and_then(Path::to_str).or(entry.url.as_deref());
            let hint = format!("give it a `url`, or write `{id}=URL`");
            let url = url.ok_or_else(|| OpenError::NotFound { id: id.to_owned(), hint })?;
            browser::remote(id, url, entry.capabilities.clone(), preload_text)?
        }
        (Some(base), ..) => match Family::named(base) {
            Some(family) => {
                let args = entry.args.iter().map(|word| config.argument(word)).collect();
                let changes = process::Changes { args, preload, env: entry.env.clone(), host: entry.host };
                Box::new(family.open(id, binary, changes)?)
            }
            None => browser::open(base, binary, preload_text)?,
        },
        (None, Some(binary), Some(host)) => {
            let info = EngineInfo { id: id.to_owned(), version: "unknown".to_owned(), host };
            let log = entry.log.unwrap_or(LogStream::Stdout);
            Box::new(ProcessEngine::of_command(info, Launch { log, ..launch(binary, &entry.command[1..])? }))
        }
        _ => unreachable!("a loaded entry has a base, or a command and a host"),
    };

    let version = match (&entry.version, entry.version_command.split_first()) {
        (Some(version), _) => version.clone(),
        (None, Some((first, args))) => {
            // `NAME=PATH` replaces the binary here too.
            let is_same = entry.command.first().or(entry.base.as_ref()) == Some(first);
            let asked = binary.filter(|_| is_same).map_or_else(|| config.executable(first), Path::to_owned);
            version_in(&launch(&asked, args)?.ask().map_err(failed)?)
        }
        (None, None) => inner.info().version.clone(),
    };
    let info = EngineInfo { id: id.to_owned(), version, host: inner.info().host };
    let lacks = finder(&entry.lacks).map_err(|cause| failed(format!("`lacks` is too long: {cause}")))?;
    Ok(Box::new(Configured { info, inner, lacks, has_modules: entry.modules.unwrap_or(true) }))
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

fn finder(names: &[String]) -> Result<Option<Regex>, regex_lite::Error> {
    let names: Vec<_> = names.iter().map(|name| regex_lite::escape(name)).collect();
    (!names.is_empty()).then(|| Regex::new(&format!(r"(typeof\s+)?\b({})\b", names.join("|")))).transpose()
}

/// The first name that `text` uses without testing for it anywhere.
fn first_lacking<'a>(lacks: &Regex, text: &'a str) -> Option<&'a str> {
    let mentions = lacks.captures_iter(text).filter_map(|found| Some((found.get(2)?.as_str(), found.get(1))));
    let (tested, used): (Vec<_>, Vec<_>) = mentions.partition(|(_, test)| test.is_some());
    used.into_iter().map(|(name, _)| name).find(|name| tested.iter().all(|(other, _)| other != name))
}

impl Configured {
    fn refuse_gaps(&self, program: &Program) -> Result<(), RunError> {
        let mut texts = [&program.source, &program.html].into_iter().chain(program.files.values());
        let gap = match program.kind {
            SourceKind::Module if !self.has_modules => Some("ES modules"),
            _ => self.lacks.as_ref().and_then(|lacks| texts.find_map(|text| first_lacking(lacks, text))),
        };
        gap.map_or(Ok(()), |gap| Err(process::lacking(&self.info, gap)))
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

    #[test]
    fn a_gap_counts_only_as_a_whole_word_that_is_not_tested_for() {
        let lacks = finder(&["fetch".into(), "scheduler.yield".into()]).unwrap().unwrap();
        assert_eq!(first_lacking(&lacks, "await scheduler.yield()"), Some("scheduler.yield"));
        assert_eq!(first_lacking(&lacks, "prefetch(); scheduler.postTask(f)"), None);
        assert_eq!(first_lacking(&lacks, "if (typeof fetch === 'function') fetch('a')"), None);
    }
}
