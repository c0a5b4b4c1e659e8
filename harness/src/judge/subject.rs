//! What is judged, and with which settings.

use loopcheck_core::{Exploration, Host};
use loopcheck_reports::Verdict;

use super::decision::Decision;
use crate::{Entry, Expectation, ModelError, ModelPool, missing_module};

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

/// One case on one host.
#[derive(Clone, Copy)]
pub(super) struct CaseOnHost<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) entry: &'a Entry,
    pub(super) host: Host,
    /// `None` if the program may print whatever the model permits.
    pub(super) expectation: Option<&'a Expectation>,
}

impl CaseOnHost<'_> {
    /// Every permitted log, however late the machine is.
    pub(super) fn all_logs(&self) -> Result<Exploration, ModelError> {
        self.judge.model.all_logs(&self.entry.case.program, self.host, self.judge.threads)
    }

    /// The error for a bare program that `error` ended for want of a module. Nothing of it was judged,
    /// however well the engine and the model agree on that.
    pub(super) fn missing_module(&self, error: Option<&str>) -> Option<Decision> {
        let error = error.filter(|_| self.entry.is_bare())?;
        missing_module::explain(error).map(|reason| Decision::new(Verdict::Error, reason))
    }
}
