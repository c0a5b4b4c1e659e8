//! From outcomes to verdicts.

mod assessment;
mod decision;
mod files;
mod model;
mod runtime;
mod stall;
mod stopped;

use std::time::Instant;

use loopcheck_core::{Engine, Exploration, Host, MaxStall};
use loopcheck_reports::{CaseResult, Expected, Verdict};

use decision::Decision;
pub(crate) use decision::severity;

use crate::{Entry, Expectation, ExploreOptions, ModelError, ModelPool};

/// The model's id among the engines.
pub(crate) const MODEL: &str = "model";

/// Runs cases and gives their verdicts.
#[derive(Debug, Clone, Copy)]
pub struct Judge<'a> {
    /// The model, whose limits hold for runtimes too.
    pub model: &'a ModelPool,
    /// How often a runtime runs each case.
    pub repeat: u32,
    /// How many threads the model may use for one case.
    pub threads: usize,
}

impl<'a> Judge<'a> {
    /// A judge that runs each case once.
    pub fn new(model: &'a ModelPool) -> Self {
        Self { model, repeat: 1, threads: 1 }
    }

    /// Whether the model's ordinary logs on `host` are the expected ones.
    pub fn on_model(&self, entry: &Entry, host: Host) -> CaseResult {
        let _files = files::share(&entry.case.program);
        self.result_of(entry, MODEL, host, model::judge)
    }

    /// Whether every log that `engine` prints is expected.
    pub fn on_engine(&self, entry: &Entry, engine: &dyn Engine) -> CaseResult {
        let info = engine.info();
        self.result_of(entry, &info.id, info.host, |subject, result| runtime::judge(subject, engine, result))
    }

    fn result_of(
        &self,
        entry: &Entry,
        engine: &str,
        host: Host,
        decide: impl FnOnce(CaseOnHost<'_>, &mut CaseResult) -> Result<Decision, ModelError>,
    ) -> CaseResult {
        let start = Instant::now();
        let expectation = entry.case.expect.on(host).filter(|stated| **stated != Expectation::AnyPermitted);
        let mut result = CaseResult::new(&entry.id, engine, host, Verdict::Pass);
        result.basis = entry.case.basis_on(host);
        result.expected = match expectation.cloned() {
            Some(Expectation::AnyOf(any_of)) => Expected { any_of, ..Expected::default() },
            Some(Expectation::Before { pairs, .. }) => Expected { before: pairs, ..Expected::default() },
            Some(Expectation::AnyPermitted) | None => Expected::default(),
        };
        let decision = match entry.lack_of(host) {
            Some(lack) => Decision::new(Verdict::Unsupported, lack),
            None => decide(CaseOnHost { judge: *self, entry, host, expectation }, &mut result)
                .unwrap_or_else(|error| Decision::new(Verdict::Error, entry.blame(&error))),
        };
        let duration_ms = start.elapsed().as_millis() as u64;
        CaseResult { verdict: decision.verdict, reason: decision.reason, duration_ms, ..result }
    }
}

/// One case on one host.
#[derive(Clone, Copy)]
struct CaseOnHost<'a> {
    judge: Judge<'a>,
    entry: &'a Entry,
    host: Host,
    /// `None` if the program may print whatever the model permits.
    expectation: Option<&'a Expectation>,
}

impl CaseOnHost<'_> {
    /// Every permitted log, however late the machine is.
    fn all_logs(&self) -> Result<Exploration, ModelError> {
        let options =
            ExploreOptions { max_stall: MaxStall::Any, explain: false, threads: self.judge.threads };
        self.judge.model.explore(&self.entry.case.program, self.host, options)
    }

    /// The error for a bare program that `error` ended for want of a module. Nothing of it was judged,
    /// however well the engine and the model agree on that.
    fn missing_module(&self, error: Option<&str>) -> Option<Decision> {
        let error = error.filter(|error| is_about_a_missing_module(error))?;
        let is_bare = self.entry.case.program.path.is_some();
        is_bare.then(|| Decision::new(Verdict::Error, format!("the program cannot load a module: {error}")))
    }
}

/// Whether an uncaught `error` says that a module was not found.
pub(crate) fn is_about_a_missing_module(error: &str) -> bool {
    /// In the words of Node and Bun, and of Deno.
    const COMPLAINTS: [&str; 5] = [
        "Cannot find package",
        "Cannot find module",
        "Module not found",
        "Could not find",
        "not a dependency",
    ];
    COMPLAINTS.iter().any(|complaint| error.contains(complaint))
}
