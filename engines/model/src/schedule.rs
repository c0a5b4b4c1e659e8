//! One run of a program, as plain data.

use loopcheck_core::Permitted;
use serde::{Deserialize, Serialize};

use crate::{executor::Stop, sampling::Variant};

/// All that it takes to run a program in the same way again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// The loop's commands, as they serialise, so that one type serves every loop.
    pub commands: Vec<serde_json::Value>,
    /// Each command in words, or empty, for telling where a schedule no longer fits.
    #[serde(default)]
    pub labels: Vec<String>,
    /// What the clocks and chance give.
    pub variant: Variant,
    /// Whether the executor's reductions were on, which decides what its commands are.
    #[serde(default)]
    pub is_reduced: bool,
    /// What the executor [attended to](crate::Executor::interests), which decides that too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub interests: Vec<String>,
    /// How late the machine has to be.
    pub stall_ms: u32,
}

/// What a schedule gave when it ran again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replayed {
    pub result: Permitted,
    /// Whether a real run would go on waiting at its end.
    pub stays_open: bool,
}

/// Why a schedule could not run to its end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ReplayError {
    /// After this many commands the program and the schedule part ways.
    Misfit {
        step: usize,
        /// What the loop could run there, in words. Empty if the program has ended.
        possible: Vec<String>,
    },
    Stopped(Stop),
}
