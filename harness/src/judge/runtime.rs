//! A runtime's verdict: every log that it prints is expected.

use std::time::{Duration, Instant};

use loopcheck_core::{
    Completeness, Divergence, End, Engine, Exploration, Judgement, ORDINARY_STALL_MS, Observation, Outcome,
    Program, RunError, RunOptions, Timing,
};
use loopcheck_reports::{CaseResult, Observed, Verdict};

use super::{
    Hearing, Ruling, files, gravity,
    stall::{self, Stall},
    stopped,
};
use crate::{Expectation, ModelError, interrupt};

/// How often one run is tried again while a stall may explain its log.
const RERUNS: u32 = 4;

/// How much of the end of standard error a result keeps.
const STDERR_LINES: usize = 30;

/// How much a result keeps of a stopped run's log, beyond any line that is wrong.
const STOPPED_LINES: usize = 100;

/// What one outcome means.
#[derive(Debug, Clone)]
enum Finding {
    /// Rerunning would not change this.
    Settled(Ruling),
    Forbidden(Divergence),
    /// Permitted, but only on a machine this late, unless a lesser stall was missed.
    Stalled {
        stall_ms: u32,
        may_need_less: bool,
    },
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
    /// The longest that the model has taken over an answer.
    model_time: Duration,
    /// Whether a log has needed a stall that was not measured. A second such log fails.
    has_unmeasured_stall: bool,
    /// Set when further runs would only end as the last did, or cost another timeout.
    is_over: bool,
    /// For a bare program that writes files: what the model permitted just before the last run.
    permitted_before: Option<Exploration>,
    writes_files: bool,
    /// Standard error of the last run.
    stderr: String,
}

pub(super) fn judge(
    hearing: Hearing<'_>,
    engine: &dyn Engine,
    result: &mut CaseResult,
) -> Result<Ruling, ModelError> {
    let Hearing { judge, entry, host, .. } = hearing;
    let mut shared_files = files::share(&entry.case.program);
    let writes_files = shared_files.is_some()
        && host.is_node()
        && judge.model.first_footprint(&entry.case.program, host)?.writes_files;
    let _own_files = writes_files.then(|| {
        drop(shared_files.take());
        files::take(&entry.case.program)
    });

    let limits = judge.model.limits();
    if let Some(expectation) = hearing.expectation
        && let Some(outcome) = stopped::expected_early(engine, &entry.case.program, expectation, limits)
    {
        result.observed.push(Observed { outcome, count: 1, ..Observed::default() });
        return Ok(Ruling::PASS);
    }

    let mut runs = Runs::new(hearing, engine, writes_files);
    let mut worst = Ruling::PASS;
    for _ in 0..hearing.judge.repeat {
        let ruling = runs.run_until_settled()?;
        if gravity(ruling.verdict) > gravity(worst.verdict) {
            worst = ruling;
            result.stderr = last_lines(&runs.stderr);
            if worst.verdict == Verdict::Fail && hearing.expectation.is_none() {
                result.expected.any_of = runs.ordinary_outcomes()?;
            }
        }
        if runs.is_over || interrupt::is_requested() {
            break;
        }
    }
    for (mut observed, finding) in runs.seen {
        match finding {
            Finding::Settled(ruling) => observed.unexpected = ruling.verdict == Verdict::Fail,
            Finding::Stalled { stall_ms, .. } => observed.stall_ms = Some(stall_ms),
            Finding::Unexplained(_) => observed.unexpected = worst.verdict == Verdict::Fail,
            Finding::Forbidden(divergence) => {
                observed.unexpected = true;
                result.divergence.get_or_insert(divergence);
            }
        }
        result.observed.push(observed);
    }
    Ok(worst)
}

impl<'a> Runs<'a> {
    fn new(hearing: Hearing<'a>, engine: &'a dyn Engine, writes_files: bool) -> Self {
        Self {
            hearing,
            engine,
            attempts: 0,
            seen: Vec::new(),
            timed_out: None,
            model_time: Duration::ZERO,
            has_unmeasured_stall: false,
            is_over: false,
            permitted_before: None,
            writes_files,
            stderr: String::new(),
        }
    }

    fn run_until_settled(&mut self) -> Result<Ruling, ModelError> {
        // Why a run that passes would not settle the matter.
        let mut doubt = None;
        let mut ruling = Ruling::PASS;
        let mut was_always_unexplained = true;
        // The run whose stall was not measured.
        let mut unmeasured_at = None;
        let (limits, mut spent) = (self.hearing.judge.model.limits(), Duration::ZERO);
        for runs in 0..=RERUNS {
            // One more run as long as the others would pass the timeout.
            let is_out_of_time = runs > 0 && spent + spent / runs > limits.timeout;
            if is_out_of_time && unmeasured_at != Some(runs - 1) {
                let reason =
                    "a stall may explain the log, and there is no time to rerun it (raise --timeout)";
                return Ok(Ruling::new(Verdict::Inconclusive, reason));
            }
            if self.writes_files {
                let start = Instant::now();
                self.permitted_before = Some(self.hearing.all_logs()?);
                self.model_time = self.model_time.max(start.elapsed());
            }
            let run = self
                .engine
                .observe(&self.hearing.entry.case.program, &RunOptions { attempt: self.attempts, limits });
            self.attempts += 1;
            let expected_limit =
                self.hearing.expectation.and_then(|one| stopped::as_expected(&run, one, limits));
            self.is_over |= expected_limit.is_some();
            let Observation { result, error, stderr, timing } = run;
            self.stderr = stderr;
            spent += timing.elapsed;
            let outcome = match (expected_limit, result) {
                (None, Ok(outcome)) if outcome.end.is_runaway() => {
                    return self.judge_stopped(&stopped::reason(outcome.end, limits), outcome, timing);
                }
                (Some(outcome), _) | (None, Ok(outcome)) => outcome,
                (None, Err(error)) => return self.without_outcome(error, timing),
            };
            let at = self.record(outcome, error)?;
            self.allow_for_unexplored_stall(at, &timing);
            let (observed, finding) = self.seen[at].clone();
            // Where the model could load the module, the fault is the runtime's.
            if !matches!(finding, Finding::Forbidden(_))
                && let Some(error) = self.hearing.missing_module(observed.error.as_deref())
            {
                self.is_over = true;
                return Ok(error);
            }
            match finding {
                // Only further runs can show that a stall which was not measured is the runtime's own.
                Finding::Settled(settled) if settled.verdict == Verdict::Pass && unmeasured_at.is_some() => {}
                Finding::Settled(settled) if settled.verdict == Verdict::Pass => {
                    return Ok(doubt.unwrap_or(settled));
                }
                Finding::Settled(settled) => return Ok(self.with_crash(settled, at)),
                Finding::Forbidden(_) => {
                    return Ok(self.with_crash(Ruling::new(Verdict::Fail, CaseResult::FORBIDDEN), at));
                }
                Finding::Stalled { stall_ms, may_need_less } => {
                    was_always_unexplained = false;
                    let stall = if may_need_less {
                        Stall::Possible
                    } else {
                        stall::assess(stall_ms, &timing, self.model_time, || self.time_empty_run())
                    };
                    let reason = match stall {
                        Stall::Possible => format!(
                            "only a stall of {stall_ms} ms explains the log, and {RERUNS} reruns did not change that"
                        ),
                        Stall::Unmeasured(reason) if !self.has_unmeasured_stall => {
                            (self.has_unmeasured_stall, unmeasured_at) = (true, Some(runs));
                            format!("{reason}, but that happened only once")
                        }
                        Stall::Unmeasured(reason) | Stall::Impossible(reason) => {
                            self.seen[at].0.unexpected = true;
                            return Ok(self.with_crash(Ruling::new(Verdict::Fail, reason), at));
                        }
                    };
                    ruling = Ruling::new(Verdict::Inconclusive, reason);
                }
                Finding::Unexplained(reason) => {
                    let unsure = format!("one log was unexpected, and a stall may explain it: {reason}");
                    doubt = Some(Ruling::new(Verdict::Inconclusive, unsure));
                    if was_always_unexplained {
                        ruling = self.with_crash(unexpected(&reason), at);
                    }
                }
            }
        }
        Ok(ruling)
    }

    /// A log is not held against a run that may have stalled for longer than the model looked.
    fn allow_for_unexplored_stall(&mut self, at: usize, timing: &Timing) {
        if let Finding::Forbidden(Divergence { unexplored_stall_ms: Some(stall_ms), .. }) = self.seen[at].1
            && stall::assess(stall_ms, timing, self.model_time, || self.time_empty_run()) == Stall::Possible
        {
            self.seen[at].1 = Finding::Stalled { stall_ms, may_need_less: false };
        }
    }

    /// What it takes the engine to start and to exit; nothing, if it cannot do that.
    fn time_empty_run(&self) -> Timing {
        let options = RunOptions { attempt: 0, limits: self.hearing.judge.model.limits() };
        let run = self.engine.observe(&Program::default(), &options);
        if run.result.is_ok() { run.timing } else { Timing::default() }
    }

    /// Puts the error that ended a failed run, if there was one, ahead of what follows from it.
    fn with_crash(&self, ruling: Ruling, at: usize) -> Ruling {
        let Observed { outcome, error, .. } = &self.seen[at].0;
        let Some(error) = error.as_ref().filter(|_| ruling.verdict == Verdict::Fail) else { return ruling };
        let crash = format!("the run crashed ({}): {error}", outcome.end);
        match ruling.reason.filter(|reason| reason != CaseResult::FORBIDDEN) {
            Some(reason) => Ruling::new(Verdict::Fail, format!("{crash}; {reason}")),
            None => Ruling::new(Verdict::Fail, crash),
        }
    }

    fn without_outcome(&mut self, error: RunError, timing: Timing) -> Result<Ruling, ModelError> {
        self.is_over = true;
        match error {
            RunError::Unsupported(reason) => Ok(Ruling::new(Verdict::Unsupported, reason)),
            RunError::Failed(reason) => Ok(Ruling::new(Verdict::Error, reason)),
            RunError::Limit { reason, log } => {
                self.judge_stopped(&reason, Outcome { log, end: End::Hung }, timing)
            }
        }
    }

    /// Judges a run that was stopped at a `limit`, having printed `log`.
    fn judge_stopped(
        &mut self,
        limit: &str,
        Outcome { mut log, end }: Outcome,
        timing: Timing,
    ) -> Result<Ruling, ModelError> {
        self.is_over = true;
        let expectation = self.hearing.expectation;
        let is_unexpected = expectation.map(|expectation| !stopped::may_become_expected(&log, expectation));
        // The model would read the files as the run has left them.
        let judgement = if log.is_empty() || self.writes_files { None } else { Some(self.ask(&log, None)?) };
        let fail =
            |what: &str| Ruling::new(Verdict::Fail, format!("{what}, and then it was stopped: {limit}"));
        let mut kept_lines = STOPPED_LINES;
        let (ruling, divergence) = match judgement {
            Some(Judgement::Forbidden(divergence)) if stopped::has_gone_wrong(&log, &divergence) => {
                kept_lines += divergence.line;
                (fail("it printed a forbidden log"), Some(divergence))
            }
            Some(Judgement::Unsupported { .. }) if is_unexpected == Some(true) => {
                (fail("it printed a log that is not expected"), None)
            }
            _ => (self.oversleep(timing)?.unwrap_or(Ruling::new(Verdict::Inconclusive, limit)), None),
        };
        log.truncate(kept_lines);
        let outcome = Outcome { log, end };
        let observed = Observed { outcome, count: 1, stopped: true, ..Observed::default() };
        self.seen.push((observed, divergence.map_or(Finding::Settled(ruling.clone()), Finding::Forbidden)));
        Ok(ruling)
    }

    /// The failure of a stopped run that had slept for far longer than the program has cause to.
    fn oversleep(&self, timing: Timing) -> Result<Option<Ruling>, ModelError> {
        let margin = self.hearing.judge.model.limits().timeout / 4;
        if timing.asleep < margin {
            return Ok(None);
        }
        let all_logs = self.permitted_before.clone().map_or_else(|| self.hearing.all_logs(), Ok)?;
        let Some(longest) = stopped::longest_sleep(&all_logs) else { return Ok(None) };
        let excess = timing.asleep.saturating_sub(longest + margin);
        // A wrapper may sleep while it starts the runtime.
        if excess.is_zero() || excess <= self.time_empty_run().elapsed {
            return Ok(None);
        }
        let reason = format!(
            "it did not exit: it slept until the timeout, though the program waits for only {} ms",
            longest.as_millis()
        );
        Ok(Some(Ruling::new(Verdict::Fail, reason)))
    }

    /// What a bare program's failure is compared with.
    fn ordinary_outcomes(&self) -> Result<Vec<Outcome>, ModelError> {
        let Hearing { judge, entry, host, .. } = self.hearing;
        let exploration = match &self.permitted_before {
            Some(exploration) => exploration.clone(),
            None => judge.model.ordinary_logs(&entry.case.program, host, judge.threads)?,
        };
        let ordinary = exploration.outcomes.into_iter().filter(|one| one.stall_ms <= ORDINARY_STALL_MS);
        let is_whole = exploration.status == Completeness::Complete;
        Ok(if is_whole { ordinary.map(|permitted| permitted.outcome).collect() } else { Vec::new() })
    }

    /// Counts `outcome`, and assesses it if it is new. Gives its place among those seen.
    fn record(&mut self, outcome: Outcome, error: Option<String>) -> Result<usize, ModelError> {
        if let Some(at) = self.seen.iter().position(|(seen, _)| seen.outcome == outcome) {
            self.seen[at].0.count += 1;
            // What was right for the files as they were may be wrong now.
            if self.writes_files
                && matches!(&self.seen[at].1, Finding::Settled(Ruling { verdict: Verdict::Pass, .. }))
            {
                self.seen[at].1 = self.assess(&outcome)?;
            }
            return Ok(at);
        }
        let finding = self.assess(&outcome)?;
        self.seen.push((Observed { outcome, count: 1, error, ..Observed::default() }, finding));
        Ok(self.seen.len() - 1)
    }

    fn assess(&mut self, outcome: &Outcome) -> Result<Finding, ModelError> {
        let expectation = self.hearing.expectation;
        let standard = self.hearing.entry.case.web_standard.as_ref();
        if expectation.is_some_and(|expectation| expectation.accepts(outcome))
            || standard.is_some_and(|standard| standard.accepts(outcome))
        {
            return Ok(Finding::Settled(Ruling::PASS));
        }
        if let Some(permitted) = &self.permitted_before {
            if let Some(judgement) = files::look_up(outcome, permitted) {
                return Ok(weigh(judgement, expectation, outcome));
            }
            // Only for files that are as good as unchanged can the model still say which rule was broken.
            if self.hearing.all_logs()?.outcomes != permitted.outcomes {
                let reason = "the rules forbid this log, for the files as they were before the run";
                return Ok(Finding::Settled(Ruling::new(Verdict::Fail, reason)));
            }
        }
        match weigh(self.ask(&outcome.log, Some(outcome.end))?, expectation, outcome) {
            Finding::Unexplained(reason)
                if self.timed_out.is_none() && self.is_beyond_any_stall(outcome)? =>
            {
                Ok(Finding::Settled(unexpected(&reason)))
            }
            finding => Ok(finding),
        }
    }

    /// Whether no stall at all leads the model to `outcome`, so that load is no excuse for it.
    fn is_beyond_any_stall(&self, outcome: &Outcome) -> Result<bool, ModelError> {
        let all_logs = self.hearing.all_logs()?;
        let may_give = |one: &Outcome| one.end.is_runaway() || one.accepts(outcome);
        Ok(all_logs.search_finished && !all_logs.outcomes.iter().any(|one| may_give(&one.outcome)))
    }

    fn ask(&mut self, log: &[String], end: Option<End>) -> Result<Judgement, ModelError> {
        let Hearing { judge, entry, host, .. } = self.hearing;
        if let Some(judgement) = &self.timed_out {
            return Ok(judgement.clone());
        }
        let start = Instant::now();
        let judgement = judge.model.allows(&entry.case.program, host, log, end)?;
        self.model_time = self.model_time.max(start.elapsed());
        if matches!(judgement, Judgement::Inconclusive { .. })
            && start.elapsed() >= judge.model.limits().timeout
        {
            self.timed_out = Some(judgement.clone());
        }
        Ok(judgement)
    }
}

/// The end of `stderr`, if it says anything.
fn last_lines(stderr: &str) -> Option<String> {
    let lines: Vec<_> = stderr.trim_end().lines().map(|line| format!("{line:.500}")).collect();
    (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n"))
}

/// What the model's `judgement` makes of an outcome that no expectation accepts.
fn weigh(judgement: Judgement, expectation: Option<&Expectation>, outcome: &Outcome) -> Finding {
    let settled = |verdict, reason: String| Finding::Settled(Ruling::new(verdict, reason));
    match (judgement, expectation) {
        (Judgement::Permitted { stall_ms, may_need_less, .. }, _) if stall_ms > ORDINARY_STALL_MS => {
            Finding::Stalled { stall_ms, may_need_less }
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
        (Judgement::Forbidden(divergence), _) => Finding::Forbidden(divergence),
        (Judgement::Unsupported { reason }, None) => {
            settled(Verdict::Unsupported, format!("the model: {reason}"))
        }
        (Judgement::Unsupported { reason }, Some(_)) => Finding::Settled(unexpected(&reason)),
        (Judgement::Inconclusive { reason }, Some(_)) => Finding::Unexplained(reason),
        (Judgement::Inconclusive { reason }, _) => settled(Verdict::Inconclusive, reason),
    }
}

fn unexpected(why_the_model_is_silent: &str) -> Ruling {
    Ruling::new(
        Verdict::Fail,
        format!("the log is not expected, and the model cannot judge it: {why_the_model_is_silent}"),
    )
}
