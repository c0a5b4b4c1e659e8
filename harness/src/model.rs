//! Asks the model from a safe distance.
//!
//! A hostile program can abort the model's process or keep it busy for ever, so every question goes
//! to a worker: this same executable, started again.

mod answer;
mod chromium;
mod executors;
mod process;
mod protocol;
mod routing;
mod worker;

use std::{
    borrow::Cow,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use answer::Answer;
pub(crate) use answer::no_logs;
use chromium::ChromiumFinder;
pub use executors::Executor;
use executors::Nodes;
pub(crate) use executors::{EMBEDDED, users_node};
use loopcheck_core::{
    End, Exploration, Footprint, Host, Judgement, Limits, MaxStall, Program, SyntaxError, Trace,
};
use loopcheck_hosted::node::{Environment, Error as HostedError, Invocation};
use loopcheck_model::{CheckOptions, Checked, ExploreOptions, ReplayError, Replayed, Schedule, TraceOptions};
use process::Worker;
pub(crate) use process::end_all_workers;
pub(crate) use protocol::Note;
use protocol::{Question, Reply, Request, Runtime};
pub use worker::serve_if_worker;

/// A short run gets this part of a limit, such as the one on microtasks.
const SHORT_RUNS_IN_THE_LIMIT: usize = 50;

/// The model, in as many worker processes as there are threads asking at once.
///
/// Workers start on demand, serve many questions, and end when the pool is dropped.
#[derive(Debug)]
pub struct ModelPool {
    executable: Option<PathBuf>,
    limits: Limits,
    executor: Executor,
    nodes: Nodes,
    chromium: ChromiumFinder,
    environment: Environment,
    idle: Mutex<Vec<Worker>>,
}

/// Why the model gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// The program does not parse.
    #[error("syntax error on line {line}: {0}", line = .0.line)]
    Syntax(#[from] SyntaxError),
    /// No worker or executor could be started.
    #[error("the model could not start: {0}")]
    Start(String),
}

impl ModelPool {
    /// A pool of copies of this executable, whose `main` must start with [`serve_if_worker`].
    pub fn new(limits: Limits) -> Self {
        let pool = Self {
            executable: None,
            limits,
            executor: Executor::default(),
            nodes: Nodes::default(),
            chromium: ChromiumFinder::default(),
            environment: Environment::default(),
            idle: Mutex::default(),
        };
        pool.with_engines(&loopcheck_runtimes::required_specs())
    }

    /// A pool of copies of another executable that can serve, such as `loopcheck` itself.
    pub fn with_executable(executable: impl Into<PathBuf>, limits: Limits) -> Self {
        Self { executable: Some(executable.into()), ..Self::new(limits) }
    }

    /// Chooses what runs the JavaScript.
    pub fn executor(self, executor: Executor) -> Self {
        Self { executor, ..self }
    }

    /// Lets the Nodes and the Chromium among these `--engine` values be executors, as those on `PATH` are.
    pub fn with_engines(mut self, specs: &[String]) -> Self {
        self.nodes.name(specs);
        self.chromium.name(specs);
        self
    }

    /// Gives a bare program this process's environment, and not that of a runtime under test.
    pub fn with_own_environment(self) -> Self {
        Self { environment: Environment::Inherited, ..self }
    }

    /// Whether an installed runtime can be the executor for `host`.
    pub(crate) fn has_real_executor(&self, host: Host, program: &Program) -> bool {
        self.nodes.of(host, program).is_some()
    }

    /// The bounds on each question.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Parses the program. One that is too much for the parser counts as well formed.
    pub fn check_syntax(&self, program: &Program, host: Host) -> Result<(), ModelError> {
        let parsed = self.parse_embedded(program, host);
        // A real Node has the last word, but it has to start the program to give it.
        if parsed.is_err()
            && self.executor != Executor::Embedded
            && let Some(node) = self.nodes.of(host, program)
        {
            return self.ask_real(self.request(program, host, Question::CheckSyntax), node).map(|((), _)| ());
        }
        parsed
    }

    pub(crate) fn parse_embedded(&self, program: &Program, host: Host) -> Result<(), ModelError> {
        self.ask_embedded(&self.request(program, host, Question::CheckSyntax))
    }

    /// Every permitted log; `incomplete` if the worker dies.
    pub fn explore(
        &self,
        program: &Program,
        host: Host,
        options: ExploreOptions,
    ) -> Result<Exploration, ModelError> {
        let (exploration, executor) = self.ask(self.request(program, host, Question::Explore(options)))?;
        Ok(Exploration { executor, ..exploration })
    }

    /// The logs that need no unusual stall, with no explanation.
    pub fn ordinary_logs(
        &self,
        program: &Program,
        host: Host,
        threads: usize,
    ) -> Result<Exploration, ModelError> {
        self.explore(program, host, ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads })
    }

    /// Every permitted log, however late the machine is, with no explanation.
    pub(crate) fn all_logs(
        &self,
        program: &Program,
        host: Host,
        threads: usize,
    ) -> Result<Exploration, ModelError> {
        self.explore(program, host, ExploreOptions { max_stall: MaxStall::Any, explain: false, threads })
    }

    /// The ordinary logs under a small part of the limit on microtasks, which a starved run soon reaches.
    pub(crate) fn logs_of_short_runs(
        &self,
        program: &Program,
        host: Host,
    ) -> Result<Exploration, ModelError> {
        let limits = Limits { microtasks: self.limits.microtasks / SHORT_RUNS_IN_THE_LIMIT, ..self.limits };
        let options = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: 1 };
        let request = Request { limits, ..self.request(program, host, Question::Explore(options)) };
        let (exploration, executor) = self.ask::<Exploration>(request)?;
        Ok(Exploration { executor, ..exploration })
    }

    /// The footprint of the first few schedules, which is quick to find however many there are.
    pub(crate) fn first_footprint(&self, program: &Program, host: Host) -> Result<Footprint, ModelError> {
        Ok(self.ask::<Exploration>(self.first_schedules(program, host))?.0.footprint)
    }

    /// What the embedded executor refuses in the first few schedules, if anything. Runaways are cut short.
    pub(crate) fn first_refusal(&self, program: &Program, host: Host) -> Option<String> {
        let mut request = self.first_schedules(program, host);
        request.limits.microtasks /= SHORT_RUNS_IN_THE_LIMIT;
        request.limits.iterations /= SHORT_RUNS_IN_THE_LIMIT as u64;
        let exploration: Exploration = self.ask_embedded(&request).ok()?;
        exploration.refusal().map(str::to_owned)
    }

    fn first_schedules<'a>(&self, program: &'a Program, host: Host) -> Request<'a> {
        const SCHEDULES: usize = 100;
        let limits = Limits { schedules: self.limits.schedules.min(SCHEDULES), ..self.limits };
        let options = ExploreOptions { max_stall: MaxStall::Any, explain: false, threads: 1 };
        Request { limits, ..self.request(program, host, Question::Explore(options)) }
    }

    /// Whether this whole log is permitted; `inconclusive` if the worker dies. With no `end`, any will do.
    pub fn allows(
        &self,
        program: &Program,
        host: Host,
        log: &[String],
        end: Option<End>,
    ) -> Result<Judgement, ModelError> {
        Ok(self.allows_and_executor(program, host, log, end)?.0)
    }

    /// The same, with the name of what ran the JavaScript.
    pub(crate) fn allows_and_executor(
        &self,
        program: &Program,
        host: Host,
        log: &[String],
        end: Option<End>,
    ) -> Result<(Judgement, String), ModelError> {
        self.ask(self.request(program, host, Question::Allows(log.into(), end)))
    }

    /// A schedule that gives this log, if one is found.
    pub fn trace(
        &self,
        program: &Program,
        host: Host,
        log: &[String],
        end: Option<End>,
    ) -> Result<Option<Trace>, ModelError> {
        Ok(self.ask(self.request(program, host, Question::Trace(log.into(), end)))?.0)
    }

    /// The logs, with a schedule for each of the first `most`.
    pub(crate) fn explore_schedules(
        &self,
        program: &Program,
        host: Host,
        options: ExploreOptions,
        most: usize,
    ) -> Result<(Exploration, Vec<Schedule>), ModelError> {
        let request = self.request(program, host, Question::ExploreSchedules(options, most));
        let ((exploration, schedules), executor) = self.ask::<(Exploration, Vec<Schedule>)>(request)?;
        Ok((Exploration { executor, ..exploration }, schedules))
    }

    /// A schedule, step by step, on the executor that it came from. The program must be known to parse.
    pub(crate) fn trace_schedule(
        &self,
        program: &Program,
        host: Host,
        executor: Executor,
        invocation: &Invocation,
        schedule: &Schedule,
        options: TraceOptions,
    ) -> Result<Result<Trace, ReplayError>, ModelError> {
        let request = self.request(program, host, Question::TraceSchedule(Cow::Borrowed(schedule), options));
        Ok(self.ask_on(executor, Request { invocation: invocation.clone(), ..request })?.0)
    }

    /// Looks for a schedule that fails. Also gives the name of what ran the JavaScript.
    pub(crate) fn check(
        &self,
        program: &Program,
        host: Host,
        invocation: &Invocation,
        options: CheckOptions,
        on_note: &dyn Fn(Note),
    ) -> Result<(Checked, String), ModelError> {
        let request = self.request(program, host, Question::Check(options));
        self.ask(Request { invocation: invocation.clone(), on_note: Some(on_note), ..request })
    }

    /// Runs a stored schedule. With a port, it waits there for a debugger.
    pub(crate) fn replay(
        &self,
        program: &Program,
        host: Host,
        invocation: &Invocation,
        schedule: &Schedule,
        port: Option<u16>,
        on_note: &dyn Fn(Note),
    ) -> Result<Result<Replayed, ReplayError>, ModelError> {
        let request = self.request(program, host, Question::Replay(Cow::Borrowed(schedule), port));
        Ok(self.ask(Request { invocation: invocation.clone(), on_note: Some(on_note), ..request })?.0)
    }

    fn request<'a>(&self, program: &'a Program, host: Host, question: Question<'a>) -> Request<'a> {
        let (limits, environment) = (self.limits, self.environment);
        Request {
            program: Cow::Borrowed(program),
            host,
            limits,
            environment,
            runtime: Runtime::Embedded,
            invocation: Invocation::default(),
            question,
            on_note: None,
        }
    }

    fn ask_worker<T: Answer>(&self, request: &Request) -> Result<T, ModelError> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut worker = waiting.map_or_else(|| self.start(), Ok)?;
        match worker.ask(request) {
            Ok(Reply { answer, served, is_bloated }) => {
                request.program.served.add(served);
                if !is_bloated {
                    idle().push(worker);
                }
                answer.map_err(|error| match error {
                    HostedError::Syntax(error) => ModelError::Syntax(error),
                    HostedError::Start(cause) => ModelError::Start(cause),
                })
            }
            Err(reason) => Ok(T::cut_short(reason)),
        }
    }

    fn start(&self) -> Result<Worker, ModelError> {
        let executable = self.executable.clone().map_or_else(worker::this_executable, Ok);
        executable
            .and_then(|path| Worker::start(&path, self.limits))
            .map_err(|error| ModelError::Start(error.to_string()))
    }
}
