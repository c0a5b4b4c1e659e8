//! One program on one Node, as the search sees it.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs, io,
    path::Path,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use loopcheck_core::{Host, Program, SyntaxError};
use loopcheck_model::{
    Execution, Executor, Mode, Ran, Stop, Subject, Variant,
    node::{Command, Effect, NodeLoop},
    recording::Recording,
};
use loopcheck_runtimes::{Stage, plain_environment};

use super::{
    history::History,
    invocation::{Environment, Invocation},
    launcher::Launcher,
    observer::Observer,
    parking::{Parking, Resumed, Returns},
    process::Process,
    protocol::{Order, Start},
    recorder::Recorder,
};
use crate::bounds::Bounds;

/// These would show the program the model, or change how it prints.
const WITHHELD: [&str; 4] = ["LOOPCHECK_MODEL_WORKER", "NODE_OPTIONS", "NODE_TEST_CONTEXT", "FORCE_COLOR"];

pub(super) struct NodeExecutor<'a> {
    launcher: &'a Launcher,
    subject: Subject<'a>,
    start: Start,
    bounds: Bounds,
    parking: Parking,
    /// The first command's result, if that was the whole run.
    short_run: OnceLock<Ran<Effect>>,
    /// Whether any answer from this executor is void, since it joins requests that must stay apart.
    must_unjoin: AtomicBool,
    _stage: Stage,
}

impl<'a> NodeExecutor<'a> {
    pub fn new(
        launcher: &'a Launcher,
        subject: Subject<'a>,
        environment: Environment,
        invocation: &Invocation,
    ) -> Result<Self, String> {
        let Subject { program, limits, .. } = subject;
        let stage = Stage::new(program, false).map_err(|cause| cause.to_string())?;
        let temporary_folder = stage.scratch.path();
        let folder = match &stage.folder {
            Some(folder) => folder.clone(),
            None => env::current_dir().map_err(|cause| cause.to_string())?,
        };
        let start = Start {
            entry: stage.entry.clone(),
            edited_source: is_edited(program).then(|| program.source.clone()),
            folder,
            invocation: invocation.clone(),
            environment: variables_for(program, environment, temporary_folder),
            temporary_folder: temporary_folder.to_owned(),
            most_microtasks: limits.microtasks,
            joins_requests: true,
            variant: Variant::default(),
            is_detailed: false,
        };
        Ok(NodeExecutor {
            launcher,
            subject,
            start,
            bounds: Bounds::new(limits),
            parking: Parking::default(),
            short_run: OnceLock::new(),
            must_unjoin: AtomicBool::new(false),
            _stage: stage,
        })
    }

    /// The same without the reduction, if a run has shown that it loses schedules.
    pub fn unjoined(self) -> Option<Self> {
        if !self.is_void() {
            return None;
        }
        Some(NodeExecutor {
            start: Start { joins_requests: false, ..self.start },
            parking: Parking::default(),
            short_run: OnceLock::new(),
            must_unjoin: AtomicBool::new(false),
            ..self
        })
    }

    fn is_void(&self) -> bool {
        self.start.joins_requests && self.must_unjoin.load(Ordering::Relaxed)
    }

    /// Starts the program, as the search is about to. That work is kept for it.
    pub fn syntax_error(&self) -> Option<SyntaxError> {
        let mut run = NodeRun::new(self, Mode::default());
        let ran = run.run(&Command::Main);
        if ran.stop.is_some() {
            self.short_run.get_or_init(|| ran);
        }
        run.observer.syntax_error
    }

    /// What this Node cannot run at all.
    fn lack(&self) -> Option<String> {
        let (program, hello) = (self.subject.program, &self.launcher.hello);
        if program.is_typescript && !hello.runs_type_script {
            return Some(format!("TypeScript, on Node {}; Node 22.18 or later would answer", hello.version));
        }
        program.part_for_a_page().map(|part| format!("{part}, on Node"))
    }
}

/// The program's `process.env`.
fn variables_for(
    program: &Program,
    environment: Environment,
    temporary_folder: &Path,
) -> BTreeMap<String, String> {
    let variables: Vec<_> = if environment == Environment::Inherited && program.path.is_some() {
        env::vars_os().filter(|(name, _)| !WITHHELD.iter().any(|withheld| name == withheld)).collect()
    } else {
        plain_environment().chain([("TMPDIR".into(), temporary_folder.into())]).collect()
    };
    let text = |word: OsString| word.to_string_lossy().into_owned();
    variables.into_iter().map(|(name, value)| (text(name), text(value))).collect()
}

/// Whether a program's text differs from its file's, as after a change in the lab's editor.
fn is_edited(program: &Program) -> bool {
    let stored = program.path.as_ref().and_then(|path| fs::read_to_string(path).ok());
    stored.is_some_and(|stored| stored.trim_start_matches('\u{feff}') != program.source)
}

impl Executor<NodeLoop> for NodeExecutor<'_> {
    fn subject(&self) -> Subject<'_> {
        self.subject
    }

    fn loops(&self) -> Vec<NodeLoop> {
        match self.subject.host {
            // The driver says if the entry point ran in the poll phase.
            Host::Node(host) => NodeLoop::all_of(host, false),
            _ => Vec::new(),
        }
    }

    fn start(&self, mode: Mode) -> Box<dyn Execution<NodeLoop> + '_> {
        Box::new(NodeRun::new(self, mode))
    }

    fn is_reduced(&self) -> bool {
        self.start.joins_requests
    }

    fn drop_reductions(&self) {
        self.must_unjoin.store(true, Ordering::Relaxed);
    }
}

/// A run takes a process only when it is given a command whose result is not known.
struct NodeRun<'a> {
    executor: &'a NodeExecutor<'a>,
    mode: Mode,
    history: History,
    process: Option<Process>,
    observer: Observer,
    recorder: Option<Recorder>,
}

impl<'a> NodeRun<'a> {
    fn new(executor: &'a NodeExecutor<'a>, mode: Mode) -> Self {
        let Subject { program, host, .. } = executor.subject;
        NodeRun {
            executor,
            mode,
            history: History::new(mode.variant),
            process: None,
            observer: Observer::new(mode.variant, executor.bounds),
            recorder: mode.detailed.then(|| Recorder::new(program.file_name(), host)),
        }
    }

    /// A process that has run every command so far.
    fn take_process(&mut self) -> Result<Process, Stop> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let parked = if self.mode.detailed { None } else { self.executor.parking.resume(&self.history) };
        let Resumed { mut process, observer, commands_run } = parked
            .unwrap_or_else(|| self.begin())
            .map_err(|cause| Stop::Incomplete(format!("Node could not be started: {cause}")))?;
        self.observer = observer;
        for done in &self.history.entries()[commands_run..] {
            let (again, going_on) = self.observer.run(process, done.command, None);
            again.must_repeat(&done.ran)?;
            process = going_on.ok_or_else(|| Stop::Incomplete("it was run on after its end".to_owned()))?;
        }
        Ok(process)
    }

    fn begin(&self) -> io::Result<Resumed> {
        let Mode { variant, detailed } = self.mode;
        let start = Start { variant, is_detailed: detailed, ..self.executor.start.clone() };
        let mut process = self.executor.launcher.process()?;
        process.send(&Order::Start(&start))?;
        Ok(Resumed { process, observer: Observer::new(variant, self.executor.bounds), commands_run: 0 })
    }

    fn park(&mut self, returns: Returns) {
        if !self.executor.launcher.hello.can_fork || self.mode.detailed {
            return;
        }
        let Some(process) = &mut self.process else { return };
        // Without the fork, a later run only has further to go.
        if let Ok(copy) = process.fork() {
            self.executor.parking.park(self.history.clone(), returns, self.observer.clone(), copy);
        }
    }

    /// The result of a command that an earlier run has had at this very point.
    fn recall(&mut self, command: Command) -> Option<Ran<Effect>> {
        if self.process.is_some() || self.mode.detailed {
            return None;
        }
        if self.mode == Mode::default()
            && let Some(ran) = self.executor.short_run.get()
        {
            return Some(ran.clone());
        }
        self.executor.parking.follow(&mut self.history, command)
    }
}

impl Execution<NodeLoop> for NodeRun<'_> {
    fn run(&mut self, command: &Command) -> Ran<Effect> {
        let stopped = |stop| Ran { stop: Some(stop), ..Ran::default() };
        if let Some(lack) = self.executor.lack() {
            return stopped(Stop::Unsupported(lack));
        }
        if self.executor.is_void() {
            return stopped(Stop::Unsupported("a search that is being started again".to_owned()));
        }
        if let Some(ran) = self.recall(*command) {
            return ran;
        }
        let process = match self.take_process() {
            Ok(process) => process,
            Err(stop) => return stopped(stop),
        };
        let (ran, going_on) = self.observer.run(process, *command, self.recorder.as_mut());
        self.process = going_on;
        if self.observer.must_unjoin {
            self.executor.drop_reductions();
        }
        self.history.push(*command, ran.clone());
        // A server's `listen` callback runs in the first drain, and often loads `fetch` or `dns`.
        let is_first_drain = *command == Command::Drain && self.history.len() == 2;
        if *command == Command::Main || is_first_drain {
            self.park(Returns::Always);
        }
        ran
    }

    fn expect_returns(&mut self, times: usize) {
        if !self.executor.parking.expect_more(&self.history, times) {
            self.park(Returns::Times(times));
        }
    }

    fn recording(self: Box<Self>) -> Recording {
        self.recorder.expect("the mode was detailed").finish()
    }
}
