//! One program on one Node, as the search sees it.

use std::{
    collections::BTreeMap,
    env, io,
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
    Environment, Invocation,
    launcher::Launcher,
    observer::Observer,
    parking::{Parking, Path, Resumed, Returns},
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
        let temporary_folder = stage.scratch.path().to_owned();
        let variables: Vec<_> = if environment == Environment::Inherited && program.path.is_some() {
            env::vars_os().filter(|(name, _)| !WITHHELD.iter().any(|withheld| name == withheld)).collect()
        } else {
            plain_environment().chain([("TMPDIR".into(), temporary_folder.clone().into())]).collect()
        };
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned())
        };
        let start = Start {
            entry: stage.entry.clone(),
            edited_source: is_edited(program).then(|| program.source.clone()),
            folder: stage
                .folder
                .clone()
                .map_or_else(env::current_dir, Ok)
                .map_err(|cause| cause.to_string())?,
            invocation: invocation.clone(),
            environment: variables.into_iter().map(text).collect::<BTreeMap<_, _>>(),
            temporary_folder,
            most_microtasks: limits.microtasks,
            joins_requests: true,
            variant: Variant::default(),
            is_detailed: false,
        };
        let bounds = Bounds::new(limits);
        let (parking, short_run) = (Parking::default(), OnceLock::new());
        Ok(NodeExecutor {
            launcher,
            subject,
            start,
            bounds,
            parking,
            short_run,
            must_unjoin: AtomicBool::new(false),
            _stage: stage,
        })
    }

    /// The same without the reduction, if a run has shown that it loses schedules.
    pub fn unjoined(self) -> Option<Self> {
        self.is_void().then(|| NodeExecutor {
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

/// Whether a program's text differs from its file's, as after a change in the lab's editor.
fn is_edited(program: &Program) -> bool {
    let stored = program.path.as_ref().and_then(|path| std::fs::read_to_string(path).ok());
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
    path: Path,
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
            path: Path::new(mode.variant),
            process: None,
            observer: Observer::new(mode.variant, executor.bounds),
            recorder: mode.detailed.then(|| Recorder::new(program.file_name(), host)),
        }
    }

    /// A process that has run every command so far.
    fn catch_up(&mut self) -> Result<Process, Stop> {
        let parked = if self.mode.detailed { None } else { self.executor.parking.resume(&self.path) };
        let Resumed { mut process, observer, steps } = parked
            .unwrap_or_else(|| self.begin())
            .map_err(|cause| Stop::Incomplete(format!("Node could not be started: {cause}")))?;
        self.observer = observer;
        for done in &self.path.steps[steps..] {
            let (again, going_on) = self.observer.run(process, done.command, None);
            again.must_repeat(&done.ran)?;
            process = going_on.ok_or_else(|| Stop::Incomplete("it was run on after its end".to_owned()))?;
        }
        Ok(process)
    }

    fn begin(&self) -> io::Result<Resumed> {
        let Mode { variant, detailed } = self.mode;
        let mut process = self.executor.launcher.process()?;
        process.send(&Order::Start(&Start {
            variant,
            is_detailed: detailed,
            ..self.executor.start.clone()
        }))?;
        Ok(Resumed { process, observer: Observer::new(variant, self.executor.bounds), steps: 0 })
    }

    fn park(&mut self, returns: Returns) {
        if self.executor.launcher.hello.can_fork
            && !self.mode.detailed
            && let Some(Ok(copy)) = self.process.as_mut().map(Process::fork)
        {
            self.executor.parking.park(self.path.clone(), returns, self.observer.clone(), copy);
        }
    }

    /// The result of a command that an earlier run has had at this very point.
    fn recall(&mut self, command: Command) -> Option<Ran<Effect>> {
        if self.process.is_some() || self.mode.detailed {
            return None;
        }
        if let Some(ran) = self.executor.short_run.get().filter(|_| self.mode == Mode::default()) {
            return Some(ran.clone());
        }
        let done = self.executor.parking.recall(&self.path, command)?;
        Some(self.path.steps.push_mut(done).ran.clone())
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
        let process = match self.process.take().map_or_else(|| self.catch_up(), Ok) {
            Ok(process) => process,
            Err(stop) => return stopped(stop),
        };
        let ran;
        (ran, self.process) = self.observer.run(process, *command, self.recorder.as_mut());
        if self.observer.must_unjoin {
            self.executor.drop_reductions();
        }
        self.path.push(*command, ran.clone());
        // A server's `listen` callback runs in the first drain, and often loads `fetch` or `dns`.
        if *command == Command::Main || (*command == Command::Drain && self.path.steps.len() == 2) {
            self.park(Returns::Always);
        }
        ran
    }

    fn expect_returns(&mut self, times: usize) {
        if !self.executor.parking.expect_more(&self.path, times) {
            self.park(Returns::Times(times));
        }
    }

    fn recording(self: Box<Self>) -> Recording {
        self.recorder.expect("the mode was detailed").finish()
    }
}
