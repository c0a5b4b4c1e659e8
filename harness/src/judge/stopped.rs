//! What can be said of a run that was stopped at a limit, from the lines that it had printed.

use std::time::Duration;

use loopcheck_core::{
    Completeness, Divergence, End, Engine, Exploration, Limits, Next, Observation, Outcome, Program,
    RunError, RunOptions,
};

use crate::Expectation;

/// A case that expects only to reach a limit is first given this part of the timeout.
const SHORT_RUNS_IN_A_TIMEOUT: u32 = 5;

/// The outcome of a short run, if the case expects nothing but to reach a limit, and that run did so.
pub(super) fn expected_early(
    engine: &dyn Engine,
    program: &Program,
    expectation: &Expectation,
    limits: Limits,
) -> Option<Outcome> {
    // Only a line shows that the runtime has had the time to start the program.
    let suits = |one: &Outcome| one.end.is_runaway() && !one.log.is_empty();
    if !matches!(expectation, Expectation::AnyOf(expected) if expected.iter().all(suits)) {
        return None;
    }
    let limits = Limits { timeout: limits.timeout / SHORT_RUNS_IN_A_TIMEOUT, ..limits };
    as_expected(&engine.observe(program, &RunOptions { attempt: 0, limits }), expectation, limits)
}

/// The outcome of a run, if it reached a limit in a way that the case expects.
pub(super) fn as_expected(run: &Observation, expectation: &Expectation, limits: Limits) -> Option<Outcome> {
    let outcome = match &run.result {
        Ok(outcome) if outcome.end.is_runaway() => outcome.clone(),
        // From outside a process, the pauses between endless tasks look like any other wait.
        Err(RunError::Limit { log, .. }) if run.timing.elapsed >= limits.timeout => {
            Outcome { log: log.clone(), end: End::Endless }
        }
        _ => return None,
    };
    expectation.accepts(&outcome).then_some(outcome)
}

/// Why a run that was stopped as `end` has no verdict.
pub(super) fn reason(end: End, limits: Limits) -> String {
    let doing = match end {
        End::Starved => "running microtasks",
        End::Endless => "running tasks",
        _ => "busy",
    };
    format!("after {:?} it was still {doing}; raise `--timeout`, or expect `end: {end}`", limits.timeout)
}

/// Whether `log` is wrong however it goes on, given where it leaves every whole log.
pub(super) fn has_gone_wrong(log: &[String], divergence: &Divergence) -> bool {
    let Some(found) = &divergence.found else { return false };
    // The last line may be unfinished.
    let may_lead_there = |next: &Next| matches!(next, Next::Line { line, .. } if line.starts_with(found));
    divergence.line < log.len() || !divergence.possible.iter().any(may_lead_there)
}

/// The longest that a correct runtime sleeps in all. `None` if it may never end, or that is not known.
pub(super) fn longest_sleep(all_logs: &Exploration) -> Option<Duration> {
    let always_ends = all_logs.status == Completeness::Complete && !all_logs.footprint.stays_open;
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
