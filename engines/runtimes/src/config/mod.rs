//! The file that describes further engines. `docs/engines.md` is its manual.

mod entry;
mod name;
mod yaml;

use std::{
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
};

pub(crate) use entry::Entry;

use crate::hide_passwords;

/// Engines beyond the built-in ones. The default has none.
#[derive(Debug, Clone, Default)]
pub struct Config {
    /// Where the file is; its paths start here.
    folder: PathBuf,
    engines: Vec<(String, Entry)>,
}

/// A config file that cannot be used. Its text starts with the file, and the line if there is one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ConfigError {
    /// The config file.
    pub path: PathBuf,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl Config {
    /// Reads a config file. Nothing that it names is run yet.
    pub fn load(path: impl AsRef<Path>) -> Result<Config, ConfigError> {
        let path = path.as_ref();
        let error = |line, message| ConfigError { path: path.to_owned(), line, message };
        let unreadable = |cause| error(None, format!("cannot read this config: {cause}"));
        let text = fs::read_to_string(path).map_err(unreadable)?;
        let mut folder = path::absolute(path).map_err(unreadable)?;
        folder.pop();
        let file: yaml::File =
            serde_yaml::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| {
                let message = hide_passwords(&cause.to_string());
                let Some(at) = cause.location() else { return error(None, message) };
                let place = format!(" at line {} column {}", at.line(), at.column());
                error(Some(at.line()), message.replacen(&place, "", 1) + advice(&message))
            })?;
        Ok(Config { folder, engines: file.engines })
    }

    /// The engines that the file describes, in its order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.engines.iter().find(|(known, _)| known == name).map(|(_, entry)| entry)
    }

    /// A file named in the config.
    pub(crate) fn file(&self, path: &str) -> PathBuf {
        self.folder.join(path).components().collect()
    }

    /// A program named in the config. A bare name is left to be found on `PATH`.
    pub(crate) fn executable(&self, word: &str) -> PathBuf {
        if word.contains('/') { self.file(word) } else { word.into() }
    }

    /// An argument, which is a file if it starts with `./` or `../`.
    pub(crate) fn argument(&self, word: &str) -> OsString {
        if word.starts_with("./") || word.starts_with("../") { self.file(word).into() } else { word.into() }
    }
}

/// What to do about the two slips that YAML invites here.
fn advice(message: &str) -> &'static str {
    if message.contains("expected a sequence") {
        "; write a list, as in `[first, second]`"
    } else if message.contains("invalid type: map, expected a string") {
        r#"; put a placeholder in quotes, as in "{file}""#
    } else {
        ""
    }
}
