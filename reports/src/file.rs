//! Reading a results file.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::{Results, results::FORMAT_VERSION, visible};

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
        let text = fs::read_to_string(path).map_err(|error| format!("cannot be read: {error}"));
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
