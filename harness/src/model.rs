//! Asks the model from a safe distance.
//!
//! A hostile program can abort the model's process or keep it busy for ever, so every question goes
//! to a worker: this same executable, started again.

mod process;
mod protocol;
mod worker;

use std::{
    borrow::Cow,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use loopcheck_core::{
    Completeness, End, Exploration, Footprint, Host, Judgement, Limits, MaxStall, Program, RuleSet,
    SyntaxError, Trace,
};
use loopcheck_model::ExploreOptions;
use process::Worker;
pub(crate) use process::end_all_workers;
use protocol::{Question, Reply, Request};
use serde::de::DeserializeOwned;
pub use worker::serve_if_worker;

/// The model, in as many worker processes as there are threads asking at once.
///
/// Workers start on demand, serve many questions, and end when the pool is dropped.
#[derive(Debug)]
pub struct ModelPool {
    executable: Option<PathBuf>,
    limits: Limits,
    idle: Mutex<Vec<Worker>>,
}

/// Why the model gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// The program does not parse.
    #[error("syntax error on line {line}: {0}", line = .0.line)]
    Syntax(#[from] SyntaxError),
    /// No worker could be started.
    #[error("the model could not start: {0}")]
    Start(String),
}

impl ModelPool {
    /// A pool of copies of this executable, whose `main` must start with [`serve_if_worker`].
    pub fn new(limits: Limits) -> Self {
        Self { executable: None, limits, idle: Mutex::default() }
    }

    /// A pool of copies of another executable that can serve, such as `loopcheck` itself.
    pub fn with_executable(executable: impl Into<PathBuf>, limits: Limits) -> Self {
        Self { executable: Some(executable.into()), ..Self::new(limits) }
    }

    /// The bounds on each question.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Parses the program. One that is too much for the parser counts as well formed.
    pub fn check_syntax(&self, program: &Program, host: Host) -> Result<(), ModelError> {
        self.ask(program, host, Question::CheckSyntax, |_| ())
    }

    /// Every permitted log; `incomplete` if the worker dies.
    pub fn explore(
        &self,
        program: &Program,
        host: Host,
        options: ExploreOptions,
    ) -> Result<Exploration, ModelError> {
        self.ask(program, host, Question::Explore(options), |reason| {
            no_logs(Completeness::Incomplete(reason))
        })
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

    /// The footprint of the first few schedules, which is quick to find however many there are.
    pub(crate) fn first_footprint(&self, program: &Program, host: Host) -> Result<Footprint, ModelError> {
        const SCHEDULES: usize = 100;
        let limits = Limits { schedules: self.limits.schedules.min(SCHEDULES), ..self.limits };
        let options = ExploreOptions { max_stall: MaxStall::Any, explain: false, threads: 1 };
        let on_death = |reason| no_logs(Completeness::Incomplete(reason));
        Ok(self.ask_within(limits, program, host, Question::Explore(options), on_death)?.footprint)
    }

    /// Whether this whole log is permitted; `inconclusive` if the worker dies. With no `end`, any will do.
    pub fn allows(
        &self,
        program: &Program,
        host: Host,
        log: &[String],
        end: Option<End>,
    ) -> Result<Judgement, ModelError> {
        self.ask(program, host, Question::Allows(log.into(), end), |reason| Judgement::Inconclusive {
            reason,
        })
    }

    /// A schedule that gives this log, if one is found.
    pub fn trace(
        &self,
        program: &Program,
        host: Host,
        log: &[String],
        end: Option<End>,
    ) -> Result<Option<Trace>, ModelError> {
        self.ask(program, host, Question::Trace(log.into(), end), |_| None)
    }

    fn ask<T: DeserializeOwned>(
        &self,
        program: &Program,
        host: Host,
        question: Question<'_>,
        on_death: impl FnOnce(String) -> T,
    ) -> Result<T, ModelError> {
        self.ask_within(self.limits, program, host, question, on_death)
    }

    fn ask_within<T: DeserializeOwned>(
        &self,
        limits: Limits,
        program: &Program,
        host: Host,
        question: Question<'_>,
        on_death: impl FnOnce(String) -> T,
    ) -> Result<T, ModelError> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut worker = waiting.map_or_else(|| self.start(), Ok)?;
        let request = Request { program: Cow::Borrowed(program), host, limits, question };
        match worker.ask(&request) {
            Ok(Reply { answer, is_bloated }) => {
                if !is_bloated {
                    idle().push(worker);
                }
                Ok(answer?)
            }
            Err(reason) => Ok(on_death(reason)),
        }
    }

    fn start(&self) -> Result<Worker, ModelError> {
        let executable = self.executable.clone().map_or_else(worker::this_executable, Ok);
        executable
            .and_then(|path| Worker::start(&path, self.limits))
            .map_err(|error| ModelError::Start(error.to_string()))
    }
}

pub(crate) fn no_logs(status: Completeness) -> Exploration {
    Exploration {
        status,
        coverage: None,
        outcomes: Vec::new(),
        more_with_stalls: None,
        forks: Vec::new(),
        rules: RuleSet::default(),
        footprint: Footprint::default(),
    }
}
