//! The forms that a report takes.

mod html;
mod junit;
mod markdown;
mod wpt;

use std::{collections::BTreeMap, fmt, path::Path, str::FromStr};

use loopcheck_core::UnknownName;
use serde::Serialize;

use crate::{Cause, Changes, Results};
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

#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(flatten)]
    results: &'a Results,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<&'a str, BTreeMap<&'static str, f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a Changes>,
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
            Self::Json => {
                let engines = results.engines.iter().filter(|_| results.has_bases());
                let scores = engines.map(|engine| (&*engine.id, results.scores_of(&engine.id).percentages()));
                json_line(&JsonReport {
                    results,
                    scores: scores.collect(),
                    causes: results.causes(),
                    changes,
                })
            }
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

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data") + "\n"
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
