//! A runtime's verdict: every log that it prints is expected.

use std::time::{Duration, Instant};

use loopcheck_core::{
    Completeness, Divergence, Engine, Judgement, Next, ORDINARY_STALL_MS, Outcome, RunError, RunOptions,
};
use loopcheck_reports::{CaseResult, Observed, Verdict};

use super::{Hearing, Ruling, gravity};
use crate::{Expectation, ModelError, interrupt};

/// How often one run is tried again while a stall may explain its log.
const RERUNS: u32 = 4;

/// What one outcome means.
#[derive(Debug, Clone)]
enum Finding {
    /// Rerunning would not change this.
    Settled(Ruling),
    Forbidden(Divergence),
    /// Permitted, but only on a machine this late.
    Stalled(u32),
    /// Unexpected, and the model hit a bound, so a stall may or may not explain it.
    Unexplained(String),
}

/// The runs of one case on one engine.
struct Runs<'a> {
    hearing: Hearing<'a>,
    engine: &'a dyn Engine,
    attempts: u32,
    seen: Vec<(Observed, Finding)>,
    /// The model's answer when it ran out of time, which each further log would cost again.
    timed_out: Option<Judgement>,
}

pub(super) fn judge(
    hearing: Hearing<'_>,
    engine: &dyn Engine,
    result: &mut CaseResult,
) -> Result<Ruling, ModelError> {
    let mut runs = Runs { hearing, engine, attempts: 0, seen: Vec::new(), timed_out: None };
    let mut worst = Ruling::PASS;
    for _ in 0..hearing.judge.repeat {
        let (ruling, may_repeat) = match runs.run_until_settled()? {
            Ok(ruling) => (ruling, true),
            Err(RunError::Unsupported(reason)) => (Ruling::new(Verdict::Unsupported, reason), false),
            Err(RunError::Limit { reason, .. }) => (Ruling::new(Verdict::Inconclusive, reason), false),
            Err(RunError::Failed(reason)) => (Ruling::new(Verdict::Error, reason), false),
        };
        if gravity(ruling.verdict) > gravity(worst.verdict) {
            worst = ruling;
        }
        if !may_repeat || interrupt::is_requested() {
            break;
        }
    }
    for (mut observed, finding) in runs.seen {
        match finding {
            Finding::Settled(ruling) => observed.unexpected = ruling.verdict == Verdict::Fail,
            Finding::Stalled(stall_ms) => observed.stall_ms = Some(stall_ms),
            Finding::Unexplained(_) => observed.unexpected = worst.verdict == Verdict::Fail,
            Finding::Forbidden(divergence) => {
                observed.unexpected = true;
                result.divergence.get_or_insert(divergence);
            }
        }
        result.observed.push(observed);
    }
    if worst.verdict == Verdict::Fail && hearing.expectation.is_none() {
        result.expected.any_of = ordinary_outcomes(hearing)?;
    }
    Ok(worst)
}

impl Runs<'_> {
    fn run_until_settled(&mut self) -> Result<Result<Ruling, RunError>, ModelError> {
        let mut doubt = None;
        let mut ruling = Ruling::PASS;
        let mut was_always_unexplained = true;
        let (limits, mut spent) = (self.hearing.judge.model.limits(), Duration::ZERO);
        for runs in 0..=RERUNS {
            // One more run as long as the others would pass the timeout.
            if runs > 0 && spent + spent / runs > limits.timeout {
                let reason =
                    "a stall may explain the log, and there is no time to rerun it (raise --timeout)";
                return Ok(Ok(Ruling::new(Verdict::Inconclusive, reason)));
            }
            let (options, start) = (RunOptions { attempt: self.attempts, limits }, Instant::now());
            self.attempts += 1;
            let outcome = match self.engine.run(&self.hearing.entry.case.program, &options) {
                Ok(outcome) => outcome,
                Err(error) => return Ok(Err(error)),
            };
            spent += start.elapsed();
            match self.record(outcome)? {
                Finding::Settled(settled) if settled.verdict == Verdict::Pass => {
                    return Ok(Ok(doubt.unwrap_or(settled)));
                }
                Finding::Settled(settled) => return Ok(Ok(settled)),
                Finding::Forbidden(_) => {
                    return Ok(Ok(Ruling::new(Verdict::Fail, "the rules forbid this log")));
                }
                Finding::Stalled(stall_ms) => {
                    was_always_unexplained = false;
                    let reason = format!(
                        "only a stall of {stall_ms} ms explains the log, and {RERUNS} reruns did not change that"
                    );
                    ruling = Ruling::new(Verdict::Inconclusive, reason);
                }
                Finding::Unexplained(reason) => {
                    let unsure = format!("one log was unexpected, and a stall may explain it: {reason}");
                    doubt = Some(Ruling::new(Verdict::Inconclusive, unsure));
                    if was_always_unexplained {
                        ruling = unexpected(&reason);
                    }
                }
            }
        }
        Ok(Ok(ruling))
    }

    /// Counts `outcome`, and assesses it if it is new.
    fn record(&mut self, outcome: Outcome) -> Result<Finding, ModelError> {
        if let Some((observed, finding)) = self.seen.iter_mut().find(|(seen, _)| seen.outcome == outcome) {
            observed.count += 1;
            return Ok(finding.clone());
        }
        let finding = self.assess(&outcome)?;
        self.seen.push((Observed { outcome, count: 1, ..Observed::default() }, finding.clone()));
        Ok(finding)
    }

    fn assess(&mut self, outcome: &Outcome) -> Result<Finding, ModelError> {
        let Hearing { judge, entry, host, expectation } = self.hearing;
        if expectation.is_some_and(|expectation| expectation.accepts(outcome)) {
            return Ok(Finding::Settled(Ruling::PASS));
        }
        let start = Instant::now();
        let ask = || judge.model.allows(&entry.case.program, host, &outcome.log, Some(outcome.end));
        let judgement = self.timed_out.clone().map_or_else(ask, Ok)?;
        if matches!(judgement, Judgement::Inconclusive { .. })
            && start.elapsed() >= judge.model.limits().timeout
        {
            self.timed_out = Some(judgement.clone());
        }
        Ok(weigh(judgement, expectation, outcome))
    }
}

/// What the model's `judgement` makes of an outcome that no expectation accepts.
fn weigh(judgement: Judgement, expectation: Option<&Expectation>, outcome: &Outcome) -> Finding {
    let settled = |verdict, reason: String| Finding::Settled(Ruling::new(verdict, reason));
    let stopped = || {
        let reason = format!("the run was stopped as {}, and its log depends on when", outcome.end);
        settled(Verdict::Inconclusive, reason)
    };
    match (judgement, expectation) {
        (Judgement::Permitted { stall_ms, .. }, _) if stall_ms > ORDINARY_STALL_MS => {
            Finding::Stalled(stall_ms)
        }
        (Judgement::Permitted { .. }, None) if outcome.end.is_runaway() => {
            Finding::Settled(Ruling::unexpected_runaway(outcome.end))
        }
        (Judgement::Permitted { .. }, None) => Finding::Settled(Ruling::PASS),
        (Judgement::Permitted { .. }, Some(expectation)) if !expectation.has_end(outcome.end) => settled(
            Verdict::Fail,
            format!("the rules permit this run, but the case does not expect its end: {}", outcome.end),
        ),
        (Judgement::Permitted { .. }, Some(expectation)) => {
            let broken =
                expectation.broken_order(outcome).map(|broken| format!(" ({broken})")).unwrap_or_default();
            settled(
                Verdict::Fail,
                format!("the rules permit this log, so the expectation is too narrow{broken}"),
            )
        }
        (_, Some(Expectation::AnyOf(expected)))
            if expected.iter().any(|one| differ_by_when_stopped(one, outcome)) =>
        {
            stopped()
        }
        (Judgement::Forbidden(divergence), _) if diverges_by_when_stopped(&divergence, outcome) => stopped(),
        (Judgement::Forbidden(divergence), _) => Finding::Forbidden(divergence),
        (Judgement::Unsupported { reason }, None) => {
            settled(Verdict::Unsupported, format!("the model: {reason}"))
        }
        (Judgement::Unsupported { reason }, Some(_)) => Finding::Settled(unexpected(&reason)),
        (Judgement::Inconclusive { reason }, Some(_)) if !outcome.end.is_runaway() => {
            Finding::Unexplained(reason)
        }
        (Judgement::Inconclusive { reason }, _) => settled(Verdict::Inconclusive, reason),
    }
}

fn unexpected(why_the_model_is_silent: &str) -> Ruling {
    Ruling::new(
        Verdict::Fail,
        format!("the log is not expected, and the model cannot judge it: {why_the_model_is_silent}"),
    )
}

/// Two runaways, one of which only printed for longer.
fn differ_by_when_stopped(expected: &Outcome, observed: &Outcome) -> bool {
    let is_prefix = expected.log.starts_with(&observed.log) || observed.log.starts_with(&expected.log);
    observed.end.is_runaway() && expected.end == observed.end && is_prefix
}

/// The runtime was stopped with lines still to come, or went on past where the model stopped.
pub(crate) fn diverges_by_when_stopped(divergence: &Divergence, observed: &Outcome) -> bool {
    let explains = |next: &Next| match next {
        Next::Line { .. } => divergence.found.is_none(),
        Next::End(end) => divergence.found.is_some() && *end == observed.end,
    };
    observed.end.is_runaway() && divergence.possible.iter().any(explains)
}

/// What a bare program's failure is compared with.
fn ordinary_outcomes(Hearing { judge, entry, host, .. }: Hearing<'_>) -> Result<Vec<Outcome>, ModelError> {
    let exploration = judge.model.ordinary_logs(&entry.case.program, host, judge.threads)?;
    let outcomes = exploration.outcomes.into_iter().map(|permitted| permitted.outcome);
    Ok(if exploration.status == Completeness::Complete { outcomes.collect() } else { Vec::new() })
}
