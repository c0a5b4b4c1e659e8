//! Finding and loading cases.

mod bare;
mod entry;
mod file_kind;
mod likely_hosts;
mod tokens;
mod visit;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

pub use entry::Entry;
pub(crate) use entry::built_in_id;
pub(crate) use file_kind::FileKind;
use loopcheck_core::UnknownName;
use loopcheck_reports::Shard;
use rayon::prelude::*;
pub(crate) use visit::Visit;
use walkdir::WalkDir;

use crate::{InputError, ModelPool, error::all_or_errors};

/// Cases with distinct ids, in the order of their ids.
#[derive(Debug, Clone, Default)]
pub struct Suite {
    /// The cases.
    pub entries: Vec<Entry>,
}

impl Suite {
    /// The cases that ship with loopcheck.
    pub fn built_in() -> Result<Suite, Vec<InputError>> {
        Self::built_in_where(|_| true)
    }

    /// The built-in cases whose ids are wanted. No other is parsed.
    pub(crate) fn built_in_where(is_wanted: impl Fn(&str) -> bool) -> Result<Suite, Vec<InputError>> {
        let wanted = entry::built_in_files().filter(|(id, _)| is_wanted(id));
        Self::gather(wanted.map(|(id, text)| Entry::built_in(id, text)).collect())
    }

    /// The cases and programs in these files and folders, or everything that is wrong with them.
    ///
    /// Ids are relative to the deepest folder that holds all of `paths`.
    pub fn load(paths: &[PathBuf], model: &ModelPool) -> Result<Suite, Vec<InputError>> {
        Self::load_where(paths, model, |_, _| true)
    }

    /// The cases that are wanted, by id and file. No other is read.
    pub(crate) fn load_where(
        paths: &[PathBuf],
        model: &ModelPool,
        is_wanted: impl Fn(&str, &Path) -> bool + Sync,
    ) -> Result<Suite, Vec<InputError>> {
        let (mut files, mut loaded, mut folders) = (BTreeMap::new(), Vec::new(), Vec::new());
        for path in paths {
            match find(path) {
                Ok((folder, found)) => {
                    folders.push(folder);
                    files.extend(found);
                }
                Err(error) => loaded.push(Err(error)),
            }
        }
        let root = folders.into_iter().reduce(shared_folder).unwrap_or_default();
        let load = |(id, path): (String, PathBuf)| {
            let entry = Entry { id, ..Entry::load(&path, model)? };
            entry.check(model)?;
            Ok(entry)
        };
        let wanted = name(files, &root).into_par_iter().filter(|(id, path)| is_wanted(id, path));
        loaded.par_extend(wanted.map(load));
        Self::gather(loaded)
    }

    fn gather(loaded: Vec<Result<Entry, InputError>>) -> Result<Suite, Vec<InputError>> {
        let mut entries = all_or_errors(loaded)?;
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(Suite { entries })
    }

    /// Keeps the cases whose id or topic is among `names`, each of which must match some case.
    pub fn select(&mut self, names: &[String]) -> Result<(), UnknownName> {
        let names: BTreeSet<_> = names.iter().map(|name| name.trim_end_matches('/')).collect();
        let known: BTreeSet<_> = self.entries.iter().flat_map(Entry::topics_and_id).collect();
        if let Some(unknown) = names.difference(&known).next() {
            return Err(UnknownName::new("case or topic", unknown, &known));
        }
        self.entries.retain(|entry| entry.topics_and_id().any(|name| names.contains(name)));
        Ok(())
    }

    /// Keeps one part. A case's part depends on its id alone, so adding cases moves no other.
    pub fn keep_shard(&mut self, shard: Shard) {
        self.entries.retain(|entry| fnv1a(&entry.id) % u32::from(shard.count) + 1 == u32::from(shard.index));
    }
}

/// The standard library's hashes may change between releases; shards must not.
fn fnv1a(text: &str) -> u32 {
    let hash =
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ hash >> 16
}

/// The real folder of `path`, and its cases: each one's place in that folder, and its path as typed.
fn find(path: &Path) -> Result<(PathBuf, BTreeMap<PathBuf, PathBuf>), InputError> {
    let unreadable =
        |error: &dyn std::error::Error| InputError::new(path, format!("cannot be read: {error}"));
    let is_folder = fs::metadata(path).map_err(|error| unreadable(&error))?.is_dir();
    let typed_folder = if is_folder { path } else { path.parent().unwrap_or(path) };
    let folder = Path::new(".").join(typed_folder).canonicalize().map_err(|error| unreadable(&error))?;
    let mut files = BTreeMap::new();
    let walk = WalkDir::new(path).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry.path())) {
        let entry = match entry {
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) if error.path().is_some_and(is_stray_link) => continue,
            entry => entry.map_err(|error| unreadable(&error))?,
        };
        let file = entry.path();
        if !is_folder || (entry.file_type().is_file() && FileKind::of(file).is_some()) {
            files.insert(folder.join(file.strip_prefix(typed_folder).unwrap_or(file)), file.to_owned());
        }
    }
    match files.is_empty() {
        true => Err(InputError::new(path, format!("this folder holds no case: {}", FileKind::HINT))),
        false => Ok((folder, files)),
    }
}

/// A link that leads nowhere, and that by its name is no case. A case that has gone is still an error.
fn is_stray_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists() && (is_skipped(path) || FileKind::of(path).is_none())
}

fn is_skipped(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules"
}

fn shared_folder(a: PathBuf, b: PathBuf) -> PathBuf {
    a.ancestors().find(|folder| b.starts_with(folder)).map(Path::to_owned).unwrap_or_default()
}

/// Gives each file its id. Of files that would share one, all but a YAML case keep their extensions.
fn name(files: BTreeMap<PathBuf, PathBuf>, root: &Path) -> Vec<(String, PathBuf)> {
    let mut files: Vec<_> = files.into_iter().collect();
    files.sort_by_key(|(_, path)| FileKind::of(path) != Some(FileKind::Yaml));
    let mut taken = BTreeSet::new();
    let named = files.into_iter().map(|(place, path)| {
        let relative = place.strip_prefix(root).unwrap_or(&place);
        let mut id = relative.with_extension("").to_string_lossy().into_owned();
        let extension = relative.extension().unwrap_or_default().to_string_lossy();
        while !taken.insert(id.clone()) {
            id = format!("{id}.{extension}");
        }
        (id, path)
    });
    named.collect()
}
