//! The question whether any schedule fails, and its answer.

use std::time::Duration;

use loopcheck_core::{Completeness, Coverage, Location, MaxStall, Outcome, Permitted};
use serde::{Deserialize, Serialize};

use crate::{executor::DeclaredTest, schedule::Schedule};

/// Which schedules a check is to try. Within these bounds, its answer can be whole.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CheckOptions {
    pub max_stall: MaxStall,
    /// From the usual schedule.
    pub max_departures: Option<usize>,
    /// Sets of clock readings and random numbers.
    pub max_samples: Option<usize>,
    /// Only one part, counted from 0, of so many.
    pub shard: Option<(u16, u16)>,
    /// Whether it is a failure to be left waiting for ever, as it is for a test and not for a server.
    pub must_exit: bool,
    pub threads: usize,
    /// The time for the search. The rest of the subject's timeout is for explaining a failure.
    pub timeout: Duration,
}

/// What a check found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    /// If there is no failure, whether every schedule was tried.
    pub status: Completeness,
    pub coverage: Coverage,
    /// How many sets of clock readings and random numbers were tried.
    pub samples: usize,
    /// The tests that the program declared.
    pub tests: Vec<DeclaredTest>,
    pub failure: Option<Failure>,
}

/// A schedule that fails.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub schedule: Schedule,
    pub result: Permitted,
    pub stderr: String,
    /// Whether another schedule may fail in the same way with a lesser stall.
    pub may_need_less: bool,
    /// From the usual schedule.
    pub departures: usize,
    /// What it needs of the clock or of chance, in words.
    pub needs: Option<String>,
    pub diagnosis: Diagnosis,
}

/// How a failing schedule differs from those that pass.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Diagnosis {
    /// At one choice it takes `failing`. A schedule that takes `passing` there passes.
    Race { failing: Rival, passing: Rival, passing_outcome: Outcome },
    /// It passes with other values from the clock or from chance.
    Values,
    /// Every schedule fails.
    Broken,
    /// None of so many schedules passed, and a limit left the rest untried.
    NonePassed { schedules: usize },
}

/// One side of a race.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rival {
    /// Such as "the 5 ms timer".
    pub what: String,
    /// Where the program started it.
    pub at: Option<Location>,
    /// Its number among those like it that were started there, from 1.
    pub nth: usize,
}

impl Checked {
    /// The answer of a check that tried nothing.
    pub fn untried(status: Completeness) -> Checked {
        Checked { status, coverage: Coverage::default(), samples: 0, tests: Vec::new(), failure: None }
    }
}
