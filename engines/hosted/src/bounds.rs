//! When to give up on a command.

use std::time::{Duration, Instant};

use loopcheck_core::{End, Limits};
use loopcheck_model::Stop;

/// A search stops by itself at its timeout, with a better answer than a command that is cut off.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    limits: Limits,
    /// When the whole question has run out of time.
    deadline: Instant,
}

impl Bounds {
    /// For a question that is put now.
    pub fn new(limits: Limits) -> Bounds {
        Bounds { limits, deadline: Instant::now() + limits.timeout + GRACE }
    }

    /// The limit on a log, if this many lines are past it.
    pub fn on_lines(&self, printed: usize) -> Option<Stop> {
        let most = self.limits.lines;
        if printed <= most {
            return None;
        }
        Some(Stop::Incomplete(format!("it prints more than {most} lines (raise --max-lines)")))
    }

    /// The limit that a command which started at `start` has reached by now, if any. `largest_mb` is
    /// the memory of the runtime's largest process.
    pub fn reached(&self, start: Instant, largest_mb: u64) -> Option<Stop> {
        let Limits { timeout, memory_mb, .. } = self.limits;
        if largest_mb > memory_mb {
            Some(Stop::Incomplete(format!("it needs more than {memory_mb} MiB of memory (raise --memory)")))
        } else if start.elapsed() > timeout / 2 {
            // The other half is for the schedules that do not hang.
            Some(Stop::End(End::Hung))
        } else if Instant::now() > self.deadline {
            Some(Stop::Incomplete(format!("the model ran out of its {timeout:?} (raise --timeout)")))
        } else {
            None
        }
    }
}
