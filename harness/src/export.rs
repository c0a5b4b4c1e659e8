//! Cases as tests that run under another runner, with no loopcheck installed.

mod accepted;
mod node_test;
mod wpt;

use std::path::PathBuf;

use accepted::Accepted;
use loopcheck_core::Host;
use serde_json::json;

use crate::{Entry, ModelError, ModelPool};

/// The script by which both formats judge a run.
const VERDICT_SCRIPT: &str = include_str!("export/verdict.mjs");

/// The runner that the tests are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Files for `node --test`, which run each program in a process of its own
    NodeTest,
    /// Pages for testharness.js, which run each program in a frame of its own
    Wpt,
}

/// A path within the output folder, and the text for it.
pub(crate) type File = (PathBuf, String);

/// What becomes of one case.
pub(crate) enum Exported {
    Files(Vec<File>),
    /// It cannot be exported, for this reason.
    Refused(String),
}

impl Format {
    /// The files that all the tests share.
    pub(crate) fn support(self) -> Vec<File> {
        let (folder, scripts) = match self {
            Format::NodeTest => (node_test::SUPPORT_FOLDER, node_test::SUPPORT),
            Format::Wpt => (wpt::SUPPORT_FOLDER, wpt::SUPPORT),
        };
        let scripts = scripts.iter().copied().chain([("verdict.mjs", VERDICT_SCRIPT)]);
        scripts.map(|(name, text)| ([folder, name].iter().collect(), text.to_owned())).collect()
    }

    /// The test of `entry`, by the rules of `host`.
    pub(crate) fn export(self, entry: &Entry, host: Host, model: &ModelPool) -> Result<Exported, ModelError> {
        if entry.is_bare() {
            return Ok(Exported::Refused("it is a bare program; `loopcheck new` makes a case of it".into()));
        }
        if let Some(lack) = wpt::lack(&entry.case.program).filter(|_| self == Format::Wpt) {
            return Ok(Exported::Refused(lack.to_owned()));
        }
        let accepted = match Accepted::of(&entry.case, host, model)? {
            Ok(accepted) => accepted,
            Err(reason) => return Ok(Exported::Refused(reason)),
        };
        let case = json!({
            "id": entry.id,
            "title": entry.title(),
            "host": host,
            "rules": entry.case.rules,
            "accepted": accepted,
        });
        Ok(Exported::Files(match self {
            Format::NodeTest => vec![node_test::file(entry, case, &way_to_root(entry))],
            Format::Wpt => wpt::files(entry, case, &way_to_root(entry)),
        }))
    }
}

/// The relative address of the output folder, from the folder of a case's test.
fn way_to_root(entry: &Entry) -> String {
    match entry.id.matches('/').count() {
        0 => "./".to_owned(),
        depth => "../".repeat(depth),
    }
}
