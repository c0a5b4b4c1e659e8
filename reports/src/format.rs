//! The forms that a report takes.

use std::{fmt, str::FromStr};

use loopcheck_core::UnknownName;

use crate::Results;

/// A way to write [`Results`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// The results file itself.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::Json];

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Format::Json => "json",
        }
    }

    /// The whole report, ending in a line break.
    pub fn render(self, results: &Results) -> String {
        match self {
            Format::Json => serde_json::to_string(results).expect("results are plain data") + "\n",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let found = Format::ALL.iter().find(|format| format.name() == name);
        found.copied().ok_or_else(|| UnknownName::new("format", name, Format::ALL))
    }
}
