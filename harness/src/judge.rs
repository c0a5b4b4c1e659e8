//! From outcomes to verdicts.

mod assessment;
mod decision;
mod files;
mod model;
mod runtime;
mod stall;
mod stopped;
mod subject;

use std::time::Instant;

use loopcheck_core::{Engine, Host};
use loopcheck_reports::{CaseResult, Expected, Verdict};

use decision::Decision;
pub(crate) use decision::severity;
use subject::CaseOnHost;
pub use subject::Judge;

use crate::{Entry, Expectation, ModelError, ModelPool};

/// The model's id among the engines.
pub(crate) const MODEL: &str = "model";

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
