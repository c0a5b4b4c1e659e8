//! What an entry excuses.

use loopcheck_core::Outcome;
use loopcheck_reports::CaseResult;
use serde::{Serialize, Serializer};

use crate::{
    case::{read_outcome, written_outcome},
    yaml::{Fault, Node},
};

/// The most lines that are kept of a run that had to be stopped.
const MOST_LINES_OF_A_RUNAWAY: usize = 20;

/// The value of an entry's `excuses`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Record {
    /// The entry does not say. An update fills this in.
    #[default]
    Missing,
    /// Every failure of the case, for one whose logs are too many to list.
    Any,
    /// These wrong logs. Of a run that had to be stopped, only the first lines.
    Logs(Vec<Outcome>),
}

impl Record {
    pub(super) fn read(node: &Node) -> Result<Self, Fault> {
        match node.text() {
            Ok("any") => Ok(Self::Any),
            Ok(_) => Err(node.fault("`excuses` is a list of logs, such as `[[b, a]]`, or `any`")),
            Err(_) => node.each(read_outcome).map(Self::Logs),
        }
    }

    pub(super) fn is_missing(&self) -> bool {
        *self == Self::Missing
    }

    /// Whether it takes in a wrong log or, for `None`, a failure that has none.
    pub(super) fn holds(&self, wrong: Option<&Outcome>) -> bool {
        match (self, wrong) {
            (Self::Missing, _) => false,
            (Self::Any, _) => true,
            (Self::Logs(logs), None) => logs.is_empty(),
            (Self::Logs(logs), Some(wrong)) => logs.iter().any(|recorded| is_same_run(recorded, wrong)),
        }
    }

    /// Takes in one of the [`symptoms`] of `result`.
    pub(super) fn add(&mut self, wrong: Option<&Outcome>, result: &CaseResult) {
        if self.is_missing() {
            *self = Self::Logs(Vec::new());
        }
        if self.holds(wrong) {
            return;
        }
        let (Self::Logs(logs), Some(wrong)) = (self, wrong) else { return };
        let mut recorded = wrong.clone();
        if recorded.end.is_runaway() {
            let first_wrong_line = result.divergence.as_ref().map(|divergence| divergence.line);
            recorded.log.truncate(first_wrong_line.unwrap_or(MOST_LINES_OF_A_RUNAWAY));
        }
        logs.push(recorded);
        logs.sort();
    }
}

/// Each wrong log of a failure, or a single `None` if it has none, as when the model lacks an expected log.
pub(super) fn symptoms(result: &CaseResult) -> Vec<Option<&Outcome>> {
    let wrong = result.observed.iter().filter(|seen| seen.unexpected);
    let wrong: Vec<_> = wrong.map(|seen| Some(&seen.outcome)).collect();
    if wrong.is_empty() { vec![None] } else { wrong }
}

/// How much a runaway prints depends on when it is stopped.
fn is_same_run(recorded: &Outcome, seen: &Outcome) -> bool {
    if recorded.end.is_runaway() && seen.end.is_runaway() {
        return seen.log.starts_with(&recorded.log);
    }
    recorded.accepts(seen)
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Missing => serializer.serialize_none(),
            Self::Any => serializer.serialize_str("any"),
            Self::Logs(logs) => serializer.collect_seq(logs.iter().map(written_outcome)),
        }
    }
}
