//! Reading results, and writing any file whole.

use std::{
    collections::HashSet,
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{FORMAT_VERSION, Results, visible};

/// Why a results file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", visible(&path.to_string_lossy()), visible(problem))]
pub struct ReadError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: String,
}

impl Results {
    /// Reads a file that `loopcheck run --format json` wrote.
    pub fn read(path: &Path) -> Result<Results, ReadError> {
        let text = fs::read_to_string(path).map_err(|error| error.to_string());
        text.and_then(|text| parse(&text)).map_err(|problem| ReadError { path: path.to_owned(), problem })
    }
}

fn parse(text: &str) -> Result<Results, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    let text = text.trim_start_matches('\u{feff}');
    let explain = |error: serde_json::Error| match error.is_eof() {
        true => format!("the results file is cut short at line {}; did its run finish?", error.line()),
        false => format!("not a results file from `loopcheck run --format json`: {error}"),
    };
    let Versioned { format } = serde_json::from_str(text).map_err(explain)?;
    if format != FORMAT_VERSION {
        return Err(format!("unknown results format {format}; this loopcheck reads format {FORMAT_VERSION}"));
    }
    let results: Results = serde_json::from_str(text).map_err(explain)?;
    let engines: HashSet<_> = results.engines.iter().map(|engine| &engine.id).collect();
    if engines.len() < results.engines.len() {
        return Err("two of its `engines` have the same id".to_owned());
    }
    match results.results.iter().find(|result| !engines.contains(&result.engine)) {
        Some(stray) => {
            Err(format!("it has results for `{}`, which is not among its `engines`", stray.engine))
        }
        None => Ok(results),
    }
}

/// Replaces the file at `path`, or leaves it as it was. Missing folders are made.
///
/// A symbolic link is followed, and a device or pipe is written in place.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // Unlike a temporary file's, these permissions are those of any new file.
    let mut draft =
        tempfile::Builder::new().prefix(".loopcheck").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.write_all(contents.as_ref())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
