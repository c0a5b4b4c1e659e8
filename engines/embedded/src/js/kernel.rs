//! The state that every realm has, and the calls by which an API reports what the program did.

use std::{any::Any, hash::BuildHasher, path::Path, rc::Rc};

use boa_engine::{Context, JsError, JsResult, error::PanicError};
use loopcheck_core::{Host, Limits, Rule, RuleSet, Thrown};
use loopcheck_model::{Event, JobId, Stop};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    discarded::Discarded,
    hooks::HostHooks,
    location::{self, Origins},
    microtasks::Microtasks,
    objects::Objects,
    precautions::Precautions,
    readings::Readings,
    recording::{self, Recorder},
    reuse,
    source::Compiled,
    text,
};

pub(super) struct Effects<E>(pub Vec<E>);

pub(super) struct Kernel {
    pub host: Host,
    pub limits: Limits,
    pub hooks: HostHooks,
    /// The events of the current command. Effects are kept apart, since their type is the host's.
    pub slots: Vec<Event<()>>,
    pub lines: Vec<String>,
    /// Output since the last line break.
    pub unfinished_line: String,
    pub lines_printed: usize,
    pub stop: Option<Stop>,
    /// The uncaught error that is ending the run.
    pub error: Option<Box<Thrown>>,
    pub rules: RuleSet,
    pub has_written_files: bool,
    pub jobs: Jobs,
    pub microtasks: Microtasks,
    pub readings: Readings,
    pub objects: Objects,
    /// Every source compiled so far, by path.
    pub sources: Vec<Rc<Compiled>>,
    pub precautions: Precautions,
    pub origins: Origins,
    pub discarded: Discarded,
    pub recorder: Option<Box<Recorder>>,
}

/// The callbacks that wait in the loop.
#[derive(Default)]
pub(super) struct Jobs {
    next_id: u64,
    /// How often each job has run.
    waiting: FxHashMap<JobId, u32>,
}

impl Jobs {
    /// Starts a command. The jobs that it makes are named after it.
    pub fn start(&mut self, job: Option<JobId>) {
        let runs = job.and_then(|job| self.waiting.get_mut(&job)).map(|runs| {
            *runs += 1;
            *runs
        });
        if let Some(job) = job {
            self.next_id = FxBuildHasher.hash_one((job, runs, runs.is_none().then_some(self.next_id))) >> 1;
        }
    }
}

pub(super) fn kernel(js: &mut Context) -> &mut Kernel {
    state(js)
}

/// Adds per-realm state, for [`state`] to find.
pub(crate) fn insert_state<T: Any>(js: &mut Context, value: T) {
    js.insert_data(value);
}

/// Per-realm state, by its type.
pub(crate) fn state<T: Any>(js: &mut Context) -> &mut T {
    js.host_defined_mut().get_mut::<T>().expect("the platform installs its state")
}

pub(crate) fn host(js: &mut Context) -> Host {
    kernel(js).host
}

/// Tells the loop something. `E` must be the loop's effect type.
pub(crate) fn emit<E: Any>(js: &mut Context, effect: E) {
    if kernel(js).stop.is_none() {
        kernel(js).slots.push(Event::Effect(()));
        kernel(js).readings.clock.note_progress();
        state::<Effects<E>>(js).0.push(effect);
    }
}

/// Records that a real run would have changed the disk.
pub(crate) fn note_file_write(js: &mut Context) {
    kernel(js).has_written_files = true;
}

/// Records that a rule was reached.
pub(crate) fn rule(js: &mut Context, rule: Rule) {
    kernel(js).rules.insert(rule);
    recording::rule_used(js, rule);
}

/// Names a callback for the loop. `label` is a noun, such as "the 5 ms timer".
/// The next effect emitted should be the one that queues it.
pub(crate) fn new_job(js: &mut Context, placed_by: Rule, label: impl FnOnce() -> String) -> JobId {
    kernel(js).rules.insert(placed_by);
    let job = new_quiet_job(js, placed_by, label);
    recording::job_queued(js, job);
    job
}

/// The same for a callback that is not queued yet, and may never be.
pub(crate) fn new_quiet_job(js: &mut Context, placed_by: Rule, label: impl FnOnce() -> String) -> JobId {
    let jobs = &mut kernel(js).jobs;
    jobs.next_id += 1;
    let job = JobId(jobs.next_id);
    jobs.waiting.insert(job, 0);
    location::job_made(job, js);
    recording::job_made(js, job, placed_by, label);
    job
}

/// A job has run for the last time, or was cancelled.
pub(crate) fn end_job(js: &mut Context, job: JobId) {
    kernel(js).jobs.waiting.remove(&job);
    kernel(js).origins.forget(job);
}

/// Ends the run. The error cannot be caught, and nothing that the program does afterwards counts.
pub(crate) fn stop(js: &mut Context, why: Stop) -> JsError {
    kernel(js).stop.get_or_insert(why);
    // Boa need not tidy up after code that is cut off.
    if js.stack_trace().next().is_some() {
        reuse::forbid(js);
    }
    PanicError::new("stopped").into()
}

/// Ends the run at something that is not modelled. `what` names it, such as "`fs.watch`".
pub(crate) fn refuse(js: &mut Context, what: impl AsRef<str>) -> JsError {
    let place = location::describe_current(js);
    stop(js, Stop::Unsupported(format!("{} ({place})", what.as_ref())))
}

/// The same for something at a line of a source that is not running.
pub(crate) fn refuse_at(js: &mut Context, what: impl AsRef<str>, path: &Path, line: u32) -> JsError {
    match location::in_file(path, line, js) {
        Some(place) => stop(js, Stop::Unsupported(format!("{} ({place})", what.as_ref()))),
        None => refuse(js, what),
    }
}

/// Ends the run at a limit.
pub(crate) fn incomplete(js: &mut Context, reason: String) -> JsError {
    stop(js, Stop::Incomplete(reason))
}

/// Fails if the run has been stopped. Boa loses such an error when an async function resumes.
pub(super) fn check_running(js: &mut Context) -> JsResult<()> {
    kernel(js).stop.clone().map_or(Ok(()), |why| Err(stop(js, why)))
}

/// Prints a line.
pub(crate) fn print(js: &mut Context, line: &str) -> JsResult<()> {
    write(js, line)?;
    write(js, "\n")
}

/// Ends a line that was left unfinished, as the end of the output does.
pub(crate) fn flush(js: &mut Context) -> JsResult<()> {
    if kernel(js).unfinished_line.is_empty() { Ok(()) } else { write(js, "\n") }
}

/// Prints text that need not end its line.
pub(crate) fn write(js: &mut Context, output: &str) -> JsResult<()> {
    check_running(js)?;
    text::check_printable(js, output)?;
    kernel(js).readings.clock.note_progress();
    let mut parts = output.split('\n');
    kernel(js).unfinished_line.extend(parts.next());
    for part in parts {
        let kernel = kernel(js);
        if kernel.lines_printed == kernel.limits.lines {
            let reason = format!("it prints more than {} lines (raise --max-lines)", kernel.limits.lines);
            return Err(incomplete(js, reason));
        }
        let line = std::mem::replace(&mut kernel.unfinished_line, part.to_owned());
        kernel.lines_printed += 1;
        recording::line_printed(js, &line);
        self::kernel(js).lines.push(line);
    }
    Ok(())
}
