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

use crate::{Entry, InputError, error::read_text, runner::Job, suite::FileKind};

/// In place of a path, this names the baselines that ship with loopcheck.
const BUILT_IN: &str = "builtin";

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

    /// What `--baseline` flags name: files, folders, or `builtin`.
    pub(crate) fn named(paths: &[PathBuf]) -> Result<Self, InputError> {
        let (built_in, paths): (Vec<_>, Vec<_>) = paths.iter().partition(|path| *path == BUILT_IN);
        let mut baselines = if built_in.is_empty() { Self::default() } else { Self::built_in()? };
        paths.into_iter().try_for_each(|path| baselines.load(path))?;
        Ok(baselines)
    }

    /// Adds a baseline file, or every one in a folder.
    pub fn load(&mut self, path: &Path) -> Result<(), InputError> {
        let mut files = vec![path.to_owned()];
        if path.is_dir() {
            let listed = fs::read_dir(path).and_then(|folder| folder.map(|file| Ok(file?.path())).collect());
            files = listed.map_err(|error| InputError::new(path, format!("cannot be read: {error}")))?;
            files.retain(|file| FileKind::of(file) == Some(FileKind::Yaml));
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
        if path == BUILT_IN {
            return Err(InputError::new(
                path,
                "the built-in baselines cannot be updated; name a file or a folder",
            ));
        }
        if path.exists() {
            return self.load(path);
        }
        if FileKind::of(path) == Some(FileKind::Yaml) {
            self.files.insert(path.to_owned(), BaselineFile::empty(path, only_engine));
        } else {
            self.folder.get_or_insert(path.to_owned());
        }
        Ok(())
    }

    /// Every entry, of every engine.
    pub fn failures(&self) -> impl Iterator<Item = &KnownFailure> {
        self.files.values().flat_map(BaselineFile::failures)
    }

    /// The failures that are known for this version of `engine`.
    pub fn of(&self, engine: &str, version: &str) -> impl Iterator<Item = &KnownFailure> {
        self.files_of(engine)
            .flat_map(BaselineFile::failures)
            .filter(move |known| known.versions.contains(version))
    }

    /// The failure that is known for this case, on this version of `engine`.
    pub fn find(&self, engine: &str, version: &str, entry: &Entry) -> Option<&KnownFailure> {
        self.files_of(engine)
            .flat_map(|file| file.about(entry))
            .find(|known| known.versions.contains(version))
    }

    fn files_of(&self, engine: &str) -> impl Iterator<Item = &BaselineFile> {
        self.files.values().filter(move |file| file.engine == engine)
    }

    /// If an entry seems meant for the failure of `job`, why it does not excuse that.
    pub(crate) fn near_miss(&self, Job { entry, member, .. }: &Job<'_>) -> Option<String> {
        let (engine, version) = (member.family(), member.version());
        let files = || self.files_of(engine);
        if let Some(known) = files().flat_map(|file| file.about(entry)).next() {
            return Some(format!(
                "a baseline lists this for {engine} {}, and this is {version}",
                known.versions
            ));
        }
        if files().next().is_none() {
            let (path, file) = self.files.iter().find(|(_, file)| !file.about(entry).is_empty())?;
            let is_alone = self.files.len() == 1 && self.folder.is_none();
            return is_alone
                .then(|| format!("{} lists this, but its `engine` is `{}`", path.display(), file.engine));
        }
        let id = entry.id.to_lowercase();
        let is_misspelt = |known: &&KnownFailure| {
            let typed = PathBuf::from(known.case.to_lowercase());
            typed.ends_with(&id) || typed.with_extension("").ends_with(&id)
        };
        let known = files().flat_map(BaselineFile::failures).find(is_misspelt)?;
        Some(format!("a baseline lists `{}`, and this case's id is `{}`", known.case, entry.id))
    }

    /// Gives `engine` a file for an update to write, if it has none. Says whether there is a place for it.
    pub(crate) fn plan_file(&mut self, engine: &str) -> bool {
        let Some(path) = self.path_for(engine) else { return false };
        self.files.entry(path).or_insert_with_key(|path| BaselineFile::empty(path, Some(engine)));
        true
    }

    fn path_for(&self, engine: &str) -> Option<PathBuf> {
        let existing =
            self.files.iter().find(|(_, file)| file.engine == engine).map(|(path, _)| path.clone());
        existing.or_else(|| Some(self.folder.as_ref()?.join(format!("{engine}.yaml"))))
    }

    /// Lists the new failures and drops the stale entries.
    pub(crate) fn updated(&self, jobs: &[Job<'_>], results: &[CaseResult]) -> Baselines {
        let mut updated = self.clone();
        let runs = || jobs.iter().zip(results);
        for (job, _) in runs().filter(|(_, result)| result.is_stale()) {
            let own = updated.files.values_mut().filter(|file| file.engine == job.member.family());
            own.for_each(|file| file.forget(job.entry, job.member.version()));
        }
        // Second, so that a case that the model fails on one host of several stays listed.
        for (job, result) in runs().filter(|(_, result)| result.verdict.is_deviation()) {
            let (engine, version) = (job.member.family(), job.member.version());
            let (None, Some(path)) = (updated.find(engine, version, job.entry), self.path_for(engine)) else {
                continue;
            };
            // An entry that one version just emptied still has its reason in the original.
            let earlier = self.files.get(&path).and_then(|file| file.about(job.entry).first().copied());
            let fresh = earlier.cloned().unwrap_or_else(|| KnownFailure::draft(job.entry, result));
            let file =
                updated.files.entry(path).or_insert_with_key(|path| BaselineFile::empty(path, Some(engine)));
            file.learn(fresh, version);
        }
        updated
    }

    /// The path and text of each file that differs from `earlier`, or is still to be written.
    pub(crate) fn changed_since(&self, earlier: &Baselines) -> impl Iterator<Item = (&PathBuf, String)> {
        let changed =
            self.files.iter().filter(|(path, file)| earlier.files.get(*path) != Some(file) || !path.exists());
        changed.map(|(path, file)| (path, file.to_yaml()))
    }
}

impl KnownFailure {
    /// An entry whose reason says what was seen, until someone writes down why.
    fn draft(entry: &Entry, result: &CaseResult) -> Self {
        let seen = result.divergence.as_ref().map(crate::text::departure).or_else(|| result.reason.clone());
        Self {
            case: entry.id.clone(),
            versions: Versions::default(),
            rule: result.broken_rule().or(entry.case.rules.first().copied()),
            sometimes: result.observed.iter().any(|seen| !seen.unexpected && seen.stall_ms.is_none()),
            reason: format!("Not yet explained: {}", seen.unwrap_or_default()),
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
