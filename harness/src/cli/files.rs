//! Output files. Each is written whole or not at all, and missing folders are made.

use std::{
    collections::HashSet,
    fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use crate::{InputError, error::Error};

/// Whether `path` is `-`, which stands for standard input or output.
pub(super) fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Replaces a file, or leaves it as it was. A link is followed, and a device or pipe is written in place.
pub(super) fn replace(path: &Path, contents: &str) -> Result<(), Error> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return fs::write(path, contents);
        }
        let path = fs::canonicalize(path).unwrap_or(path.to_owned());
        let draft = draft_beside(&path, contents)?;
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        draft.as_file().sync_all()?;
        Ok(draft.persist(&path).map(drop)?)
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Writes a file, unless there is one already.
pub(super) fn create(path: &Path, contents: &str) -> Result<(), Error> {
    match draft_beside(path, contents).and_then(|draft| Ok(draft.persist_noclobber(path)?)) {
        Ok(_) => Ok(()),
        Err(_) if path.exists() => Err(InputError::new(
            path,
            "this exists already, and was left as it is; --out names another place",
        )
        .into()),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Finds out before a long run that its output would have nowhere to go.
pub(super) fn check_writable(path: &Path) -> Result<(), Error> {
    let checked = match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => Ok(()),
        _ => draft_beside(path, "").map(drop),
    };
    checked.map_err(|error| unwritable(path, &error))
}

/// Refuses any output file that is one of the command's own inputs.
pub(super) fn refuse_to_replace(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let inputs: HashSet<_> = inputs.into_iter().filter_map(|input| fs::canonicalize(input).ok()).collect();
    for out in outputs {
        if fs::canonicalize(&out).is_ok_and(|real| inputs.contains(&real)) {
            return Err(
                InputError::new(out.as_ref(), "this is also an input; give --out another name").into()
            );
        }
    }
    Ok(())
}

fn draft_beside(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // Unlike a temporary file's, these permissions are those of any new file.
    let mut draft =
        tempfile::Builder::new().prefix(".loopcheck").make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(contents.as_bytes())?;
    Ok(draft)
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    InputError::new(path, format!("cannot be written: {error}")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_makes_folders_and_leaves_only_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/report.md");
        replace(&path, "first").unwrap();
        replace(&path, "second").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert!(replace(&folder.path().join("new"), "a folder is in the way").is_err());
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn writing_swaps_the_whole_file_and_keeps_links_and_permissions() {
        use std::{io::read_to_string, os::unix::fs::PermissionsExt};

        let folder = tempfile::tempdir().unwrap();
        let (path, link) = (folder.path().join("report.md"), folder.path().join("link.md"));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        std::os::unix::fs::symlink(&path, &link).unwrap();
        let reader = fs::File::open(&path).unwrap();

        replace(&link, "new").unwrap();
        assert_eq!(read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
