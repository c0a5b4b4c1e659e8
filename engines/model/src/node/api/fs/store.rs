//! The file system as the program sees it. Its writes stay here, and never reach a disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use oxc_resolver::FileSystem;

use crate::node::disk::Files;

#[derive(Clone)]
pub(super) enum Entry {
    Missing,
    Folder,
    File(Rc<[u8]>),
    /// A file of the disk, read only when its bytes are wanted.
    Stored,
    /// A link, a device, or something that cannot be read.
    Odd,
}

#[derive(Default)]
pub(super) struct Store {
    changed: BTreeMap<PathBuf, Entry>,
    /// The path behind each descriptor that was ever opened, until it is closed.
    pub descriptors: Vec<Option<PathBuf>>,
}

impl Store {
    pub fn entry(&self, path: &Path, disk: &Files) -> Entry {
        self.changed.get(path).cloned().unwrap_or_else(|| match disk.symlink_metadata(path) {
            Ok(found) if found.is_symlink() => Entry::Odd,
            Ok(found) if found.is_dir() => Entry::Folder,
            Ok(found) if found.is_file() => Entry::Stored,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Entry::Missing,
            _ => Entry::Odd,
        })
    }

    pub fn bytes(&self, path: &Path, disk: &Files) -> Option<Rc<[u8]>> {
        match self.entry(path, disk) {
            Entry::File(bytes) => Some(bytes),
            Entry::Stored => disk.read(path).ok().map(Into::into),
            _ => None,
        }
    }

    pub fn put(&mut self, path: &Path, entry: Entry) {
        self.changed.insert(path.to_owned(), entry);
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &Path, disk: &Files) -> Vec<String> {
        let changed = self.changed.keys().filter(|path| path.parent() == Some(folder));
        let changed = changed.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let names: BTreeSet<String> =
            disk.list(folder).unwrap_or_default().into_iter().chain(changed).collect();
        names
            .into_iter()
            .filter(|name| !matches!(self.entry(&folder.join(name), disk), Entry::Missing))
            .collect()
    }
}
