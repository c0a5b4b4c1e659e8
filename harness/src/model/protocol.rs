//! What the pool and a worker say to each other: a line of JSON for each request, note and reply.
//!
//! Both directions use a socket on the worker's standard input, so nothing that it prints can get in.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use loopcheck_core::{End, Host, Limits, Program};
use loopcheck_hosted::node::{Environment, Error, Invocation};
use loopcheck_model::{CheckOptions, ExploreOptions, Schedule, TraceOptions};
use serde::{Deserialize, Serialize};

/// Makes a process a worker. Its value is `PARENT_ID MEMORY_CAP_MIB`.
pub(super) const WORKER_VARIABLE: &str = "LOOPCHECK_MODEL_WORKER";

/// The status of a worker that passed its memory cap.
pub(super) const OUT_OF_MEMORY: i32 = 70;

#[derive(Serialize, Deserialize)]
pub(super) struct Request<'a> {
    pub(super) program: Cow<'a, Program>,
    pub(super) host: Host,
    pub(super) limits: Limits,
    pub(super) environment: Environment,
    pub(super) runtime: Runtime,
    pub(super) invocation: Invocation,
    pub(super) question: Question<'a>,
    /// It stays with whoever asks.
    #[serde(skip)]
    pub(super) on_note: Option<&'a dyn Fn(Note)>,
}

/// What runs the JavaScript: the embedded executor, or this binary.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Runtime {
    Embedded,
    Node(PathBuf),
    Chromium(PathBuf),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Question<'a> {
    CheckSyntax,
    Explore(ExploreOptions),
    Allows(Cow<'a, [String]>, Option<End>),
    Trace(Cow<'a, [String]>, Option<End>),
    /// With a schedule for each of this many logs.
    ExploreSchedules(ExploreOptions, usize),
    /// The program must be known to parse.
    TraceSchedule(Cow<'a, Schedule>, TraceOptions),
    Check(CheckOptions),
    /// With a port, the run waits there for a debugger.
    Replay(Cow<'a, Schedule>, Option<u16>),
}

/// A line from a worker.
#[derive(Serialize, Deserialize)]
pub(super) enum Message<T> {
    Note(Note),
    Reply(Reply<T>),
}

/// What a worker tells before it has the answer.
#[derive(Serialize, Deserialize)]
pub(crate) enum Note {
    /// A browser is still starting, which does not count against the timeout.
    Starting,
    /// A check has tried this many more schedules.
    Tried(usize),
    /// What one command of a replay printed.
    Output { lines: Vec<String>, stderr: String },
    /// The address at which a replay waits for a debugger.
    Inspector(String),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply<T> {
    pub(super) answer: Result<T, Error>,
    /// The files beside a page that its runs have loaded.
    pub(super) served: BTreeSet<String>,
    /// The worker holds so much memory that the next program would not get its fair share.
    pub(super) is_bloated: bool,
}

pub(super) fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}
