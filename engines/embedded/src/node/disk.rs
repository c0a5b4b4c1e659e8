//! The files that a program starts with. Read-only.

use std::{
    collections::BTreeMap,
    io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use loopcheck_core::Program;
use oxc_resolver::{FileMetadata, FileSystem, FileSystemOs, ResolveError};

use crate::js::unknowable;

/// A case's own folder, laid over the real disk.
#[derive(Clone, Default)]
pub(super) struct Files {
    /// `None` for a program that is stored on the real disk.
    folder: Option<PathBuf>,
    contents: Arc<BTreeMap<PathBuf, String>>,
}

pub(super) struct Disk {
    pub entry: PathBuf,
    pub working_folder: PathBuf,
    pub files: Files,
}

/// Removes `.` and `..` without looking at the disk, as `path.resolve` does.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(clean.pop()),
            Component::CurDir => {}
            _ => clean.push(part),
        }
    }
    clean
}

impl Disk {
    pub fn of(program: &Program) -> Disk {
        if let Some(path) = &program.path {
            let entry = path.canonicalize().unwrap_or_else(|_| path.clone());
            let working_folder = std::env::current_dir().unwrap_or_default();
            return Disk { entry, working_folder, files: Files::default() };
        }
        // A real run puts these files in a temporary folder with a new name each time.
        let folder = Path::new("/").join(unknowable("the name of a temporary folder"));
        let entry = folder.join(program.file_name());
        let named = program.files.iter().map(|(name, text)| (normalize(&folder.join(name)), text.clone()));
        let contents = Arc::new(named.chain([(entry.clone(), program.source.clone())]).collect());
        Disk { entry, working_folder: folder.clone(), files: Files { folder: Some(folder), contents } }
    }

    /// Whether the program is on the real disk.
    pub fn is_stored(&self) -> bool {
        self.files.folder.is_none()
    }
}

impl Files {
    fn is_own(&self, path: &Path) -> bool {
        self.folder.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    /// The names in a folder.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        if !self.is_own(folder) {
            return folder
                .read_dir()?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect();
        }
        let inside = self.contents.keys().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        Ok(inside.map(|name| name.to_string_lossy().into_owned()).collect())
    }
}

impl FileSystem for Files {
    fn new() -> Self {
        Files::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if self.is_own(path) {
            self.read_to_string(path).map(String::into_bytes)
        } else {
            std::fs::read(path)
        }
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        if self.is_own(path) {
            self.contents.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
        } else {
            std::fs::read_to_string(path)
        }
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        if !self.is_own(path) {
            return FileSystemOs::new().metadata(path);
        }
        let found =
            self.contents.keys().find(|file| file.starts_with(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(FileMetadata::new(found == path, found != path, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        if self.is_own(path) { self.metadata(path) } else { FileSystemOs::new().symlink_metadata(path) }
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        FileSystemOs::new().read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        if self.is_own(path) { Ok(path.to_owned()) } else { path.canonicalize() }
    }
}
