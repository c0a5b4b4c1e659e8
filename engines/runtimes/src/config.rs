//! The file that describes further engines.

use std::path::{Path, PathBuf};

/// Engines beyond the built-in ones. The default has none.
#[derive(Debug, Clone, Default)]
pub struct Config {}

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
    /// Reads a config file.
    pub fn load(path: impl AsRef<Path>) -> Result<Config, ConfigError> {
        Err(ConfigError {
            path: path.as_ref().into(),
            line: None,
            message: "this build reads no config".into(),
        })
    }
}
