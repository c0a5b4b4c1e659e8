//! Records the right order beside each failure of a runtime, since a report is rendered without the model.

use loopcheck_core::Outcome;
use loopcheck_reports::{CaseResult, Walkthrough, longest_agreeing, shared_lines};
use rayon::prelude::*;

use crate::{ModelPool, interrupt, job::Job};

/// `jobs` are those of the results. A failure that the model cannot trace is left without steps.
pub(super) fn record(model: &ModelPool, jobs: &[Job<'_>], results: &mut [CaseResult]) {
    jobs.par_iter().zip(results).for_each(|(job, result)| {
        if job.member.runtime.is_some() && result.verdict.is_deviation() && !interrupt::is_requested() {
            result.walkthrough = walkthrough(model, job, result);
        }
    });
}

fn walkthrough(model: &ModelPool, job: &Job<'_>, result: &CaseResult) -> Option<Walkthrough> {
    let wrong = result.wrong_log()?;
    let trace = |right: &Outcome| {
        model.trace(&job.entry.case.program, job.host, &right.log, Some(right.end)).ok().flatten()
    };
    let permitted_lines = result.divergence.as_ref().map_or(0, |found| found.line.saturating_sub(1));
    let expected = longest_agreeing(wrong, &result.expected.any_of);
    let trace = match expected.filter(|right| shared_lines(right, wrong) >= permitted_lines) {
        Some(right) => trace(right)?,
        // The case lists no logs, or the engine's log starts as only a stall permits.
        None => trace(longest_agreeing(wrong, &every_log(model, job))?)?,
    };
    Some(Walkthrough::new(trace, wrong))
}

fn every_log(model: &ModelPool, job: &Job<'_>) -> Vec<Outcome> {
    let found = model.all_logs(&job.entry.case.program, job.host, 1).map(|found| found.outcomes);
    found.unwrap_or_default().into_iter().map(|permitted| permitted.outcome).collect()
}
