//! Temporary folders that do not outlive us.

use std::{
    fs::Permissions,
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use crate::cleanup;

/// An empty folder that is removed on drop, at [`shutdown`](crate::shutdown), or when we are killed.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    /// Makes a folder that only this user can enter.
    pub fn new() -> io::Result<Scratch> {
        Self::new_in(&std::env::temp_dir())
    }

    /// The same, in `parent`, which must be among the places that `janitor.sh` clears.
    pub(crate) fn new_in(parent: &Path) -> io::Result<Scratch> {
        let _permit = cleanup::permit()?;
        let private = Permissions::from_mode(0o700);
        let path = tempfile::Builder::new()
            .prefix(&*cleanup::FOLDER_PREFIX)
            .permissions(private)
            .tempdir_in(parent)?
            .keep();
        cleanup::record().folders.insert(path.clone());
        Ok(Scratch { path })
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        cleanup::remove_folder(&self.path);
        cleanup::record().folders.remove(&self.path);
    }
}
