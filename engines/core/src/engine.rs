//! What a real runtime offers to the harness.

use crate::{Host, Limits, Outcome, Program};

/// Something that runs a program once and reports what happened.
///
/// The harness calls [`run`](Engine::run) from several threads at once.
pub trait Engine: Send + Sync {
    /// Who this is.
    fn info(&self) -> &EngineInfo;

    /// Runs `program` in a fresh environment.
    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError>;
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
