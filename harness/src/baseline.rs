//! Failures that are known, by engine and version.

mod causes;
mod file;
mod known;
mod location;
mod record;
mod revise;
mod update;
mod versions;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use file::BaselineFile;
pub use known::KnownFailure;
use loopcheck_reports::{CaseResult, NamedCause, Verdict};
use record::symptoms;

use crate::{Entry, InputError, job::Job, suite::FileKind};

/// In place of a path, this names the baselines that ship with loopcheck.
const BUILT_IN: &str = "builtin";

/// The known failures of any number of engines.
#[derive(Debug, Clone, Default)]
pub struct Baselines {
    files: BTreeMap<PathBuf, BaselineFile>,
    /// Where an engine that has no file yet gets one.
    folder: Option<PathBuf>,
}

impl Baselines {
    /// The baselines that ship with loopcheck, for its built-in suite.
    pub fn built_in() -> Result<Self, InputError> {
        let read = |(name, text): (&str, _)| Ok((name.into(), BaselineFile::parse(Path::new(name), text)?));
        Ok(Self {
            files: loopcheck_reports::built_in_baselines().map(read).collect::<Result<_, _>>()?,
            folder: None,
        })
    }

    /// What `--baseline` flags name: files, folders, or `builtin`.
    pub(crate) fn named(paths: &[PathBuf]) -> Result<Self, InputError> {
        let (built_in, paths): (Vec<_>, Vec<_>) = paths.iter().partition(|path| *path == BUILT_IN);
        let mut baselines = if built_in.is_empty() { Self::default() } else { Self::built_in()? };
        for path in paths {
            baselines.load(path)?;
        }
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
            let baseline = BaselineFile::load(&file)?;
            self.files.insert(file, baseline);
        }
        Ok(())
    }

    /// Every entry, of every engine.
    pub fn failures(&self) -> impl Iterator<Item = &KnownFailure> {
        self.files.values().flat_map(BaselineFile::failures)
    }

    /// Every cause that is described, with its engine.
    pub fn causes(&self) -> impl Iterator<Item = (&str, &NamedCause)> {
        self.files.values().flat_map(|file| file.causes.iter().map(|cause| (file.engine.as_str(), cause)))
    }

    /// The causes that the entries for this case name, for any version of `engine`.
    pub(crate) fn causes_of(&self, engine: &str, entry: &Entry) -> Vec<&NamedCause> {
        let about = self.files_of(engine).flat_map(|file| file.about(entry));
        about.filter_map(|known| known.cause.as_ref()).collect()
    }

    /// The failures that are known for this version of `engine`.
    pub fn of(&self, engine: &str, version: &str) -> impl Iterator<Item = &KnownFailure> {
        self.files_of(engine)
            .flat_map(BaselineFile::failures)
            .filter(move |known| known.versions.contains(version))
    }

    /// The first failure that is known for this case, on this version of `engine`.
    pub fn find(&self, engine: &str, version: &str, entry: &Entry) -> Option<&KnownFailure> {
        self.listed(engine, version, entry).first().copied()
    }

    /// Turns a `fail` into `known` if entries excuse each of its wrong logs, and marks a listed `pass` as stale.
    pub fn excuse(&self, engine: &str, version: &str, entry: &Entry, result: &mut CaseResult) {
        let listed = self.listed(engine, version, entry);
        result.baseline = None;
        result.cause = None;
        if result.verdict.is_deviation() {
            let excusing = |wrong| listed.iter().find(|known| known.covers(wrong, entry, result));
            let for_each_symptom: Option<Vec<_>> = symptoms(result).into_iter().map(excusing).collect();
            match for_each_symptom.as_deref() {
                Some([known, ..]) => {
                    result.verdict = Verdict::Known;
                    result.baseline = Some(known.explanation().to_owned());
                    result.cause = known.cause.clone();
                }
                _ => result.verdict = Verdict::Fail,
            }
        } else if result.verdict == Verdict::Pass
            && let Some(stale) = listed.iter().find(|known| !known.sometimes)
        {
            result.baseline = Some(stale.explanation().to_owned());
        }
    }

    /// Whether an entry allows for a run that gives no log to judge. One that records wrong logs does not.
    pub(crate) fn allows_no_answer(&self, engine: &str, version: &str, entry: &Entry) -> bool {
        self.listed(engine, version, entry).iter().any(|known| known.wrong_logs().is_empty())
    }

    pub(crate) fn listed(&self, engine: &str, version: &str, entry: &Entry) -> Vec<&KnownFailure> {
        let about = self.files_of(engine).flat_map(|file| file.about(entry));
        about.filter(|known| known.versions.contains(version)).collect()
    }

    fn files_of(&self, engine: &str) -> impl Iterator<Item = &BaselineFile> {
        self.files.values().filter(move |file| file.engine == engine)
    }

    /// If an entry seems meant for the failure of `job`, why it does not excuse that.
    pub(crate) fn near_miss(&self, Job { entry, member, .. }: &Job<'_>) -> Option<String> {
        let (engine, version) = (member.family(), member.version());
        let files = || self.files_of(engine);
        if let Some(known) = self.find(engine, version, entry) {
            return Some(format!("a baseline lists another failure of this case: {}", known.explanation()));
        }
        if let Some(known) = files().flat_map(|file| file.about(entry)).next() {
            return Some(format!(
                "a baseline lists this for {engine} {}, and this is {version}",
                known.versions
            ));
        }
        if let Some(other) = files().find_map(|file| file.namesake(entry)) {
            return Some(format!("a baseline's entry with this id is about {}", other.display()));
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
}
