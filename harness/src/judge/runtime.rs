//! A runtime's verdict: every log that it prints is expected.

use std::time::{Duration, Instant};

use loopcheck_core::{
    Completeness, Divergence, End, Engine, Exploration, Judgement, ORDINARY_STALL_MS, Observation, Outcome,
    Program, RunError, RunOptions, Timing,
};
use loopcheck_reports::{CaseResult, Observed, Verdict};

use super::{
    assessment::{Assessment, unexpected},
    decision::{Decision, severity},
    files,
    stall::{self, Stall},
    stopped,
    subject::CaseOnHost,
};
use crate::{ModelError, interrupt};

/// How often one run is tried again while a stall may explain its log.
const RERUNS: u32 = 4;

/// How much of the end of standard error a result keeps.
const STDERR_LINES: usize = 30;
const STDERR_LINE_LENGTH: usize = 500;

/// How much a result keeps of a stopped run's log, beyond any line that is wrong.
const STOPPED_LINES: usize = 100;

/// The runs of one case on one engine.
struct Runs<'a> {
    subject: CaseOnHost<'a>,
    engine: &'a dyn Engine,
    attempts: u32,
    seen: Vec<(Observed, Assessment)>,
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

/// What came of one run.
enum Attempt {
    /// Its outcome is at this place among those seen.
    Ended { at: usize, timing: Timing },
    /// It was stopped, or gave no outcome, and no rerun would help.
    Decided(Decision),
}

pub(super) fn judge(
    subject: CaseOnHost<'_>,
    engine: &dyn Engine,
    result: &mut CaseResult,
) -> Result<Decision, ModelError> {
    let CaseOnHost { judge, entry, host, .. } = subject;
    let shared_files = files::share(&entry.case.program);
    let writes_files = shared_files.is_some()
        && host.is_node()
        && judge.model.first_footprint(&entry.case.program, host)?.writes_files;
    let _own_files = if writes_files {
        drop(shared_files);
        files::take(&entry.case.program)
    } else {
        None
    };

    let limits = judge.model.limits();
    if let Some(expectation) = subject.expectation
        && let Some(outcome) = stopped::expected_early(engine, &entry.case.program, expectation, limits)
    {
        result.observed.push(Observed { outcome, count: 1, ..Observed::default() });
        return Ok(Decision::PASS);
    }

    let mut runs = Runs::new(subject, engine, writes_files);
    let mut worst = Decision::PASS;
    for _ in 0..subject.judge.repeat {
        let decision = runs.run_until_settled()?;
        if severity(decision.verdict) > severity(worst.verdict) {
            worst = decision;
            result.stderr = last_lines(&runs.stderr);
            if worst.verdict == Verdict::Fail && subject.expectation.is_none() {
                result.expected.any_of = runs.ordinary_outcomes()?;
            }
        }
        if runs.is_over || interrupt::is_requested() {
            break;
        }
    }
    for (mut observed, assessment) in runs.seen {
        match assessment {
            Assessment::Settled(decision) => observed.unexpected = decision.verdict == Verdict::Fail,
            Assessment::Stalled { stall_ms, .. } => observed.stall_ms = Some(stall_ms),
            Assessment::Unexplained(_) => observed.unexpected = worst.verdict == Verdict::Fail,
            Assessment::Forbidden(divergence) => {
                observed.unexpected = true;
                result.divergence.get_or_insert(divergence);
            }
        }
        result.observed.push(observed);
    }
    Ok(worst)
}

impl<'a> Runs<'a> {
    fn new(subject: CaseOnHost<'a>, engine: &'a dyn Engine, writes_files: bool) -> Self {
        Self {
            subject,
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

    /// Runs the case, and again for as long as a stall may explain its log.
    fn run_until_settled(&mut self) -> Result<Decision, ModelError> {
        // Why a run that passes would not settle the matter.
        let mut doubt = None;
        let mut decision = Decision::PASS;
        let mut was_always_unexplained = true;
        // The run whose stall was not measured.
        let mut unmeasured_at = None;
        let (limits, mut spent) = (self.subject.judge.model.limits(), Duration::ZERO);
        for runs in 0..=RERUNS {
            // One more run as long as the others would pass the timeout.
            let is_out_of_time = runs > 0 && spent + spent / runs > limits.timeout;
            if is_out_of_time && unmeasured_at != Some(runs - 1) {
                let reason =
                    "a stall may explain the log, and there is no time to rerun it (raise --timeout)";
                return Ok(Decision::new(Verdict::Inconclusive, reason));
            }
            let (at, timing) = match self.run_once()? {
                Attempt::Ended { at, timing } => (at, timing),
                Attempt::Decided(decision) => return Ok(decision),
            };
            spent += timing.elapsed;
            let (observed, assessment) = self.seen[at].clone();
            // Where the model could load the module, the fault is the runtime's.
            if !matches!(assessment, Assessment::Forbidden(_))
                && let Some(error) = self.subject.missing_module(observed.error.as_deref())
            {
                self.is_over = true;
                return Ok(error);
            }
            match assessment {
                // Only further runs can show that a stall which was not measured is the runtime's own.
                Assessment::Settled(settled)
                    if settled.verdict == Verdict::Pass && unmeasured_at.is_some() => {}
                Assessment::Settled(settled) if settled.verdict == Verdict::Pass => {
                    return Ok(doubt.unwrap_or(settled));
                }
                Assessment::Settled(settled) => return Ok(self.with_crash(settled, at)),
                Assessment::Forbidden(_) => {
                    return Ok(self.with_crash(Decision::new(Verdict::Fail, CaseResult::FORBIDDEN), at));
                }
                Assessment::Stalled { stall_ms, may_need_less } => {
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
                            self.has_unmeasured_stall = true;
                            unmeasured_at = Some(runs);
                            format!("{reason}, but that happened only once")
                        }
                        Stall::Unmeasured(reason) | Stall::Impossible(reason) => {
                            self.seen[at].0.unexpected = true;
                            return Ok(self.with_crash(Decision::new(Verdict::Fail, reason), at));
                        }
                    };
                    decision = Decision::new(Verdict::Inconclusive, reason);
                }
                Assessment::Unexplained(reason) => {
                    let unsure = format!("one log was unexpected, and a stall may explain it: {reason}");
                    doubt = Some(Decision::new(Verdict::Inconclusive, unsure));
                    if was_always_unexplained {
                        decision = self.with_crash(unexpected(&reason), at);
                    }
                }
            }
        }
        Ok(decision)
    }

    fn run_once(&mut self) -> Result<Attempt, ModelError> {
        if self.writes_files {
            let start = Instant::now();
            self.permitted_before = Some(self.subject.all_logs()?);
            self.model_time = self.model_time.max(start.elapsed());
        }
        let limits = self.subject.judge.model.limits();
        let run = self
            .engine
            .observe(&self.subject.entry.case.program, &RunOptions { attempt: self.attempts, limits });
        self.attempts += 1;
        let expected_limit = self.subject.expectation.and_then(|one| stopped::as_expected(&run, one, limits));
        self.is_over |= expected_limit.is_some();
        let Observation { result, error, stderr, timing } = run;
        self.stderr = stderr;
        let outcome = match (expected_limit, result) {
            (None, Ok(outcome)) if outcome.end.is_runaway() => {
                let limit = stopped::reason(outcome.end, limits);
                return self.judge_stopped(&limit, outcome, timing).map(Attempt::Decided);
            }
            (Some(outcome), _) | (None, Ok(outcome)) => outcome,
            (None, Err(error)) => return self.without_outcome(error, timing).map(Attempt::Decided),
        };
        let at = self.record(outcome, error)?;
        self.allow_for_unexplored_stall(at, &timing);
        Ok(Attempt::Ended { at, timing })
    }

    /// A log is not held against a run that may have stalled for longer than the model looked.
    fn allow_for_unexplored_stall(&mut self, at: usize, timing: &Timing) {
        if let Assessment::Forbidden(Divergence { unexplored_stall_ms: Some(stall_ms), .. }) = self.seen[at].1
            && stall::assess(stall_ms, timing, self.model_time, || self.time_empty_run()) == Stall::Possible
        {
            self.seen[at].1 = Assessment::Stalled { stall_ms, may_need_less: false };
        }
    }

    /// What it takes the engine to start and to exit; nothing, if it cannot do that.
    fn time_empty_run(&self) -> Timing {
        let options = RunOptions { attempt: 0, limits: self.subject.judge.model.limits() };
        let run = self.engine.observe(&Program::default(), &options);
        if run.result.is_ok() { run.timing } else { Timing::default() }
    }

    /// Puts the error that ended a failed run, if there was one, ahead of what follows from it.
    fn with_crash(&self, decision: Decision, at: usize) -> Decision {
        let Observed { outcome, error, .. } = &self.seen[at].0;
        let Some(error) = error.as_ref().filter(|_| decision.verdict == Verdict::Fail) else {
            return decision;
        };
        let crash = format!("the run crashed ({}): {error}", outcome.end);
        match decision.reason.filter(|reason| reason != CaseResult::FORBIDDEN) {
            Some(reason) => Decision::new(Verdict::Fail, format!("{crash}; {reason}")),
            None => Decision::new(Verdict::Fail, crash),
        }
    }

    fn without_outcome(&mut self, error: RunError, timing: Timing) -> Result<Decision, ModelError> {
        self.is_over = true;
        match error {
            RunError::Unsupported(reason) => Ok(Decision::new(Verdict::Unsupported, reason)),
            RunError::Failed(reason) => Ok(Decision::new(Verdict::Error, reason)),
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
    ) -> Result<Decision, ModelError> {
        self.is_over = true;
        let expectation = self.subject.expectation;
        let is_unexpected = expectation.map(|expectation| !stopped::may_become_expected(&log, expectation));
        // The model would read the files as the run has left them.
        let judgement = if log.is_empty() || self.writes_files { None } else { Some(self.ask(&log, None)?) };
        let fail =
            |what: &str| Decision::new(Verdict::Fail, format!("{what}, and then it was stopped: {limit}"));
        let mut kept_lines = STOPPED_LINES;
        let (decision, divergence) = match judgement {
            Some(Judgement::Forbidden(divergence)) if stopped::has_gone_wrong(&log, &divergence) => {
                kept_lines += divergence.line;
                (fail("it printed a forbidden log"), Some(divergence))
            }
            Some(Judgement::Unsupported { .. }) if is_unexpected == Some(true) => {
                (fail("it printed a log that is not expected"), None)
            }
            _ => (self.oversleep(timing)?.unwrap_or(Decision::new(Verdict::Inconclusive, limit)), None),
        };
        log.truncate(kept_lines);
        let outcome = Outcome { log, end };
        let observed = Observed { outcome, count: 1, stopped: true, ..Observed::default() };
        self.seen.push((
            observed,
            divergence.map_or(Assessment::Settled(decision.clone()), Assessment::Forbidden),
        ));
        Ok(decision)
    }

    /// The failure of a stopped run that had slept for far longer than the program has cause to.
    fn oversleep(&self, timing: Timing) -> Result<Option<Decision>, ModelError> {
        let margin = self.subject.judge.model.limits().timeout / 4;
        if timing.asleep < margin {
            return Ok(None);
        }
        let all_logs = self.permitted_before.clone().map_or_else(|| self.subject.all_logs(), Ok)?;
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
        Ok(Some(Decision::new(Verdict::Fail, reason)))
    }

    /// What a bare program's failure is compared with.
    fn ordinary_outcomes(&self) -> Result<Vec<Outcome>, ModelError> {
        let CaseOnHost { judge, entry, host, .. } = self.subject;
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
                && matches!(&self.seen[at].1, Assessment::Settled(Decision { verdict: Verdict::Pass, .. }))
            {
                self.seen[at].1 = self.assess(&outcome)?;
            }
            return Ok(at);
        }
        let assessment = self.assess(&outcome)?;
        self.seen.push((Observed { outcome, count: 1, error, ..Observed::default() }, assessment));
        Ok(self.seen.len() - 1)
    }

    fn assess(&mut self, outcome: &Outcome) -> Result<Assessment, ModelError> {
        let expectation = self.subject.expectation;
        let standard = self.subject.entry.case.web_standard.as_ref();
        if expectation.is_some_and(|expectation| expectation.accepts(outcome))
            || standard.is_some_and(|standard| standard.accepts(outcome))
        {
            return Ok(Assessment::Settled(Decision::PASS));
        }
        if let Some(permitted) = &self.permitted_before {
            if let Some(judgement) = files::look_up(outcome, permitted) {
                return Ok(Assessment::of(judgement, expectation, outcome));
            }
            // Only for files that are as good as unchanged can the model still say which rule was broken.
            if self.subject.all_logs()?.outcomes != permitted.outcomes {
                let reason = "the rules forbid this log, for the files as they were before the run";
                return Ok(Assessment::Settled(Decision::new(Verdict::Fail, reason)));
            }
        }
        let judgement = self.ask(&outcome.log, Some(outcome.end))?;
        // A recording may have missed a log that the rules permit.
        let is_recorded = self.subject.entry.case.recorded.is_some();
        let expectation =
            expectation.filter(|_| !(is_recorded && matches!(judgement, Judgement::Permitted { .. })));
        match Assessment::of(judgement, expectation, outcome) {
            Assessment::Unexplained(reason)
                if self.timed_out.is_none() && self.is_beyond_any_stall(outcome)? =>
            {
                Ok(Assessment::Settled(unexpected(&reason)))
            }
            assessment => Ok(assessment),
        }
    }

    /// Whether no stall at all leads the model to `outcome`, so that load is no excuse for it.
    fn is_beyond_any_stall(&self, outcome: &Outcome) -> Result<bool, ModelError> {
        let all_logs = self.subject.all_logs()?;
        let may_give = |one: &Outcome| one.end.is_runaway() || one.accepts(outcome);
        Ok(all_logs.search_finished && !all_logs.outcomes.iter().any(|one| may_give(&one.outcome)))
    }

    fn ask(&mut self, log: &[String], end: Option<End>) -> Result<Judgement, ModelError> {
        let CaseOnHost { judge, entry, host, .. } = self.subject;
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
    let lines: Vec<_> =
        stderr.trim_end().lines().map(|line| format!("{line:.STDERR_LINE_LENGTH$}")).collect();
    (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n"))
}
