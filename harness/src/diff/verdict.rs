//! What a comparison finds.

use loopcheck_core::{Divergence, Outcome};
use loopcheck_reports::nearest;
use serde::Serialize;

use super::sample::{Sample, Seen};

/// Of several, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DiffVerdict {
    /// No log was shown to be one that the reference cannot print.
    Alike,
    /// An engine lacks something that the program uses.
    Unsupported,
    /// A limit was hit, or there was nothing to compare.
    Inconclusive,
    Differs,
    /// An engine could not run the program.
    Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DecidedBy {
    Model,
    Sampling,
}

/// How one log stands to the reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    /// The reference printed it too.
    Shared,
    /// The reference did not, but the model says that it may.
    Permitted,
    /// The reference did not, but it came so seldom that this may be chance.
    Unconfirmed,
    Different,
}

/// One program on the reference and on the other engines.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Comparison {
    pub(crate) reference: EngineLogs,
    pub(crate) engines: Vec<EngineLogs>,
}

/// What one engine printed. The reference has no verdict.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct EngineLogs {
    pub(crate) id: String,
    pub(crate) version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<DiffVerdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) decided_by: Option<DecidedBy>,
    /// Why the model did not decide, or why nothing did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<String>,
    pub(crate) runs: u32,
    /// How many of those had their timing disturbed.
    pub(crate) disturbed_runs: u32,
    /// The commonest first.
    pub(crate) logs: Vec<Log>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Log {
    #[serde(flatten)]
    pub(crate) outcome: Outcome,
    pub(crate) count: u32,
    /// How many of those runs had their timing disturbed.
    pub(crate) disturbed: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    /// Whether the runs were stopped at a limit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) stopped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) standing: Option<Standing>,
    /// Where it leaves the rules, if the model forbids it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) divergence: Option<Divergence>,
}

impl Comparison {
    pub(crate) fn verdict(&self) -> DiffVerdict {
        self.engines.iter().filter_map(|engine| engine.verdict).max().unwrap_or(DiffVerdict::Inconclusive)
    }
}

impl EngineLogs {
    /// The logs of `sample`, with no verdict yet.
    pub(super) fn new(sample: &Sample<'_>, mut logs: Vec<Log>) -> Self {
        logs.sort_by_key(|log| std::cmp::Reverse(log.count));
        let info = sample.engine.info();
        Self {
            id: info.id.clone(),
            version: info.version.clone(),
            verdict: None,
            decided_by: None,
            reason: None,
            runs: sample.plain_runs + sample.disturbed_runs,
            disturbed_runs: sample.disturbed_runs,
            logs,
        }
    }

    /// The logs that the reference cannot print, the commonest first.
    pub(crate) fn different(&self) -> impl Iterator<Item = &Log> {
        self.logs.iter().filter(|log| log.standing == Some(Standing::Different))
    }

    /// The one of these logs that is most like `outcome`.
    pub(crate) fn nearest_to(&self, outcome: &Outcome) -> Option<&Outcome> {
        nearest(outcome, self.logs.iter().map(|log| &log.outcome))
    }
}

impl From<Seen> for Log {
    fn from(Seen { outcome, count, disturbed, error, limit, .. }: Seen) -> Self {
        Self { outcome, count, disturbed, error, stopped: limit.is_some(), standing: None, divergence: None }
    }
}
