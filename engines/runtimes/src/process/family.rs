//! The runtimes that we know how to start: Node, Deno and Bun.

use std::path::{Path, PathBuf};

use super::launch::find;
use crate::OpenError;

/// A runtime that we know how to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Node,
    Deno,
    Bun,
}

impl Family {
    pub(crate) fn named(name: &str) -> Option<Family> {
        [Family::Node, Family::Deno, Family::Bun].into_iter().find(|family| family.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Family::Node => "node",
            Family::Deno => "deno",
            Family::Bun => "bun",
        }
    }

    /// The arguments that keep a run off the network and away from config files.
    pub(super) fn args(self) -> &'static [&'static str] {
        match self {
            Family::Node => &[],
            Family::Deno => &[
                "run",
                "--allow-all",
                "--quiet",
                "--no-config",
                "--no-lock",
                "--cached-only",
                "--unstable-detect-cjs",
            ],
            Family::Bun => &["--no-install", "--no-env-file", "--config=/dev/null"],
        }
    }

    /// The binary given, or else the one on `PATH`.
    pub(crate) fn find(self, id: &str, binary: Option<&Path>) -> Result<PathBuf, OpenError> {
        let name = self.name();
        let source = match self {
            Family::Node => "install it from https://nodejs.org".to_owned(),
            Family::Deno | Family::Bun => format!("install it with `npm install --global {name}`"),
        };
        let hint = format!("{source}, or give `--engine {id}=PATH`");
        match binary {
            Some(binary) => find(id, binary),
            None => find(id, Path::new(name)).map_err(|_| OpenError::NotFound { id: id.to_owned(), hint }),
        }
    }
}
