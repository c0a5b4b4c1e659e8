//! The file system as the program sees it. Its writes stay here, and never reach a disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::ErrorKind,
    path::{Path, PathBuf},
    rc::Rc,
};

use boa_engine::{Context, JsResult, JsValue};
use oxc_resolver::FileSystem;

use crate::{
    js,
    node::{
        api::{base::node, errors, file_url},
        disk::normalize,
    },
};

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    Missing,
    Folder,
    File(Rc<[u8]>),
    /// A file of the disk, read only when its bytes are wanted.
    Stored,
}

#[derive(Default)]
struct Store {
    changed: BTreeMap<PathBuf, Entry>,
    /// The path behind each descriptor that was ever opened, until it is closed.
    descriptors: Vec<Option<PathBuf>>,
}

fn store(js: &mut Context) -> &mut Store {
    js::state(js)
}

/// What a call does with a path.
pub(super) enum Touch {
    Reads(PathBuf),
    /// It depends on what the folder holds, too.
    Lists(PathBuf),
    Writes(PathBuf),
}

impl Touch {
    pub fn races(&self, other: &Touch) -> bool {
        self.disturbs(other) || other.disturbs(self)
    }

    fn disturbs(&self, other: &Touch) -> bool {
        let Touch::Writes(written) = self else { return false };
        match other {
            Touch::Reads(used) | Touch::Writes(used) => used.starts_with(written),
            Touch::Lists(folder) => folder.starts_with(written) || written.starts_with(folder),
        }
    }
}

/// A path as the program gave it.
pub(super) fn name_of(name: &JsValue, js: &mut Context) -> JsResult<String> {
    match name.as_string().map(|name| name.to_std_string_lossy()).or_else(|| file_url::path_in(name)) {
        Some(name) if !name.is_empty() => Ok(name),
        None if name.is_null_or_undefined() => Err(errors::wrong_type(js)),
        _ => Err(js::refuse(js, "a file named by anything but a path or a `URL`")),
    }
}

pub(super) fn path_of(name: &JsValue, js: &mut Context) -> JsResult<PathBuf> {
    let name = name_of(name, js)?;
    Ok(normalize(&node(js).disk.working_folder.join(name)))
}

/// Refuses a name that only a folder can have. [`path_of`] drops its last slash.
pub(super) fn check_file_name(name: &JsValue, js: &mut Context) -> JsResult<()> {
    let name = name_of(name, js)?;
    if name.ends_with('/') || name.ends_with("/.") {
        return Err(js::refuse(js, "a file named with a slash at its end"));
    }
    Ok(())
}

/// The paths at which the program has made, changed or removed something.
pub(in crate::node::api) fn changed_paths(js: &mut Context) -> impl Iterator<Item = &PathBuf> {
    store(js).changed.keys()
}

/// `None` for a link, a device, or something that cannot be looked at.
fn look_up(path: &Path, js: &mut Context) -> Option<Entry> {
    if let Some(entry) = store(js).changed.get(path) {
        return Some(entry.clone());
    }
    match node(js).disk.files.symlink_metadata(path) {
        Ok(found) if found.is_symlink() => None,
        Ok(found) if found.is_dir() => Some(Entry::Folder),
        Ok(found) => found.is_file().then_some(Entry::Stored),
        Err(error) => {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory).then_some(Entry::Missing)
        }
    }
}

pub(super) fn entry(path: &Path, js: &mut Context) -> JsResult<Entry> {
    let is_file =
        |path: &Path, js: &mut Context| matches!(look_up(path, js), Some(Entry::File(_) | Entry::Stored));
    match look_up(path, js) {
        Some(Entry::Missing) if path.ancestors().any(|above| is_file(above, js)) => {
            Err(js::refuse(js, "a path that leads through a file"))
        }
        Some(entry) => Ok(entry),
        None => Err(js::refuse(js, "a symbolic link, a device or an unreadable file")),
    }
}

pub(super) fn has_parent(path: &Path, js: &mut Context) -> JsResult<bool> {
    Ok(entry(path.parent().unwrap_or(path), js)? == Entry::Folder)
}

pub(super) fn bytes(path: &Path, js: &mut Context) -> JsResult<Rc<[u8]>> {
    let bytes = match entry(path, js)? {
        Entry::File(bytes) => Some(bytes),
        Entry::Stored => node(js).disk.files.read(path).ok().map(Into::into),
        Entry::Missing | Entry::Folder => None,
    };
    bytes.ok_or_else(|| js::refuse(js, "a file that cannot be read"))
}

pub(super) fn put(path: PathBuf, entry: Entry, js: &mut Context) {
    js::note_file_write(js);
    store(js).changed.insert(path, entry);
}

/// The names in a folder, sorted.
pub(super) fn list(folder: &Path, js: &mut Context) -> Vec<String> {
    let on_disk = node(js).disk.files.list(folder).unwrap_or_default();
    let changed = store(js).changed.keys().filter(|path| path.parent() == Some(folder));
    let changed = changed.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let names: BTreeSet<String> = on_disk.into_iter().chain(changed).collect();
    names.into_iter().filter(|name| look_up(&folder.join(name), js) != Some(Entry::Missing)).collect()
}

/// Gives a new descriptor.
pub(super) fn open(path: PathBuf, js: &mut Context) -> JsValue {
    let descriptors = &mut store(js).descriptors;
    descriptors.push(Some(path));
    js::arbitrary_id(descriptors.len(), js).into()
}

/// Where the path behind an open descriptor is kept.
pub(super) fn descriptor<'a>(number: &JsValue, js: &'a mut Context) -> JsResult<&'a mut Option<PathBuf>> {
    let mut opened = 0..store(js).descriptors.len();
    match opened.find(|at| number.as_number() == Some(js::arbitrary_id(at + 1, js))) {
        Some(at) if store(js).descriptors[at].is_some() => Ok(&mut store(js).descriptors[at]),
        _ => Err(js::refuse(js, "a file descriptor that the program does not have open")),
    }
}
