//! Asks the model for all that the lab shows of one program.

use std::path::Path;

use loopcheck_core::{Completeness, Host, Limits, ORDINARY_STALL_MS};
use loopcheck_model::TraceOptions;
use loopcheck_reports::{HostLogs, Lesson};
use rayon::prelude::*;

use crate::{
    Entry, InputError, ModelError, ModelPool,
    check::ScheduleFile,
    cli::page::PageArgs,
    model::no_logs,
    traced_logs::{traced_logs, with_traces},
};

pub(super) struct LessonMaker {
    pub model: ModelPool,
    /// How many logs get a schedule, on each host.
    pub most_traces: usize,
}

impl LessonMaker {
    pub fn lesson(&self, entry: &Entry, hosts: Vec<Host>) -> Result<Lesson, ModelError> {
        let on = |host| match entry.lack_of(host) {
            Some(lack) => Ok(HostLogs::new(host, no_logs(Completeness::Unsupported(lack)))),
            None => traced_logs(&self.model, &entry.case.program, host, self.most_traces),
        };
        Ok(Lesson { hosts: hosts.into_par_iter().map(on).collect::<Result<_, _>>()?, ..unexplored(entry) })
    }
}

/// The `chosen` hosts, or else those that a user's program is for.
pub(super) fn hosts_of(entry: &Entry, chosen: &[Host]) -> Vec<Host> {
    if chosen.is_empty() { entry.hosts() } else { chosen.to_vec() }
}

/// The program alone, on no host.
pub(super) fn unexplored(entry: &Entry) -> Lesson {
    let mut case = entry.record();
    if entry.is_bare() && entry.case.program.path.is_some() {
        case.title = entry.case.program.file_name().to_owned();
    }
    Lesson { case, hosts: Vec::new(), never_printed: Vec::new() }
}

/// The one schedule that `check --out` saved.
pub(super) fn of_schedule(
    file: &Path,
    schedule: &Path,
    page: &PageArgs,
    limits: Limits,
) -> Result<Lesson, InputError> {
    let stored = ScheduleFile::read(schedule)?;
    let (host, executor) = (stored.host, stored.executor());
    let model = ModelPool::new(limits).executor(executor).with_own_environment();
    let entry = page.or(&stored.visit).apply(Entry::load(file, &model)?)?;
    let program = &entry.case.program;
    model.check_syntax(program, host).map_err(|error| entry.blame(&error))?;
    let options = TraceOptions { try_choices_within_ms: Some(ORDINARY_STALL_MS) };
    let traced = model.trace_schedule(program, host, executor, &stored.invocation, &stored.schedule, options);
    let trace = traced.map_err(|error| entry.blame(&error))?.map_err(|error| stored.blame(file, error))?;
    let mut exploration = no_logs(Completeness::Incomplete("only the saved schedule is shown".to_owned()));
    exploration.outcomes.push(trace.result.clone());
    let logs = with_traces(HostLogs::new(host, exploration), vec![trace], executor);
    Ok(Lesson { hosts: vec![logs], ..unexplored(&entry) })
}
