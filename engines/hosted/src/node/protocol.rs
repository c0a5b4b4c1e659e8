//! What the model and the driver say to each other: one line of JSON for each order and each report.

use std::{collections::BTreeMap, path::PathBuf};

use loopcheck_core::{Location, Rule, SyntaxError, Thrown};
use loopcheck_model::{
    DeclaredTest, JobId, Sample, Stop, Variant,
    node::{Command, Effect},
};
use serde::{Deserialize, Serialize};

use super::invocation::Invocation;

/// The driver's first line.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Hello {
    pub version: String,
    pub can_fork: bool,
    pub runs_type_script: bool,
    pub debugger_url: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Order<'a> {
    /// The answer is not JSON: see `addon/fork.rs`.
    Fork,
    Start(&'a Start),
    /// `time` is the ms that have passed on the program's clock.
    Run {
        command: Command,
        time: u64,
    },
    /// The answer to a report that moves that clock.
    Time(u64),
}

/// The program that a process is to run.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Start {
    pub entry: PathBuf,
    /// The entry point's text, if that is not what its file holds.
    pub edited_source: Option<String>,
    /// The working folder.
    pub folder: PathBuf,
    #[serde(flatten)]
    pub invocation: Invocation,
    pub environment: BTreeMap<String, String>,
    /// A folder whose name differs in every run of the program.
    pub temporary_folder: PathBuf,
    pub most_microtasks: usize,
    /// Whether the reduction of `joins.cjs` is on.
    pub joins_requests: bool,
    pub variant: Variant,
    pub is_detailed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Report {
    Effect(Effect),
    Stdout(String),
    Stderr(String),
    /// The program reads the clock, with these frames on its stack.
    Read(String),
    /// The program blocks for this many ms.
    Wait(u32),
    Sample(Sample),
    Rule(Rule),
    /// A real run would have changed the disk.
    WroteFiles,
    Test(DeclaredTest),
    /// Joining requests has turned out to lose schedules.
    Unjoin,
    Note(Note),
    Error(Thrown),
    SyntaxError(SyntaxError),
    Stop(Stop),
    /// The command is over.
    Done,
}

/// What a detailed run tells besides. A tick or a microtask is known by its serial number.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Note {
    Job {
        job: JobId,
        rule: Rule,
        noun: String,
        is_queued: bool,
        position: Position,
    },
    /// Describes one that may be queued later.
    Microtask {
        serial: usize,
        rule: Rule,
        noun: String,
        at: Option<Location>,
        /// Node queued it for its own ends.
        is_own: bool,
    },
    Queued {
        serial: usize,
        position: Position,
    },
    /// Without a number, it is one of Node's own.
    Started {
        serial: Option<usize>,
    },
    /// `process` emits an event.
    Announce {
        rule: Rule,
        noun: String,
        position: Position,
    },
    /// Nothing has caught an exception, or handled a rejection.
    Threw {
        error: Thrown,
        is_rejection: bool,
        position: Position,
    },
    /// The next command picks what takes effect first: the request `own` or, without one, the code
    /// at `position`; or else one of `rivals`.
    Race {
        own: Option<JobId>,
        rivals: Vec<JobId>,
        position: Position,
    },
    /// Where the next lines are printed.
    Printing(Position),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Position {
    pub at: Option<Location>,
    /// The program's functions, outermost first.
    pub stack: Vec<String>,
    /// Whether the outermost ones are missing.
    pub is_partial: bool,
}
