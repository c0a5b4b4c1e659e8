//! The calls by which the APIs add to a recording. Each does nothing unless one is kept.

use boa_engine::{
    Context, native_function::NativeFunctionObject, object::builtins::JsFunction, vm::SourcePath,
};
use loopcheck_core::{Rule, StepKind};
use loopcheck_model::{
    Command, JobId,
    recording::{Happening, Label, MOST_WAITING, Recording, Topic, Use},
};

use crate::js::{kernel::kernel, shims::REACTIONS_OF_AN_AWAIT};

const MOST_FRAMES: usize = 12;

fn recording(js: &mut Context) -> Option<&mut Recording> {
    kernel(js).recording.as_deref_mut()
}

/// The entry point's current line, and the call stack, outermost first.
fn locate(js: &mut Context) -> (Option<u32>, Vec<String>) {
    let entry = recording(js).map(|recording| recording.entry_name.clone()).unwrap_or_default();
    let (mut line, mut stack) = (None, Vec::new());
    for frame in js.stack_trace().take(MOST_FRAMES).map(|frame| frame.position()) {
        if matches!(&frame.path, SourcePath::Path(path) if path.ends_with(&entry)) {
            line = line.or(frame.position.map(|at| at.line_number()));
        }
        let name = frame.function_name.to_std_string_lossy();
        stack.insert(
            0,
            if name.is_empty() || name.starts_with('<') { "(anonymous)".to_owned() } else { name },
        );
    }
    (line, stack)
}

fn new_label(js: &mut Context, rule: Rule, noun: impl FnOnce() -> String) -> Option<usize> {
    recording(js)?;
    let line = locate(js).0;
    let kept = recording(js)?;
    kept.made_by.insert(kept.labels.len(), kept.running);
    kept.labels.push(Label { noun: noun(), rule, line, file: None });
    Some(kept.labels.len() - 1)
}

/// Says that the program has called something that `rule` is about.
pub(super) fn rule_used(js: &mut Context, rule: Rule) -> Option<()> {
    recording(js)?;
    let line = locate(js).0;
    let kept = recording(js)?;
    kept.uses.insert(Use { rule, line, by: kept.running });
    Some(())
}

fn happen(js: &mut Context, kind: StepKind, topic: Topic) -> Option<&mut Happening> {
    if recording(js)?.is_full() {
        return None;
    }
    let (line, stack) = locate(js);
    let kernel = kernel(js);
    let kept = kernel.recording.as_deref_mut()?;
    let ticks = kept.ticks.iter().copied().take(MOST_WAITING).collect();
    let microtasks =
        kernel.microtasks.queue.iter().map(|microtask| microtask.serial).take(MOST_WAITING).collect();
    let waiting = if kept.queue_names.len() > 1 { vec![ticks, microtasks] } else { vec![microtasks] };
    let events = kernel.slots.len();
    let happening =
        Happening { kind, topic, line, stack, printed: Vec::new(), painted: None, events, waiting };
    kept.add(happening)
}

fn start(js: &mut Context, kind: StepKind, label: usize) -> Option<()> {
    recording(js)?.running = label;
    happen(js, kind, Topic::Started(label)).map(drop)
}

pub(super) fn command_started(js: &mut Context, command: &impl Command) -> Option<()> {
    let kept = recording(js)?;
    if !kept.cut {
        kept.commands.push(Vec::new());
    }
    let label = match command.job().and_then(|job| kept.jobs.get(&job)) {
        Some(label) => *label,
        None => {
            let label = command.cause().and_then(|(noun, rule)| new_label(js, rule, || noun.to_owned()))?;
            // The loop itself starts it.
            recording(js)?.made_by.remove(&label);
            label
        }
    };
    recording(js)?.task = label;
    start(js, StepKind::Task, label)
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
    happen(js, StepKind::Queue, Topic::Queued(label))?.events += 1;
    Some(())
}

/// Says that a callback starts within the current command. `noun` is such as "a `click` listener".
/// Gives what it interrupts, for [`resume`].
pub(crate) fn announce(
    js: &mut Context,
    kind: StepKind,
    rule: Rule,
    noun: impl FnOnce() -> String,
) -> Option<usize> {
    kernel(js).rules.insert(rule);
    let interrupted = recording(js)?.running;
    new_label(js, rule, noun).and_then(|label| start(js, kind, label));
    Some(interrupted)
}

/// The entry point's current line, if a recording is kept.
pub(crate) fn current_line(js: &mut Context) -> Option<u32> {
    recording(js)?;
    locate(js).0
}

/// As [`announce`], for a callback that was handed over at `line`.
pub(crate) fn announce_from(
    js: &mut Context,
    kind: StepKind,
    rule: Rule,
    line: Option<u32>,
    noun: impl FnOnce() -> String,
) -> Option<usize> {
    let interrupted = announce(js, kind, rule, noun)?;
    recording(js)?.labels.last_mut()?.line = line;
    Some(interrupted)
}

/// Says that a job starts within the current command.
pub(crate) fn announce_job(js: &mut Context, kind: StepKind, job: JobId) -> Option<()> {
    let label = *recording(js)?.jobs.get(&job)?;
    start(js, kind, label)
}

/// The callback that was announced has returned.
pub(crate) fn resume(js: &mut Context, interrupted: Option<usize>) {
    if let Some((kept, label)) = recording(js).zip(interrupted) {
        kept.running = label;
    }
}

/// Says that a frame shows `text`.
pub(crate) fn painted(js: &mut Context, text: impl FnOnce(&mut Context) -> String) -> Option<()> {
    kernel(js).rules.insert(Rule::Paint);
    let (label, text) = (new_label(js, Rule::Paint, || "the paint".to_owned())?, text(js));
    recording(js)?.running = label;
    happen(js, StepKind::Render, Topic::Said("The frame is painted.".to_owned(), Rule::Paint))?.painted =
        Some(text);
    Some(())
}

pub(super) fn line_printed(js: &mut Context, line: &str) -> Option<()> {
    let topic = recording(js)?.line_printed(line);
    happen(js, StepKind::Log, topic)?.printed.push(line.to_owned());
    Some(())
}

/// The number of a new microtask. Without a name it is a promise job.
pub(super) fn new_microtask(js: &mut Context, name: Option<(Rule, &str)>) -> usize {
    let (rule, noun) = name.unwrap_or((Rule::PromiseJobs, "a promise job"));
    new_label(js, rule, || noun.to_owned()).unwrap_or(0)
}

pub(super) fn microtask_queued(js: &mut Context, serial: usize) {
    happen(js, StepKind::Queue, Topic::Queued(serial));
}

/// Marks the point between a task and the first tick or microtask after it.
pub(super) fn before_microtask(js: &mut Context) -> Option<()> {
    let topic = recording(js)?.drain_starts()?;
    happen(js, StepKind::Loop, topic)?.stack.clear();
    Some(())
}

pub(super) fn microtask_started(js: &mut Context, serial: usize) {
    start(js, StepKind::Microtask, serial);
}

pub(crate) fn tick_queued(js: &mut Context, noun: &str) -> Option<()> {
    let label = new_label(js, Rule::TickDrain, || noun.to_owned())?;
    recording(js)?.ticks.push_back(label);
    happen(js, StepKind::Queue, Topic::Queued(label)).map(drop)
}

pub(crate) fn tick_started(js: &mut Context) -> Option<()> {
    before_microtask(js);
    let label = recording(js)?.ticks.pop_front()?;
    start(js, StepKind::Microtask, label)
}

pub(super) fn await_reached(js: &mut Context) -> Option<()> {
    recording(js)?.awaiting.0 = REACTIONS_OF_AN_AWAIT;
    recording(js)?.awaiting.1 = locate(js).0;
    Some(())
}

pub(super) fn reaction_made(js: &mut Context, callback: &JsFunction) -> Option<usize> {
    let kept = recording(js)?;
    let is_native = callback.is::<NativeFunctionObject>();
    // What awaiting a thenable queues first is a call of that thenable's `then`.
    let is_await = is_native && kept.awaiting.0 > 0;
    kept.awaiting.0 -= u8::from(is_await);
    let (rule, noun) = match (is_await, is_native) {
        (true, _) => (Rule::Await, "after `await`"),
        (false, true) => (Rule::PromiseResolution, "a step that passes a result on"),
        (false, false) => (Rule::PromiseJobs, "the `then` callback"),
    };
    let label = new_label(js, rule, || noun.to_owned())?;
    let kept = recording(js)?;
    if is_await {
        kept.labels[label].line = kept.awaiting.1;
    }
    Some(label)
}

/// The running promise job turns out to be this reaction.
pub(super) fn reaction_started(js: &mut Context, label: Option<usize>) -> Option<()> {
    let (label, kept) = (label?, recording(js)?);
    kept.labels[kept.running] = kept.labels[label].clone();
    let text = kept.labels[label].text();
    let started = kept.commands.last_mut()?.last_mut().filter(|_| !kept.cut)?;
    started.stack = vec![text];
    Some(())
}
