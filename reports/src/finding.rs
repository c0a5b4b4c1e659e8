//! Why a result is not a pass, in the words that every report uses.

use loopcheck_core::{Divergence, Next, Outcome, Rule};

use crate::{CaseResult, DiffLine, Verdict, count, diff, nearest};

/// The most alternatives that one sentence names.
const MOST_NAMED: usize = 4;

impl CaseResult {
    /// The reason for a failure of which the divergence says all.
    pub const FORBIDDEN: &str = "the rules forbid this log";

    /// What went wrong, in a sentence or two. Users' text in it is not escaped.
    pub fn summary(&self) -> Option<String> {
        let stall = self.observed.iter().filter_map(|seen| seen.stall_ms).max();
        match (&self.divergence, &self.reason, stall) {
            _ if self.verdict == Verdict::Pass => None,
            // Here the divergence is that of an expected log, not of an observed one.
            (Some(divergence), Some(reason), _) if !self.missing.is_empty() => {
                Some(format!("{reason}. {}", describe(divergence, self.missing.first())))
            }
            (Some(divergence), Some(reason), _) if reason != Self::FORBIDDEN => {
                Some(format!("{reason}. {}", describe(divergence, self.unexpected().next())))
            }
            (Some(divergence), ..) => Some(describe(divergence, self.unexpected().next())),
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

    /// The message, and below it standard error.
    pub(crate) fn full_message(&self) -> String {
        match &self.stderr {
            Some(stderr) => format!("{}\nStandard error:\n{stderr}", self.message()),
            None => self.message(),
        }
    }

    /// The rule that was likeliest broken, if the model forbids the log. `tested` are the case's rules.
    ///
    /// The model suspects only rules of the loop. So where it cannot single one out, and its first
    /// suspect is not what the case is about, the case knows better.
    pub fn broken_rule(&self, tested: &[Rule]) -> Option<Rule> {
        let divergence = self.divergence.as_ref()?;
        if divergence.other_suspects.is_empty() || tested.contains(&divergence.rule) {
            return Some(divergence.rule);
        }
        Some(tested.first().copied().unwrap_or(divergence.rule))
    }

    /// Pairs of an expected log and an observed one that is near it: one for each unexpected log
    /// or, if there is none, for each expected log that the model lacks.
    pub fn mismatches(&self) -> impl Iterator<Item = (&Outcome, &Outcome)> {
        let missing = if self.unexpected().next().is_none() { &self.missing[..] } else { &[] };
        let observed = || self.observed.iter().map(|seen| &seen.outcome);
        self.unexpected()
            .filter_map(|observed| Some((nearest(observed, &self.expected.any_of)?, observed)))
            .chain(missing.iter().filter_map(move |missing| Some((missing, nearest(missing, observed())?))))
    }

    /// The log that a walkthrough is compared with: the first that fails the case.
    pub fn wrong_log(&self) -> Option<&Outcome> {
        self.unexpected().next()
    }

    fn unexpected(&self) -> impl Iterator<Item = &Outcome> {
        self.observed.iter().filter(|seen| seen.unexpected).map(|seen| &seen.outcome)
    }

    /// The diff of the first mismatch, if there is one.
    pub(crate) fn diff(&self) -> Vec<DiffLine> {
        self.mismatches().next().map(|(expected, observed)| diff(expected, observed)).unwrap_or_default()
    }

    /// The summary, the rule, the baseline's reason, the diff and standard error, as plain lines.
    pub(crate) fn explanation(&self, tested: &[Rule]) -> Vec<String> {
        let mut lines = Vec::from_iter(self.summary());
        if let Some(rule) = self.broken_rule(tested) {
            lines.push(format!("Rule {rule}: {} ({})", rule.text(), rule.url()));
        }
        if let Some(reason) = &self.baseline {
            lines.push(format!("Baseline: {reason}"));
        }
        lines.extend(self.diff().iter().map(DiffLine::to_string));
        if let Some(stderr) = &self.stderr {
            lines.push("Standard error:".to_owned());
            lines.extend(stderr.lines().map(str::to_owned));
        }
        lines
    }
}

fn describe(divergence: &Divergence, outcome: Option<&Outcome>) -> String {
    let Divergence { line, found, possible, .. } = divergence;
    let found = match found {
        Some(text) => format!("Line {line} of the log is `{text}`"),
        None => {
            let how = outcome.map(|outcome| format!(" ({})", outcome.end)).unwrap_or_default();
            format!("The run ends{how} after {}", count(line.saturating_sub(1), "line"))
        }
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
    let doubt =
        divergence.doubt_about_rule().map(|doubt| format!(" From this log {doubt}.")).unwrap_or_default();
    match allowed.is_empty() {
        true => format!("{found}, which no schedule gives.{doubt}"),
        false => format!("{found}, where the rules allow only {}.{doubt}", allowed.join(" or ")),
    }
}
