//! What a real runtime offers to the harness.

use std::time::{Duration, Instant};

use crate::{Host, Limits, Outcome, Program};

/// Something that runs a program once and reports what happened.
///
/// The harness calls [`run`](Engine::run) from several threads at once.
pub trait Engine: Send + Sync {
    /// Who this is.
    fn info(&self) -> &EngineInfo;

    /// Runs `program` in a fresh environment.
    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError>;

    /// As [`run`](Engine::run), with all else that can be seen of the run. The default only times it.
    fn observe(&self, program: &Program, options: &RunOptions) -> Observation {
        let start = Instant::now();
        let mut observation = Observation::from(self.run(program, options));
        observation.timing.elapsed = start.elapsed();
        observation
    }

    /// As [`observe`](Engine::observe), but held up at random, as on a busy machine, so that races go
    /// other ways. An engine that can also makes timers and clocks `slowdown` times slower, which is how
    /// a faster machine sees them. The default is `None`: the engine cannot disturb its timing.
    fn observe_disturbed(&self, _: &Program, _: &RunOptions, _slowdown: u32) -> Option<Observation> {
        None
    }
}

/// An engine's identity.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineInfo {
    /// The name that `--engine` and baselines use, such as `node`.
    pub id: String,
    /// The engine's own version, such as `24.16.0`.
    pub version: String,
    /// The rules that it is judged by.
    pub host: Host,
}

/// The settings of one run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// Counts the runs of this program from 0. An engine may vary how it starts, to show more logs.
    pub attempt: u32,
    /// When to give up.
    pub limits: Limits,
}

/// One run, as seen from outside.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Observation {
    /// What [`Engine::run`] gives.
    pub result: Result<Outcome, RunError>,
    /// The uncaught error that ended the run, with its line if that is known.
    pub error: Option<String>,
    /// The end of standard error.
    pub stderr: String,
    /// Where the run's time went.
    pub timing: Timing,
}

impl From<Result<Outcome, RunError>> for Observation {
    fn from(result: Result<Outcome, RunError>) -> Self {
        Self { result, error: None, stderr: String::new(), timing: Timing::default() }
    }
}

/// Where a run's time went. It bounds the stall that the machine can have caused.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Timing {
    /// The whole run, by the clock.
    pub elapsed: Duration,
    /// For at least this long the runtime slept, wanting neither a processor nor the disk.
    pub asleep: Duration,
    /// For at least this long its main thread ran.
    pub cpu: Duration,
    /// Times from the start, in order, each with the least processor time that main threads had used by then.
    pub progress: Vec<(Duration, Duration)>,
}

/// Why a run has no outcome.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The engine lacks something that the program uses; the text names it.
    #[error("{0}")]
    Unsupported(String),
    /// The program hit a limit.
    #[error("{reason}")]
    Limit {
        /// Which limit, and how to raise it.
        reason: String,
        /// What it had printed.
        log: Vec<String>,
    },
    /// The engine could not run.
    #[error("{0}")]
    Failed(String),
}
