//! What can be said of a run that was stopped at a limit, from the lines that it had printed.

use std::time::Duration;

use loopcheck_core::{Completeness, Divergence, Exploration, Next};

use crate::Expectation;

/// Whether `log` is wrong however it goes on, given where it leaves every whole log.
pub(super) fn has_gone_wrong(log: &[String], divergence: &Divergence) -> bool {
    let Some(found) = &divergence.found else { return false };
    let may_lead_there = |next: &Next| match next {
        // The last line may be unfinished.
        Next::Line { line, .. } => divergence.line == log.len() && line.starts_with(found),
        // The model was stopped too.
        Next::End(end) => end.is_runaway(),
    };
    !divergence.possible.iter().any(may_lead_there)
}

/// The longest that a correct runtime sleeps in all. `None` if it may never end, or that is not known.
pub(super) fn longest_sleep(all_logs: &Exploration) -> Option<Duration> {
    let always_ends = all_logs.status == Completeness::Complete
        && !all_logs.footprint.stays_open
        && all_logs.outcomes.iter().all(|permitted| !permitted.outcome.end.is_runaway());
    always_ends.then(|| Duration::from_millis(all_logs.footprint.waits_ms))
}

/// Whether `log` may yet become one that the case lists.
pub(super) fn may_become_expected(log: &[String], expectation: &Expectation) -> bool {
    let (Expectation::AnyOf(expected), Some((last, whole_lines))) = (expectation, log.split_last()) else {
        return true;
    };
    expected.iter().any(|one| {
        let continues = one.log.get(whole_lines.len()).is_some_and(|line| line.starts_with(last));
        continues && one.log.starts_with(whole_lines) || one.end.is_runaway() && log.starts_with(&one.log)
    })
}
