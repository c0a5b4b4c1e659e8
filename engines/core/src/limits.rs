//! The bounds on a run.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

/// A log that needs at most this much lateness is ordinary.
pub const ORDINARY_STALL_MS: u32 = 5;

/// How late the machine may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MaxStall {
    /// At most this many milliseconds.
    Ms(u32),
    /// Without bound.
    Any,
}

impl MaxStall {
    /// The bound that gives the ordinary logs.
    pub const ORDINARY: MaxStall = MaxStall::Ms(ORDINARY_STALL_MS);
}

impl FromStr for MaxStall {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "any" => Ok(MaxStall::Any),
            _ => text.parse().map(MaxStall::Ms).map_err(|_| "expected whole milliseconds, or `any`"),
        }
    }
}

impl fmt::Display for MaxStall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MaxStall::Ms(ms) => ms.fmt(f),
            MaxStall::Any => f.write_str("any"),
        }
    }
}

/// What one program may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Time for one answer of the model, or one run on a runtime.
    pub timeout: Duration,
    /// Memory for the process that runs the program, in MiB.
    pub memory_mb: u64,
    /// Lines in one log.
    pub lines: usize,
    /// Orders of callbacks that the model tries.
    pub schedules: usize,
    /// Callbacks from the loop in one schedule; the model calls more `endless`.
    pub tasks: usize,
    /// Microtasks and ticks in a row; the model calls more `starved`.
    pub microtasks: usize,
    /// Turns of the `for` and `while` loops in one function call, in the model.
    pub iterations: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(8),
            memory_mb: 1024,
            lines: 100_000,
            schedules: 20_000,
            tasks: 20_000,
            microtasks: 1_200_000,
            iterations: 12_000_000,
        }
    }
}
