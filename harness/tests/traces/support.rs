//! The model on one host and one executor.

use std::{path::Path, time::Duration};

use loopcheck::{Case, Executor, Host, Limits, ModelPool, Program, traced_logs};
use loopcheck_core::{Step, Trace};
use loopcheck_reports::HostLogs;

use crate::consistency::assert_consistent;

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_loopcheck");
const MOST_TRACES: usize = 6;

#[derive(Clone)]
pub struct Setting {
    pub host: Host,
    pub executor: Executor,
    /// The `--engine` values that name its runtime.
    pub specs: Vec<String>,
}

impl Setting {
    /// Patient, so that a loaded machine changes no answer.
    pub fn limits(&self) -> Limits {
        Limits { timeout: Duration::from_secs(240), microtasks: 5_000, ..Limits::default() }
    }

    pub fn model(&self) -> Model {
        self.model_within(self.limits())
    }

    pub fn model_within(&self, limits: Limits) -> Model {
        let pool =
            ModelPool::with_executable(EXECUTABLE, limits).executor(self.executor).with_engines(&self.specs);
        Model { pool, host: self.host }
    }
}

pub struct Model {
    pool: ModelPool,
    host: Host,
}

impl Model {
    /// The logs, of which the first few must have a trace, and every trace must be consistent.
    pub fn logs(&self, program: &Program) -> HostLogs {
        let logs = traced_logs(&self.pool, program, self.host, MOST_TRACES).unwrap();
        assert_eq!(
            logs.traces.len(),
            logs.logs.len().min(MOST_TRACES),
            "a log has no trace:\n{}",
            program.source
        );
        logs.traces.iter().for_each(|trace| assert_consistent(trace, &program.source));
        logs
    }

    /// The trace of the log that has these lines.
    pub fn trace(&self, source: &str, log: &[&str]) -> Trace {
        let logs = self.logs(&Program::script(source));
        let found = logs.traces.iter().find(|trace| trace.result.outcome.log == log);
        found.unwrap_or_else(|| panic!("no {log:?} in {:?}: {:?}", logs.logs, logs.status)).clone()
    }
}

pub fn lesson_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/lab/tour"))
}

pub fn lesson(file: &Path) -> Case {
    let file = lesson_folder().join(file);
    Case::from_yaml(&file, &std::fs::read_to_string(&file).unwrap()).unwrap()
}

pub fn printing<'a>(trace: &'a Trace, line: &str) -> &'a Step {
    trace.steps.iter().find(|step| step.printed == [line]).unwrap()
}

/// For each deciding choice, what runs there and what could have run instead.
pub fn deciding(trace: &Trace) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    for step in &trace.steps {
        let changes = step.choice.iter().flat_map(|choice| &choice.changes);
        pairs.extend(
            changes.map(|change| (step.stack.last().map_or("", String::as_str), change.other.as_str())),
        );
    }
    pairs
}
