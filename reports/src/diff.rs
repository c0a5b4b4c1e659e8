//! How a log differs from the nearest expected one.

use std::{
    cmp::Reverse,
    fmt,
    time::{Duration, Instant},
};

use loopcheck_core::Outcome;
use serde::Serialize;
use similar::{Algorithm, ChangeTag, DiffOp, DiffTag};

use crate::visible;

/// Equal lines shown on each side of a change.
const CONTEXT: usize = 4;

/// After this long, a search settles for a coarser diff.
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// One line of a diff. It displays with its sign, and is then safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DiffLine {
    /// In both logs.
    Same(String),
    /// Only in the expected log: `-`.
    Expected(String),
    /// Only in the observed log: `+`.
    Observed(String),
    /// This many equal lines are left out.
    Skipped(usize),
}

impl fmt::Display for DiffLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DiffLine::Same(line) => write!(f, "  {}", visible(line)),
            DiffLine::Expected(line) => write!(f, "- {}", visible(line)),
            DiffLine::Observed(line) => write!(f, "+ {}", visible(line)),
            DiffLine::Skipped(count) => write!(f, "  … {count} equal lines"),
        }
    }
}

/// The candidate that the fewest edits turn into `observed`; of equals, the one that agrees longest.
pub fn nearest<'a>(
    observed: &Outcome,
    candidates: impl IntoIterator<Item = &'a Outcome>,
) -> Option<&'a Outcome> {
    let deadline = Instant::now() + TIME_LIMIT;
    candidates.into_iter().min_by_key(|candidate| {
        let edits: usize = operations(candidate, observed, deadline)
            .iter()
            .filter(|op| op.tag() != DiffTag::Equal)
            .map(|op| op.old_range().len() + op.new_range().len())
            .sum();
        let agreed = shared_lines(candidate, observed);
        (edits + usize::from(!candidate.end.accepts(observed.end)), Reverse(agreed))
    })
}

/// How many lines two logs have in common at their start.
pub fn shared_lines(a: &Outcome, b: &Outcome) -> usize {
    a.log.iter().zip(&b.log).take_while(|(a, b)| a == b).count()
}

/// The first of the candidates that agree with `wrong` for longest, without being it.
pub fn longest_agreeing<'a>(
    wrong: &Outcome,
    candidates: impl IntoIterator<Item = &'a Outcome>,
) -> Option<&'a Outcome> {
    let others = candidates.into_iter().filter(|candidate| !candidate.accepts(wrong));
    others.min_by_key(|candidate| Reverse(shared_lines(candidate, wrong)))
}

/// The changes from `expected` to `observed`. Ends that differ are a last pair of lines.
pub fn diff(expected: &Outcome, observed: &Outcome) -> Vec<DiffLine> {
    let operations = operations(expected, observed, Instant::now() + TIME_LIMIT);
    let mut lines = Vec::new();
    for op in &operations {
        let start = lines.len();
        lines.extend(op.iter_changes(&expected.log, &observed.log).map(|change| match change.tag() {
            ChangeTag::Equal => DiffLine::Same(change.value()),
            ChangeTag::Delete => DiffLine::Expected(change.value()),
            ChangeTag::Insert => DiffLine::Observed(change.value()),
        }));
        let length = lines.len() - start;
        if op.tag() == DiffTag::Equal && length > 2 * CONTEXT + 2 {
            lines.splice(start + CONTEXT..lines.len() - CONTEXT, [DiffLine::Skipped(length - 2 * CONTEXT)]);
        }
    }
    if !expected.end.accepts(observed.end) {
        lines.push(DiffLine::Expected(format!("[end: {}]", expected.end)));
        lines.push(DiffLine::Observed(format!("[end: {}]", observed.end)));
    }
    lines
}

fn operations(expected: &Outcome, observed: &Outcome, deadline: Instant) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(Algorithm::Myers, &expected.log, &observed.log, Some(deadline))
}
