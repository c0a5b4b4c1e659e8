//! The forms that a report takes.

mod html;
mod json;
mod junit;
mod markdown;
mod wpt;

use std::{fmt, path::Path, str::FromStr};

use loopcheck_core::UnknownName;

use crate::{Changes, Results};
pub use wpt::is_full_revision;

/// A way to write [`Results`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// The results file itself.
    Json,
    /// JUnit XML, with a suite for each engine.
    Junit,
    /// A conformance page, small enough for a CI job's summary.
    Markdown,
    /// What wpt.fyi reads: one line of JSON for each engine.
    Wptreport,
    /// One page that works offline.
    Html,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Self::Json, Self::Junit, Self::Markdown, Self::Wptreport, Self::Html];

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Junit => "junit",
            Self::Markdown => "markdown",
            Self::Wptreport => "wptreport",
            Self::Html => "html",
        }
    }

    /// The format that a file's extension stands for.
    pub fn for_file(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "json" => Some(Self::Json),
            "xml" => Some(Self::Junit),
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// The whole report, ending in a line break.
    pub fn render(self, results: &Results) -> String {
        self.render_with_changes(results, None)
    }

    /// The same, with what changed since an earlier run. JUnit and wptreport have no place for that.
    pub fn render_with_changes(self, results: &Results, changes: Option<&Changes>) -> String {
        match self {
            Self::Json => json::render(results, changes),
            Self::Junit => junit::render(results),
            Self::Markdown => markdown::render(results, changes),
            Self::Wptreport => wpt::render(results),
            Self::Html => html::render(results, changes, None),
        }
    }

    /// The same, given the earlier run itself. The HTML then also tells its date, versions and scores.
    pub fn render_against(self, results: &Results, earlier: &Results) -> String {
        let changes = Changes::between(earlier, results);
        match self {
            Self::Html => html::render(results, Some(&changes), Some(earlier)),
            _ => self.render_with_changes(results, Some(&changes)),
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
