//! The inside of a worker process.

use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
    env,
    io::{self, BufRead, BufReader},
    os::{
        fd::AsFd,
        unix::{net::UnixStream, process::parent_id},
    },
    path::PathBuf,
    process,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use loopcheck_hosted::{
    chromium::{Chromium, Purpose},
    node::{Error, Node},
};
use loopcheck_model::{CheckOptions, Checked, Model, ReplayError, Replayed, Schedule, Subject};
use serde::Serialize;

use super::protocol::{
    Message, Note, OUT_OF_MEMORY, Question, Reply, Request, Runtime, WORKER_VARIABLE, send,
};

/// How often a worker looks at its memory and its parent.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

static CAN_SERVE: AtomicBool = AtomicBool::new(false);

/// If a [`ModelPool`](super::ModelPool) started this process, answers its questions and exits.
/// Otherwise returns at once. Call it first in `main`.
pub fn serve_if_worker() {
    CAN_SERVE.store(true, Ordering::Relaxed);
    let Some((parent, cap_mb)) = orders() else { return };
    // Unlike the main thread, a new one gets the big stack that the pool asks for.
    let server = thread::spawn(move || serve(cap_mb));
    // Resident memory is watched because `setrlimit` counts address space, of which allocators
    // and big stacks reserve far more than they use, and macOS ignores it.
    while !server.is_finished() && parent_id() == parent {
        if resident_mb() > cap_mb {
            process::exit(OUT_OF_MEMORY);
        }
        thread::sleep(WATCH_INTERVAL);
    }
    process::exit(0)
}

/// The pool's process id, and the memory cap in MiB.
fn orders() -> Option<(u32, u64)> {
    let value = env::var(WORKER_VARIABLE).ok()?;
    let (parent, cap_mb) = value.split_once(' ')?;
    Some((parent.parse().ok()?, cap_mb.parse().ok()?))
}

pub(super) fn this_executable() -> io::Result<PathBuf> {
    match CAN_SERVE.load(Ordering::Relaxed) {
        true => env::current_exe(),
        false => Err(io::Error::other("this program's `main` does not call `loopcheck::serve_if_worker`")),
    }
}

fn resident_mb() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64 >> 20)
}

fn serve(cap_mb: u64) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut runtimes = Runtimes::new(&socket);
    for line in BufReader::new(&socket).lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let reply = Replier { socket: &socket, request: &request, cap_mb };
        match &request.question {
            Question::CheckSyntax => reply.send(runtimes.ask(&request, |_| ())),
            Question::Explore(options) => reply.send(runtimes.ask(&request, |model| model.explore(*options))),
            Question::Allows(log, end) => reply.send(runtimes.ask(&request, |model| model.allows(log, *end))),
            Question::Trace(log, end) => reply.send(runtimes.ask(&request, |model| model.trace(log, *end))),
            Question::ExploreSchedules(options, most) => {
                reply.send(runtimes.ask(&request, |model| model.explore_schedules(*options, *most)))
            }
            Question::TraceSchedule(schedule, options) => {
                reply.send(runtimes.ask(&request, |model| model.trace_schedule(schedule, *options)))
            }
            Question::Check(options) => {
                reply.send(runtimes.ask(&request, |model| check(model, *options, &socket)))
            }
            Question::Replay(schedule, port) => reply.send(replay(&request, schedule, *port, &socket)),
        }?;
    }
    Ok(())
}

/// If nobody listens any more, sending the reply will show that.
fn tell(socket: &UnixStream, note: Note) {
    send(socket, &Message::<()>::Note(note)).ok();
}

fn check(model: Model, options: CheckOptions, socket: &UnixStream) -> Checked {
    const TIME_BETWEEN_NOTES: Duration = Duration::from_millis(100);
    let untold = Mutex::new((0, Instant::now()));
    model.check(options, &|| {
        let (schedules, since) = &mut *untold.lock().expect("counting does not panic");
        *schedules += 1;
        if since.elapsed() > TIME_BETWEEN_NOTES {
            tell(socket, Note::Tried(std::mem::take(schedules)));
            *since = Instant::now();
        }
    })
}

/// A replay gets a Node of its own, since a debugger can only be let in at its start.
fn replay(
    request: &Request,
    schedule: &Schedule,
    port: Option<u16>,
    socket: &UnixStream,
) -> Result<Result<Replayed, ReplayError>, Error> {
    let mut runtimes = Runtimes::new(socket);
    if let (Runtime::Node(binary), Some(port)) = (&request.runtime, port) {
        let node = Node::start_for_debugger(binary.clone(), port)?;
        tell(socket, Note::Inspector(node.debugger_url().unwrap_or_default().to_owned()));
        runtimes.nodes.insert(binary.clone(), node);
    }
    // The other executors may start over, so their output is held until the run that counts has ended.
    let held = RefCell::new(Vec::new());
    let on_output = |lines: &[String], stderr: &str| {
        let note = Note::Output { lines: lines.to_vec(), stderr: stderr.to_owned() };
        if !matches!(request.runtime, Runtime::Node(_)) {
            held.borrow_mut().push(note);
        } else if !lines.is_empty() || !stderr.is_empty() {
            tell(socket, note);
        }
    };
    let replayed = runtimes.ask(request, |model| {
        held.borrow_mut().clear();
        model.replay(schedule, &on_output)
    });
    held.take().into_iter().for_each(|note| tell(socket, note));
    replayed
}

/// The runtimes that have been started, by their binaries. Each serves many questions.
struct Runtimes<'a> {
    socket: &'a UnixStream,
    nodes: BTreeMap<PathBuf, Node>,
    chromiums: BTreeMap<PathBuf, Chromium>,
}

impl<'a> Runtimes<'a> {
    fn new(socket: &'a UnixStream) -> Self {
        Runtimes { socket, nodes: BTreeMap::new(), chromiums: BTreeMap::new() }
    }

    fn ask<T>(&mut self, request: &Request, question: impl Fn(Model) -> T) -> Result<T, Error> {
        let subject = Subject { program: &request.program, host: request.host, limits: request.limits };
        match &request.runtime {
            Runtime::Embedded => loopcheck_embedded::ask(subject, question).map_err(Error::Syntax),
            Runtime::Node(binary) => {
                let node = match self.nodes.entry(binary.clone()) {
                    Entry::Occupied(started) => started.into_mut(),
                    Entry::Vacant(place) => place.insert(Node::start(binary.clone())?),
                };
                let (environment, invocation) = (request.environment, &request.invocation);
                match request.question {
                    Question::TraceSchedule(..) => node.ask_again(subject, environment, invocation, question),
                    _ => node.ask(subject, environment, invocation, question),
                }
            }
            Runtime::Chromium(binary) => {
                let chromium = match self.chromiums.entry(binary.clone()) {
                    Entry::Occupied(started) => started.into_mut(),
                    Entry::Vacant(place) => place.insert(start_chromium(binary.clone(), self.socket)?),
                };
                let is_check = matches!(request.question, Question::Check(_));
                Ok(chromium.ask(subject, if is_check { Purpose::Failures } else { Purpose::Logs }, question))
            }
        }
    }
}

/// Keeps the pool waiting for as long as that takes.
fn start_chromium(binary: PathBuf, socket: &UnixStream) -> Result<Chromium, Error> {
    const TIME_BETWEEN_NOTES: Duration = Duration::from_millis(200);
    let (sender, started) = mpsc::channel();
    thread::spawn(move || drop(sender.send(Chromium::start(binary, loopcheck_embedded::can_see_arguments))));
    loop {
        let result = started.recv_timeout(TIME_BETWEEN_NOTES);
        tell(socket, Note::Starting);
        match result {
            Ok(chromium) => return chromium.map_err(Error::Start),
            Err(RecvTimeoutError::Timeout) => {}
            Err(cause) => return Err(Error::Start(cause.to_string())),
        }
    }
}

/// Sends the answer to one request, whatever its type.
struct Replier<'a> {
    socket: &'a UnixStream,
    request: &'a Request<'a>,
    cap_mb: u64,
}

impl Replier<'_> {
    fn send(&self, answer: Result<impl Serialize, Error>) -> io::Result<()> {
        const MOST_KEPT_MB: u64 = 128;
        let served = self.request.program.served.names();
        let is_bloated = resident_mb() > MOST_KEPT_MB.min(self.cap_mb / 2);
        send(self.socket, &Message::Reply(Reply { answer, served, is_bloated }))
    }
}
