//! `--update-baseline`.
//!
//! An update is made to the files as they are when the run ends, under a lock. So it keeps what was
//! saved during the run, by an editor or by another run.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use loopcheck_reports::CaseResult;

use super::{
    BUILT_IN, Baselines, KnownFailure,
    file::BaselineFile,
    revise::{VersionResult, revise},
};
use crate::{Entry, InputError, job::Job, suite::FileKind};

/// An update that is still to be written. Other updates of these folders wait until it is dropped.
pub(crate) struct Update {
    before: Baselines,
    pub(crate) after: Baselines,
    _locks: Vec<File>,
}

impl Baselines {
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
            self.files.insert(path.to_owned(), BaselineFile::planned(path, only_engine));
        } else {
            self.folder.get_or_insert(path.to_owned());
        }
        Ok(())
    }

    /// Gives `engine` a file for an update to write, if it has none. Says whether there is a place for it.
    pub(crate) fn plan_file(&mut self, engine: &str) -> bool {
        if self.files_of(engine).next().is_some() {
            return true;
        }
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(format!("{engine}.yaml"))) else {
            return false;
        };
        self.files.entry(path).or_insert_with_key(|path| BaselineFile::planned(path, Some(engine)));
        self.files_of(engine).next().is_some()
    }

    /// Lists the new failures and drops the stale entries, in what the files hold by now.
    pub(crate) fn update(&self, jobs: &[Job<'_>], results: &[CaseResult]) -> Result<Update, InputError> {
        let locks = self.lock_folders()?;
        let before = self.reloaded()?;
        let mut by_case: BTreeMap<_, (&Entry, Vec<VersionResult<'_>>)> = BTreeMap::new();
        for (Job { entry, member, .. }, result) in jobs.iter().zip(results) {
            let (_, runs) = by_case.entry((member.family(), &entry.id)).or_insert((entry, Vec::new()));
            runs.push(VersionResult { version: member.version(), result });
        }
        let mut after = before.clone();
        for ((engine, _), (entry, runs)) in by_case {
            after.update_case(engine, entry, &runs);
        }
        Ok(Update { before, after, _locks: locks })
    }

    /// A file is replaced whole, so the lock is on its folder. Every run takes them in the same order.
    fn lock_folders(&self) -> Result<Vec<File>, InputError> {
        let unwritable = |path: &Path, error| InputError::new(path, format!("cannot be written: {error}"));
        let mut folders = BTreeSet::new();
        for path in self.files.keys() {
            folders.insert(make_folder_of(path).map_err(|error| unwritable(path, error))?);
        }
        let lock = |folder: PathBuf| {
            let opened = File::open(&folder).map_err(|error| unwritable(&folder, error))?;
            // Some network file systems cannot lock a folder, and an update there is still of use.
            let _ = opened.lock();
            Ok(opened)
        };
        folders.into_iter().map(lock).collect()
    }

    fn reloaded(&self) -> Result<Baselines, InputError> {
        let mut reloaded = self.clone();
        for (path, file) in &mut reloaded.files {
            *file = match path.exists() {
                true => BaselineFile::load(path)?,
                false => BaselineFile::planned(path, Some(&file.engine)),
            };
        }
        Ok(reloaded)
    }

    /// The case's entries go back to the first of the engine's files that had any.
    fn update_case(&mut self, engine: &str, entry: &Entry, runs: &[VersionResult<'_>]) {
        if !runs.iter().any(|run| run.result.verdict.is_deviation() || run.result.is_stale()) {
            return;
        }
        let mut files: Vec<_> = self.files.values_mut().filter(|file| file.engine == engine).collect();
        files.sort_by_key(|file| file.about(entry).is_empty());
        let listed: Vec<_> = files.iter_mut().flat_map(|file| file.take(entry)).collect();
        let Some(home) = files.first_mut() else { return };
        let file = home.way_to(entry);
        for known in revise(listed, entry, runs) {
            home.add(KnownFailure { file: file.clone(), ..known });
        }
    }
}

impl Update {
    /// The path and text of each file that has changed, or is still to be written.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&PathBuf, String)> {
        let texts = self.after.files.iter().map(|(path, file)| (path, file.to_yaml()));
        texts.filter(|(path, text)| !path.exists() || self.before.files[*path].to_yaml() != *text)
    }
}

/// The real folder of a file, which need not exist.
fn make_folder_of(path: &Path) -> io::Result<PathBuf> {
    let file = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = file.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    fs::canonicalize(folder)
}
