//! Why a run is over, in the same words for every engine.

use std::time::Duration;

use loopcheck_core::{End, Limits, Outcome, RunError};

/// How often a run that is not over is looked at. Its end is noticed at once.
pub(crate) const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// The most that one run may print.
pub(crate) const MOST_OUTPUT_BYTES: u64 = 64 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Stop {
    Ended(End),
    Limit(String),
    Failed(RunError),
}

impl Stop {
    /// From outside a process, a status of 0 looks like running out of work.
    pub(crate) fn exited(code: i32) -> Stop {
        Stop::Ended(if code == 0 { End::Idle } else { End::Exit { code } })
    }

    pub(crate) fn unsupported(what: impl Into<String>) -> Stop {
        Stop::Failed(RunError::Unsupported(what.into()))
    }

    /// The limit that this much output passes, if any.
    pub(crate) fn for_output(lines: usize, bytes: u64, limits: &Limits) -> Option<Stop> {
        if lines > limits.lines {
            Some(Stop::Limit(format!("it printed more than {} lines; raise `--max-lines`", limits.lines)))
        } else if bytes > MOST_OUTPUT_BYTES {
            Some(Stop::Limit(format!("it printed more than {} MiB", MOST_OUTPUT_BYTES >> 20)))
        } else {
            None
        }
    }

    /// The limit that this much memory passes, if any.
    pub(crate) fn for_memory(used_mb: u64, limits: &Limits) -> Option<Stop> {
        if used_mb <= limits.memory_mb {
            return None;
        }
        Some(Stop::Limit(format!("it used more than {} MiB; raise `--memory`", limits.memory_mb)))
    }

    /// `state` says what the program was doing.
    pub(crate) fn out_of_time(state: &str, limits: &Limits) -> Stop {
        Stop::Limit(format!("after {:?} {state}; raise `--timeout`", limits.timeout))
    }

    /// The answer for a run that printed `log`.
    pub(crate) fn answer(self, mut log: Vec<String>, limits: &Limits) -> Result<Outcome, RunError> {
        log.truncate(limits.lines);
        match self {
            Stop::Ended(end) => Ok(Outcome { log, end }),
            Stop::Limit(reason) => Err(RunError::Limit { reason, log }),
            Stop::Failed(error) => Err(error),
        }
    }
}
