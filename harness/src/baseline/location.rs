//! Which file an entry is about.
//!
//! A case's id depends on the paths that a run is given: `cases/b/x.yaml` is `b/x` in one run and `x`
//! in another. Its location, which is its folder's real path and its name, does not.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

/// In the order in which files of one name get the id that has no extension.
const EXTENSIONS: [&str; 10] = ["yaml", "yml", "cjs", "cts", "htm", "html", "js", "mjs", "mts", "ts"];

/// The location of a file that exists.
pub(super) fn of(file: &Path) -> Option<PathBuf> {
    let folder = fs::canonicalize(Path::new(".").join(file).parent()?).ok()?;
    Some(folder.join(file.file_name()?)).filter(|location| location.exists())
}

/// The way from `folder` to `location`.
pub(super) fn relative(location: &Path, folder: &Path) -> PathBuf {
    let shared = iter::zip(location, folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(location.iter().skip(shared)).collect()
}

/// The file with a better claim to `id` than the one at `location`, if there is one: the file that has
/// this id in a run of a larger folder, up to the one that also holds `baseline`.
pub(super) fn rival(id: &str, location: &Path, baseline: &Path) -> Option<PathBuf> {
    let mut folders = Vec::new();
    for folder in location.ancestors().skip(id.split('/').count()) {
        folders.push(folder);
        if baseline.starts_with(folder) {
            break;
        }
    }
    let candidates = |folder: &&Path| EXTENSIONS.map(|extension| folder.join(format!("{id}.{extension}")));
    let first = folders.iter().rev().flat_map(candidates).find(|file| file.is_file() && file != baseline)?;
    (first != location).then_some(first)
}
