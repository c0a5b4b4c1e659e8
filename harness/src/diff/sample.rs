//! The runs of one program on one engine.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits, Observation, Outcome, Program, RunError, RunOptions};

use crate::interrupt;

/// Disturbed runs take these factors in turn, by which to slow the timers.
const SLOWDOWNS: [u32; 6] = [1, 1, 4, 1, 1, 20];

/// Timers are slowed only as far as a run is sure to stay within this.
const LONGEST_SLOWED_RUN: Duration = Duration::from_secs(3);

/// Each run that is stopped may cost a whole timeout, so an engine gets only this many.
pub(super) const MOST_STOPPED_RUNS: u32 = 3;

pub(crate) struct Sample<'a> {
    pub(crate) engine: &'a dyn Engine,
    program: &'a Program,
    limits: Limits,
    /// The different logs, in the order of their first runs.
    pub(crate) seen: Vec<Seen>,
    pub(crate) plain_runs: u32,
    pub(crate) disturbed_runs: u32,
    /// Why the last run gave no log. No run follows it.
    pub(crate) failure: Option<RunError>,
    pub(super) slowest_plain_run: Duration,
    quickest_plain_run: Duration,
    /// A slowed run has passed the timeout, so no further one is slowed.
    has_slowed_too_much: bool,
}

/// One log, and the runs that printed it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Seen {
    pub(crate) outcome: Outcome,
    pub(crate) count: u32,
    /// How many of those runs were disturbed.
    pub(crate) disturbed: u32,
    /// The uncaught error that ended the first of them.
    pub(crate) error: Option<String>,
    /// The limit at which they were stopped. The log is then only a start.
    pub(crate) limit: Option<String>,
    /// How long the longest of them took.
    pub(crate) longest: Duration,
}

impl<'a> Sample<'a> {
    pub(crate) fn new(engine: &'a dyn Engine, program: &'a Program, limits: Limits) -> Self {
        Self {
            engine,
            program,
            limits,
            seen: Vec::new(),
            plain_runs: 0,
            disturbed_runs: 0,
            failure: None,
            slowest_plain_run: Duration::ZERO,
            quickest_plain_run: Duration::MAX,
            has_slowed_too_much: false,
        }
    }

    /// Runs the program as it is.
    pub(crate) fn run(&mut self) {
        if self.is_over() {
            return;
        }
        let options = RunOptions { attempt: self.plain_runs, limits: self.limits };
        let observation = self.engine.observe(self.program, &options);
        self.quickest_plain_run = self.quickest_plain_run.min(observation.timing.elapsed);
        self.slowest_plain_run = self.slowest_plain_run.max(observation.timing.elapsed);
        self.record(observation, false);
    }

    /// Runs it with its timing disturbed, or as it is if the engine cannot do that.
    pub(crate) fn run_disturbed(&mut self) {
        if self.is_over() {
            return;
        }
        let options = RunOptions { attempt: self.disturbed_runs, limits: self.limits };
        let slowdown = self.slowdown();
        match self.engine.observe_disturbed(self.program, &options, slowdown) {
            // A slowed run that runs out of time says nothing about the program.
            Some(run) if slowdown > 1 && run.timing.elapsed >= self.limits.timeout => {
                self.has_slowed_too_much = true;
            }
            Some(run) => self.record(run, true),
            None => self.run(),
        }
    }

    fn slowdown(&self) -> u32 {
        if self.has_slowed_too_much {
            return 1;
        }
        let wanted = SLOWDOWNS[self.disturbed_runs as usize % SLOWDOWNS.len()];
        let room = LONGEST_SLOWED_RUN.min(self.limits.timeout / 2).div_duration_f64(self.quickest_plain_run);
        wanted.min(room as u32).max(1)
    }

    /// Whether further runs are of no use.
    pub(crate) fn is_over(&self) -> bool {
        self.failure.is_some() || self.stopped_runs() >= MOST_STOPPED_RUNS || interrupt::is_requested()
    }

    pub(super) fn stopped_runs(&self) -> u32 {
        self.seen.iter().filter(|seen| seen.limit.is_some()).map(|seen| seen.count).sum()
    }

    /// The limit at which some run was stopped.
    pub(crate) fn limit(&self) -> Option<&str> {
        self.seen.iter().find_map(|seen| seen.limit.as_deref())
    }

    fn record(&mut self, Observation { result, error, timing, .. }: Observation, is_disturbed: bool) {
        let (outcome, limit) = match result {
            Ok(outcome) if outcome.end.is_runaway() => {
                let limit =
                    format!("it was still running after {:?}; raise `--timeout`", self.limits.timeout);
                (Outcome { end: End::Hung, ..outcome }, Some(limit))
            }
            // Some engines can tell `process.exit(0)` from running out of work, and some cannot.
            Ok(Outcome { log, end: End::Exit { code: 0 } }) => (Outcome::idle(log), None),
            Ok(outcome) => (outcome, None),
            Err(RunError::Limit { reason, log }) => (Outcome { log, end: End::Hung }, Some(reason)),
            Err(failure) => {
                self.failure = Some(failure);
                return;
            }
        };
        if is_disturbed {
            self.disturbed_runs += 1;
        } else {
            self.plain_runs += 1;
        }
        let at = self.seen.iter().position(|seen| seen.outcome == outcome).unwrap_or(self.seen.len());
        if at == self.seen.len() {
            self.seen.push(Seen { outcome, error, limit, ..Seen::default() });
        }
        let seen = &mut self.seen[at];
        seen.count += 1;
        seen.disturbed += u32::from(is_disturbed);
        seen.longest = seen.longest.max(timing.elapsed);
    }
}
