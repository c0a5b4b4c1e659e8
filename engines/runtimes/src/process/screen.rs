//! Running programs one after another in a warm process, for a hint of what a fresh one would print.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    os::{fd::OwnedFd, unix::net::UnixStream},
    path::Path,
    process::Stdio,
    sync::Mutex,
    time::{Duration, Instant},
};

use loopcheck_core::{Host, Limits, Outcome, Program, SourceKind};
use serde::Deserialize;

use super::{Launch, stage::Stage};
use crate::{
    child::Child,
    lock,
    stop::{LOOK_INTERVAL, Stop},
};

/// A program that takes longer than this gets a process of its own.
const PATIENCE: Duration = Duration::from_secs(2);
/// What programs leave behind adds up, so a worker retires after this many.
const PROGRAMS_PER_WORKER: u32 = 2000;
const MOST_REPLY_BYTES: u64 = 1 << 20;

/// The warm processes of one engine: as many as there are threads that screen at once.
#[derive(Default)]
pub(super) struct Screen {
    idle: Mutex<Vec<Worker>>,
}

struct Worker {
    child: Child,
    socket: BufReader<UnixStream>,
    programs: u32,
    /// Stands in for the folder of every program that has no files.
    stage: Stage,
}

/// What `screen.cjs` answers.
#[derive(Deserialize)]
#[serde(tag = "reply", rename_all = "lowercase")]
enum Reply {
    Ran {
        printed: String,
        code: i32,
    },
    /// The program needs more than a function's scope can give.
    Declined,
}

impl Screen {
    /// `None` means that the program needs a fresh process.
    pub(super) fn run(
        &self,
        launch: &Launch,
        script: &Path,
        program: &Program,
        host: Host,
        limits: &Limits,
    ) -> Option<Outcome> {
        let Host::Node(node) = host else { return None };
        if program.path.is_some() {
            return None;
        }
        let taken = lock(&self.idle).pop();
        let mut worker = taken.map_or_else(|| Worker::start(launch, script), Ok).ok()?;
        let own_stage = (!program.files.is_empty()).then(|| Stage::new(program, false)).transpose().ok()?;
        let request = serde_json::json!({
            "source": program.source,
            "file": own_stage.as_ref().unwrap_or(&worker.stage).entry.to_str()?,
            "isModule": program.kind == SourceKind::Module,
            "major": node.major,
        });
        let reply = worker.ask(&request.to_string(), limits).ok()?;
        if worker.programs < PROGRAMS_PER_WORKER {
            lock(&self.idle).push(worker);
        }
        let Reply::Ran { printed, code } = reply else { return None };
        let log: Vec<_> = printed.split_terminator('\n').map(String::from).collect();
        (log.len() <= limits.lines).then(|| Stop::exited(code).answer(log, limits).ok())?
    }
}

impl Worker {
    fn start(launch: &Launch, script: &Path) -> io::Result<Worker> {
        let stage =
            Stage::new(&Program::script("// Screened programs read this as their own file.\n"), false)?;
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(LOOK_INTERVAL))?;
        ours.set_write_timeout(Some(PATIENCE))?;
        let theirs = OwnedFd::from(theirs);
        let mut command = launch.command_for(script, &stage);
        command.stdin(theirs.try_clone()?).stdout(theirs).stderr(Stdio::null());
        Ok(Worker { child: Child::spawn(&mut command)?, socket: BufReader::new(ours), programs: 0, stage })
    }

    /// Anything but one well-formed line in time is an error, after which the worker is of no use.
    fn ask(&mut self, request: &str, limits: &Limits) -> io::Result<Reply> {
        self.programs += 1;
        self.socket.get_mut().write_all(format!("{request}\n").as_bytes())?;
        let started = Instant::now();
        let mut line = Vec::new();
        let mut reply = (&mut self.socket).take(MOST_REPLY_BYTES);
        while let Err(error) = reply.read_until(b'\n', &mut line) {
            let may_go_on = error.kind() == io::ErrorKind::WouldBlock
                && started.elapsed() < PATIENCE.min(limits.timeout)
                && self.child.usage().memory_mb <= limits.memory_mb;
            if !may_go_on {
                return Err(error);
            }
        }
        Ok(serde_json::from_slice(&line)?)
    }
}
