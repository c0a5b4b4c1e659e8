//! The engines of a run.

use std::{panic::resume_unwind, path::Path, thread};

use loopcheck_core::{Engine, Host};
use loopcheck_reports::{CaseResult, EngineRecord};
use loopcheck_runtimes::{Config, OpenError, hide_passwords, scratch::Scratch};

use crate::{
    Entry, HostKey, Judge,
    error::{Error, read_text},
    judge::MODEL,
    yaml,
};

/// The model or a runtime, as one run knows it.
pub(crate) struct Member {
    /// Unique in the run.
    pub(crate) id: String,
    /// What `--engine` takes to get it again, but for a password.
    pub(crate) spec: String,
    /// `None` for the model.
    pub(crate) runtime: Option<Box<dyn Engine>>,
}

impl Member {
    pub(crate) fn model() -> Self {
        Self { id: MODEL.into(), spec: MODEL.into(), runtime: None }
    }

    pub(crate) fn runtime(spec: &str, engine: Box<dyn Engine>) -> Self {
        Self { id: engine.info().id.clone(), spec: hide_passwords(spec), runtime: Some(engine) }
    }

    pub(crate) fn open(spec: &str, config: &Config) -> Result<Self, OpenError> {
        match spec {
            MODEL => Ok(Self::model()),
            _ => Ok(Self::runtime(spec, loopcheck_runtimes::open(spec, config)?)),
        }
    }

    /// The name that baselines use, which every version shares.
    pub(crate) fn family(&self) -> &str {
        self.runtime.as_ref().map_or(MODEL, |engine| &engine.info().id)
    }

    pub(crate) fn version(&self) -> &str {
        self.runtime.as_ref().map_or(env!("CARGO_PKG_VERSION"), |engine| &engine.info().version)
    }

    pub(crate) fn record(&self) -> EngineRecord {
        EngineRecord {
            id: self.id.clone(),
            version: self.version().to_owned(),
            host: self.runtime.as_ref().map(|engine| engine.info().host.major_only()),
            ..EngineRecord::default()
        }
    }

    /// The hosts as which it runs `entry`, given the user's `--host` flags.
    pub(crate) fn hosts_for(&self, entry: &Entry, chosen: &[HostKey]) -> Vec<Host> {
        let mut hosts = match &self.runtime {
            Some(engine) => vec![engine.info().host],
            None if chosen.is_empty() => entry.hosts(),
            None => {
                let mut hosts = HostKey::representatives(chosen.iter().copied());
                // `--host node` also takes in the versions that the case names.
                hosts.extend(
                    entry
                        .hosts()
                        .into_iter()
                        .filter(|host| host.is_node() && chosen.contains(&HostKey::Node)),
                );
                hosts.into_iter().collect()
            }
        };
        hosts.retain(|host| entry.runs_on(*host, chosen));
        hosts.dedup_by_key(|host| host.major_only());
        hosts
    }

    pub(crate) fn run(&self, judge: Judge<'_>, entry: &Entry, host: Host) -> CaseResult {
        let result = match &self.runtime {
            Some(engine) => judge.on_engine(entry, engine.as_ref()),
            None => judge.on_model(entry, host),
        };
        CaseResult { engine: self.id.clone(), ..result }
    }
}

/// The config file at `path`, if there is one.
pub(crate) fn config(path: Option<&Path>) -> Result<Config, Error> {
    let Some(path) = path else { return Ok(Config::default()) };
    // Slips in its YAML get the advice that they get in a case. A pipe cannot be read twice.
    if path.is_file() {
        yaml::read(path, &hide_passwords(&read_text(path)?), |_| Ok(()))?;
    }
    Ok(Config::load(path)?)
}

/// Every runtime needs a temporary folder. Without this check, each would be dropped as unusable.
pub(crate) fn check_temporary_folder() -> Result<(), Error> {
    let folder = std::env::temp_dir();
    let explain = |cause| format!("cannot write to {}: {cause}; set TMPDIR", folder.display());
    let scratch = Scratch::new().map_err(explain)?;
    Ok(std::fs::write(scratch.path().join("probe"), "probe").map_err(explain)?)
}

/// Opens every spec at once, and gives the engines distinct ids.
pub(crate) fn open_all(specs: &[String], config: &Config) -> Result<Vec<Member>, OpenError> {
    let mut members =
        open_each(specs, config).into_iter().map(|(_, member)| member).collect::<Result<Vec<_>, _>>()?;
    tell_apart(&mut members);
    Ok(members)
}

/// Tries each different spec, all at once.
pub(crate) fn open_each<'a>(
    specs: &'a [String],
    config: &Config,
) -> Vec<(&'a str, Result<Member, OpenError>)> {
    let distinct = specs.iter().enumerate().filter(|(index, spec)| !specs[..*index].contains(spec));
    thread::scope(|scope| {
        let probe = |(_, spec): (_, &'a String)| scope.spawn(|| (spec.as_str(), Member::open(spec, config)));
        let probes: Vec<_> = distinct.map(probe).collect();
        probes.into_iter().map(|probe| probe.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

/// Adds as much of the version to each id as it takes: `node@24`, `node@24.1.0`, then `node@24.1.0-2`.
pub(crate) fn tell_apart(members: &mut [Member]) {
    let suffixes: [fn(&Member, usize) -> String; 3] = [
        |member, _| member.version().split('.').next().unwrap_or_default().to_owned(),
        |member, _| member.version().to_owned(),
        |member, position| format!("{}-{position}", member.version()),
    ];
    for suffix in suffixes {
        let ids: Vec<_> = members.iter().map(|member| member.id.clone()).collect();
        for (index, member) in members.iter_mut().enumerate() {
            let namesakes = |ids: &[String]| ids.iter().filter(|id| **id == member.id).count();
            if namesakes(&ids) > 1 {
                member.id = format!("{}@{}", member.family(), suffix(member, namesakes(&ids[..=index])));
            }
        }
    }
}
