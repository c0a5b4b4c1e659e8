//! Why a result is not a pass, in the words that every report uses.

use loopcheck_core::{Divergence, Next, Rule};

use crate::{CaseResult, DiffLine, Verdict, diff, nearest};

/// The most alternatives that one sentence names.
const MOST_NAMED: usize = 4;

impl CaseResult {
    /// What went wrong, in a sentence or two. Users' text in it is not escaped.
    pub fn summary(&self) -> Option<String> {
        let stall = self.observed.iter().filter_map(|seen| seen.stall_ms).max();
        match (&self.divergence, &self.reason, stall) {
            _ if self.verdict == Verdict::Pass => None,
            (Some(divergence), ..) => Some(describe(divergence)),
            (_, Some(reason), _) => Some(reason.clone()),
            _ if self.verdict.is_deviation() => Some("The log is not an expected one.".to_owned()),
            (.., Some(ms)) => Some(format!("Only a stall of {ms} ms explains the log.")),
            _ => None,
        }
    }

    /// The verdict and the summary.
    pub(crate) fn message(&self) -> String {
        self.summary().map_or(self.verdict.to_string(), |summary| format!("{}: {summary}", self.verdict))
    }

    /// The rule that was broken, if the model could tell.
    pub fn broken_rule(&self) -> Option<Rule> {
        self.divergence.as_ref().map(|divergence| divergence.rule)
    }

    /// The first unexpected log against the nearest expected one. Failing that, the first expected
    /// log that the model lacks against the nearest that it gives. Empty if there is no such pair.
    pub fn diff(&self) -> Vec<DiffLine> {
        let unexpected = || {
            let observed = &self.observed.iter().find(|seen| seen.unexpected)?.outcome;
            Some(diff(nearest(observed, &self.expected.any_of)?, observed))
        };
        let missing = || {
            let expected = self.missing.first()?;
            Some(diff(expected, nearest(expected, self.observed.iter().map(|seen| &seen.outcome))?))
        };
        unexpected().or_else(missing).unwrap_or_default()
    }

    /// The summary, the rule, the baseline's reason and the diff, as plain lines.
    pub(crate) fn explanation(&self) -> Vec<String> {
        let rule = self.broken_rule().map(|rule| format!("Rule {rule}: {} ({})", rule.text(), rule.url()));
        let baseline = self.baseline.as_ref().map(|reason| format!("Baseline: {reason}"));
        let diff = self.diff().into_iter().map(|line| line.to_string());
        self.summary().into_iter().chain(rule).chain(baseline).chain(diff).collect()
    }
}

fn describe(divergence: &Divergence) -> String {
    let Divergence { line, found, possible, .. } = divergence;
    let found = match found {
        Some(text) => format!("Line {line} is `{text}`"),
        None => format!("The run ends before line {line}"),
    };
    let mut allowed: Vec<String> = possible
        .iter()
        .take(MOST_NAMED)
        .map(|next| match next {
            Next::Line { line, .. } => format!("`{line}`"),
            Next::End(end) => format!("the end ({end})"),
        })
        .collect();
    if possible.len() > MOST_NAMED {
        allowed.push(format!("{} more", possible.len() - MOST_NAMED));
    }
    match allowed.is_empty() {
        true => format!("{found}, which no schedule gives."),
        false => format!("{found}, where the rules allow only {}.", allowed.join(" or ")),
    }
}
