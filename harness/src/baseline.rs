//! Failures that are known, by engine and version.

mod file;
mod versions;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use file::BaselineFile;
use loopcheck_core::Rule;
use loopcheck_reports::{CaseResult, Verdict};
use serde::Serialize;
use versions::Versions;

use crate::{Entry, InputError, error::read_text, runner::Job};

/// The known failures of any number of engines.
#[derive(Debug, Clone, Default)]
pub struct Baselines {
    files: BTreeMap<PathBuf, BaselineFile>,
    /// Where an engine that has no file yet gets one.
    folder: Option<PathBuf>,
}

/// A case that some versions of an engine fail.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct KnownFailure {
    /// The case's id.
    pub case: String,
    #[serde(skip_serializing_if = "Versions::is_any")]
    versions: Versions,
    /// The rule that the engine breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// Whether only some runs show it, so that a pass does not make the entry stale.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sometimes: bool,
    /// What the engine does wrong.
    pub reason: String,
}

impl Baselines {
    /// The baselines that ship with loopcheck, for its built-in suite.
    pub fn built_in() -> Result<Self, InputError> {
        let read = |(name, text): (&str, _)| Ok((name.into(), BaselineFile::read(Path::new(name), text)?));
        Ok(Self {
            files: loopcheck_reports::built_in_baselines().map(read).collect::<Result<_, _>>()?,
            folder: None,
        })
    }

    /// Adds a baseline file, or every one in a folder.
    pub fn load(&mut self, path: &Path) -> Result<(), InputError> {
        let mut files = vec![path.to_owned()];
        if path.is_dir() {
            let listed = fs::read_dir(path).and_then(|folder| folder.map(|file| Ok(file?.path())).collect());
            files = listed.map_err(|error| InputError::new(path, format!("cannot be read: {error}")))?;
            files.retain(|file| is_yaml(file));
            self.folder.get_or_insert(path.to_owned());
        }
        for file in files {
            let baseline = BaselineFile::read(&file, &read_text(&file)?)?;
            self.files.insert(file, baseline);
        }
        Ok(())
    }

    /// Like [`load`](Self::load), but a path that does not exist is one that an update may create.
    pub(crate) fn load_or_plan(&mut self, path: &Path, only_engine: Option<&str>) -> Result<(), InputError> {
        if path.exists() {
            return self.load(path);
        }
        if is_yaml(path) {
            self.files.insert(path.to_owned(), BaselineFile::empty(path, only_engine));
        } else {
            self.folder.get_or_insert(path.to_owned());
        }
        Ok(())
    }

    /// Every entry, of every engine.
    pub fn failures(&self) -> impl Iterator<Item = &KnownFailure> {
        self.files.values().flat_map(|file| &file.failures)
    }

    /// The failures that are known for this version of `engine`.
    pub fn of(&self, engine: &str, version: &str) -> impl Iterator<Item = &KnownFailure> {
        let files = self.files.values().filter(move |file| file.engine == engine);
        files.flat_map(|file| &file.failures).filter(move |known| known.versions.contains(version))
    }

    /// The failure that is known for this case, on this version of `engine`.
    pub fn find(&self, engine: &str, version: &str, entry: &Entry) -> Option<&KnownFailure> {
        let files = self.files.values().filter(|file| file.engine == engine);
        files
            .flat_map(|file| &file.failures)
            .find(|known| known.is_about(entry) && known.versions.contains(version))
    }

    /// Whether an update has a file in which to list the failures of `engine`.
    pub(crate) fn can_hold(&self, engine: &str) -> bool {
        self.folder.is_some() || self.files.values().any(|file| file.engine == engine)
    }

    /// Lists the new failures and drops the stale entries. Gives the new text of each file that changed.
    pub(crate) fn updated(&self, jobs: &[Job<'_>], results: &[CaseResult]) -> Vec<(PathBuf, String)> {
        let mut files = self.files.clone();
        let runs = || jobs.iter().zip(results);
        for (job, _) in runs().filter(|(_, result)| result.is_stale()) {
            let own = files.values_mut().filter(|file| file.engine == job.member.family());
            own.for_each(|file| file.forget(job.entry, job.member.version()));
        }
        // Second, so that a case that the model fails on one host of several stays listed.
        for (job, result) in runs().filter(|(_, result)| result.verdict.is_deviation()) {
            let (engine, version) = (job.member.family(), job.member.version());
            let mut own = files.values().filter(|file| file.engine == engine).flat_map(|file| &file.failures);
            if own.any(|known| known.is_about(job.entry) && known.versions.contains(version)) {
                continue;
            }
            let existing = files.iter().find(|(_, file)| file.engine == engine).map(|(path, _)| path.clone());
            let Some(path) = existing.or_else(|| Some(self.folder.as_ref()?.join(format!("{engine}.yaml"))))
            else {
                continue;
            };
            // An entry that one version just emptied still has its reason in the original.
            let earlier = self
                .files
                .get(&path)
                .and_then(|file| file.failures.iter().find(|known| known.is_about(job.entry)));
            let fresh = earlier.cloned().unwrap_or_else(|| KnownFailure::draft(job.entry, result));
            files
                .entry(path)
                .or_insert_with_key(|path| BaselineFile::empty(path, Some(engine)))
                .learn(fresh, version);
        }
        files.retain(|path, file| self.files.get(path) != Some(file) || !path.exists());
        files.into_iter().map(|(path, file)| (path, file.to_yaml())).collect()
    }
}

impl KnownFailure {
    /// An entry whose reason says what was seen, until someone writes down why.
    fn draft(entry: &Entry, result: &CaseResult) -> Self {
        let seen = result.divergence.as_ref().map(crate::text::departure).or_else(|| result.reason.clone());
        Self {
            case: entry.id.clone(),
            versions: Versions::default(),
            rule: result.divergence.as_ref().map(|divergence| divergence.rule).or(entry
                .case
                .rules
                .first()
                .copied()),
            sometimes: result.observed.iter().any(|seen| !seen.unexpected && seen.stall_ms.is_none()),
            reason: format!("Not yet explained: {}", seen.unwrap_or_default()),
        }
    }

    /// A run of one file or subfolder has shorter ids than the run that wrote the baseline.
    fn is_about(&self, entry: &Entry) -> bool {
        match self.case.strip_suffix(&entry.id) {
            Some("") => true,
            Some(topic) if topic.ends_with('/') && !entry.is_built_in() => {
                entry.path.canonicalize().is_ok_and(|path| path.with_extension("").ends_with(&self.case))
            }
            _ => false,
        }
    }

    /// Turns a `fail` into `known`, and marks a `pass` as stale.
    pub fn excuse(&self, result: &mut CaseResult) {
        match result.verdict {
            Verdict::Fail => result.verdict = Verdict::Known,
            Verdict::Pass if !self.sometimes => {}
            _ => return,
        }
        result.baseline = Some(self.reason.clone());
    }
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["yaml", "yml"].iter().any(|yaml| extension.eq_ignore_ascii_case(yaml)))
}
