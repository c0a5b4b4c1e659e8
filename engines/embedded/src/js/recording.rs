//! The calls by which the APIs add to a recording. Each does nothing unless one is kept.

use std::collections::VecDeque;

use boa_engine::{
    Context, JsValue, native_function::NativeFunctionObject, object::builtins::JsFunction, vm::SourcePath,
};
use loopcheck_core::{Rule, StepKind};
use loopcheck_model::{
    Command, JobId,
    recording::{Label, MicrotaskQueue, Position, Recording, Use},
};

use super::{kernel::kernel, location, thrown};

const MOST_FRAMES: usize = 40;

/// One for each way that the promise can settle.
pub(super) const REACTIONS_OF_AN_AWAIT: u8 = 2;

/// A recording, and what this executor needs to make it.
struct Recorder {
    recording: Recording,
    ticks: VecDeque<usize>,
    /// How many reactions the current `await` has yet to make, and its line.
    awaiting: (u8, Option<u32>),
}

/// Has the run add to `recording`.
pub(super) fn keep(recording: Recording, js: &mut Context) {
    js.insert_data(Recorder { recording, ticks: VecDeque::new(), awaiting: (0, None) });
}

pub(super) fn take(js: &mut Context) -> Option<Recording> {
    Some(js.remove_data::<Recorder>()?.recording)
}

fn recorder(js: &mut Context) -> Option<&mut Recorder> {
    js.host_defined_mut().get_mut()
}

fn recording(js: &mut Context) -> Option<&mut Recording> {
    recorder(js).map(|recorder| &mut recorder.recording)
}

pub(crate) fn is_recording(js: &mut Context) -> bool {
    recorder(js).is_some()
}

/// The entry point's current line, if a recording is kept.
pub(crate) fn current_line(js: &mut Context) -> Option<u32> {
    let entry = recording(js)?.entry_name.clone();
    js.stack_trace().take(MOST_FRAMES).map(|frame| frame.position()).find_map(|frame| match &frame.path {
        SourcePath::Path(path) if path.ends_with(&entry) => Some(frame.position?.line_number()),
        _ => None,
    })
}

fn position(js: &mut Context) -> Option<Position> {
    let events = kernel(js).events.len();
    if recording(js)?.is_full() {
        return Some(Position::outside(events));
    }
    let own = (js.stack_trace().map(|frame| frame.position()))
        .filter(|frame| !matches!(&frame.path, SourcePath::Path(path) if location::is_internal(path)));
    let names = own.take(MOST_FRAMES + 1).map(|frame| frame.function_name.to_std_string_lossy());
    let mut frames: Vec<String> =
        names.map(|name| if name.starts_with('<') { String::new() } else { name }).collect();
    let is_partial = frames.len() > MOST_FRAMES;
    frames.reverse();
    Some(Position::new(current_line(js), frames, is_partial, events))
}

fn new_label(js: &mut Context, rule: Rule, noun: impl FnOnce() -> String) -> Option<usize> {
    let line = current_line(js);
    let kept = recording(js)?;
    let label = kept.add_label(Label { line, ..Label::new(noun(), rule) });
    kept.made_by.insert(label, kept.running());
    Some(label)
}

/// Says that the program has called something that `rule` is about.
pub(super) fn rule_used(js: &mut Context, rule: Rule) -> Option<()> {
    let line = current_line(js);
    let kept = recording(js)?;
    kept.uses.insert(Use { rule, line, by: kept.running() });
    Some(())
}

pub(super) fn command_started(js: &mut Context, command: &impl Command) -> Option<()> {
    let kept = recording(js)?;
    kept.command_started();
    let of_job = command.job().and_then(|job| kept.jobs.get(&job).copied());
    let label =
        of_job.or_else(|| command.cause().map(|(noun, rule)| kept.add_label(Label::new(noun, rule))))?;
    kept.task_started(label);
    Some(())
}

pub(super) fn job_made(
    js: &mut Context,
    job: JobId,
    rule: Rule,
    noun: impl FnOnce() -> String,
) -> Option<()> {
    let label = new_label(js, rule, noun)?;
    recording(js)?.jobs.insert(job, label);
    Some(())
}

pub(super) fn job_queued(js: &mut Context, job: JobId) -> Option<()> {
    let label = *recording(js)?.jobs.get(&job)?;
    let position = position(js)?;
    recording(js)?.job_queued(label, position);
    Some(())
}

fn start(js: &mut Context, kind: StepKind, label: usize) -> Option<usize> {
    let position = position(js)?;
    Some(recording(js)?.callback_started(kind, label, position))
}

/// Says that a callback starts within the current command. `noun` is such as "a `click` listener".
/// Gives what it interrupts, for [`resume`].
pub(crate) fn announce(
    js: &mut Context,
    kind: StepKind,
    rule: Rule,
    noun: impl FnOnce() -> String,
) -> Option<usize> {
    let line = current_line(js);
    announce_from(js, kind, rule, line, noun)
}

/// As [`announce`], for a callback that was handed over at `line`.
pub(crate) fn announce_from(
    js: &mut Context,
    kind: StepKind,
    rule: Rule,
    line: Option<u32>,
    noun: impl FnOnce() -> String,
) -> Option<usize> {
    kernel(js).rules.insert(rule);
    let label = new_label(js, rule, noun)?;
    recording(js)?.labels[label].line = line;
    start(js, kind, label)
}

/// Says that `process` emits an event, which a trace shows only if a listener does something.
pub(crate) fn announce_event(js: &mut Context, kind: StepKind, rule: Rule, event: &str) -> Option<usize> {
    kernel(js).rules.insert(rule);
    let label = new_label(js, rule, || format!("the `{event}` event"))?;
    recording(js)?.show_only_if_used(label);
    start(js, kind, label)
}

/// Says that a job starts within the current command.
pub(crate) fn announce_job(js: &mut Context, kind: StepKind, job: JobId) -> Option<usize> {
    let label = *recording(js)?.jobs.get(&job)?;
    start(js, kind, label)
}

/// The callback that was announced has returned.
pub(crate) fn resume(js: &mut Context, interrupted: Option<usize>) {
    if let Some((kept, label)) = recording(js).zip(interrupted) {
        kept.resume(label);
    }
}

/// Says that a frame shows `text`.
pub(crate) fn painted(js: &mut Context, text: impl FnOnce(&mut Context) -> String) -> Option<()> {
    kernel(js).rules.insert(Rule::Paint);
    recording(js)?;
    let (text, events) = (text(js), kernel(js).events.len());
    recording(js)?.painted(text, events);
    Some(())
}

pub(super) fn line_printed(js: &mut Context, line: &str) -> Option<()> {
    let position = position(js)?;
    recording(js)?.line_printed(line, position);
    Some(())
}

/// Says that nothing has caught an exception, or handled a rejection.
pub(crate) fn threw(js: &mut Context, error: &JsValue, is_rejection: bool) -> Option<()> {
    let position = position(js)?;
    let error = thrown::describe(error, js);
    recording(js)?.threw(error, is_rejection, position);
    Some(())
}

/// The number of a new microtask. Without a name it is a promise job.
pub(super) fn new_microtask(js: &mut Context, name: Option<(Rule, &str)>) -> usize {
    let (rule, noun) = name.unwrap_or((Rule::PromiseJobs, "a promise job"));
    new_label(js, rule, || noun.to_owned()).unwrap_or(0)
}

pub(super) fn microtask_queued(js: &mut Context, serial: usize) -> Option<()> {
    let position = position(js)?;
    recording(js)?.microtask_queued(MicrotaskQueue::Microtasks, serial, position);
    Some(())
}

pub(super) fn microtask_started(js: &mut Context, serial: usize) -> Option<()> {
    let events = kernel(js).events.len();
    recording(js)?.microtask_started(serial, events);
    Some(())
}

pub(super) fn microtask_ended(js: &mut Context) -> Option<()> {
    recording(js)?.microtask_ended();
    Some(())
}

pub(crate) fn tick_queued(js: &mut Context, noun: &str) -> Option<()> {
    let label = new_label(js, Rule::TickDrain, || noun.to_owned())?;
    let position = position(js)?;
    recorder(js)?.ticks.push_back(label);
    recording(js)?.microtask_queued(MicrotaskQueue::Ticks, label, position);
    Some(())
}

pub(crate) fn tick_started(js: &mut Context) -> Option<()> {
    let label = recorder(js)?.ticks.pop_front()?;
    microtask_started(js, label)
}

pub(super) fn await_reached(js: &mut Context) -> Option<()> {
    let line = current_line(js);
    recorder(js)?.awaiting = (REACTIONS_OF_AN_AWAIT, line);
    Some(())
}

pub(super) fn reaction_made(js: &mut Context, callback: &JsFunction) -> Option<usize> {
    let (reactions_left, line_of_await) = recorder(js)?.awaiting;
    let is_native = callback.is::<NativeFunctionObject>();
    // What awaiting a thenable queues first is a call of that thenable's `then`.
    let is_await = is_native && reactions_left > 0;
    let (rule, noun) = match (is_await, is_native) {
        (true, _) => (Rule::Await, "after `await`"),
        (false, true) => (Rule::PromiseResolution, "a step that passes a result on"),
        (false, false) => (Rule::PromiseJobs, "the `then` callback"),
    };
    let label = new_label(js, rule, || noun.to_owned())?;
    if is_await {
        recorder(js)?.awaiting.0 -= 1;
        recording(js)?.labels[label].line = line_of_await;
    }
    Some(label)
}

/// The running promise job turns out to be this reaction.
pub(super) fn reaction_started(js: &mut Context, label: Option<usize>) -> Option<()> {
    let (label, kept) = (label?, recording(js)?);
    let running = kept.running();
    kept.labels[running] = kept.labels[label].clone();
    Some(())
}

/// Records that a rule was reached.
pub(crate) fn rule(js: &mut Context, rule: Rule) {
    kernel(js).rules.insert(rule);
    rule_used(js, rule);
}
