//! The files that a path on the command line stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{InputError, suite::FileKind};

const TEST_FOLDERS: [&str; 3] = ["test", "tests", "__tests__"];
const TEST_ENDINGS: [&str; 4] = [".test", ".spec", "-test", "_test"];

/// A file stands for itself, and a folder for its test files or, if it has none, for all its programs.
/// Also gives the number of programs that were left out.
pub(crate) fn files_in(path: &Path) -> Result<(Vec<PathBuf>, usize), InputError> {
    if !path.is_dir() {
        return Ok((vec![path.to_owned()], 0));
    }
    let mut programs = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_the_projects) {
        let entry = entry.map_err(|error| InputError::new(path, error))?;
        if is_program(entry.path()) {
            programs.push(entry.into_path());
        }
    }
    let above = path.parent().unwrap_or(path);
    let (tests, others): (Vec<_>, Vec<_>) =
        programs.into_iter().partition(|file| is_test(file.strip_prefix(above).unwrap_or(file)));
    match (tests.is_empty(), others.is_empty()) {
        (true, true) => Err(InputError::new(path, "this folder holds no JavaScript or TypeScript")),
        (true, false) => Ok((others, 0)),
        (false, _) => Ok((tests, others.len())),
    }
}

fn is_the_projects(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_program(file: &Path) -> bool {
    matches!(FileKind::of(file), Some(FileKind::Js | FileKind::CommonJs | FileKind::Module))
        && file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

fn is_test(file: &Path) -> bool {
    let stem = stem(file);
    stem == "test"
        || stem.starts_with("test-")
        || TEST_ENDINGS.iter().any(|ending| stem.ends_with(ending))
        || file.iter().any(|part| TEST_FOLDERS.iter().any(|folder| part == *folder))
}
