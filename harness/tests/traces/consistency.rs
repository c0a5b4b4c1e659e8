//! What must hold between a trace's sentences, stack, queues, clock and console, at every step.

use loopcheck_core::{End, QueueKind, Step, StepKind, Trace};
use loopcheck_reports::trace_table;

/// A queue's last item, where it has more than a step lists.
const MORE: &str = "and more";

/// Work that joins no queue of the trace's: the entry point, a listener, an event of `process` and the like.
const NEVER_QUEUED: [&str; 8] = [
    "the script",
    "the main module",
    "listener",
    "` event",
    "Observer` callback",
    "a forced layout",
    "a microtask inside Node",
    "a frame",
];

/// The one event of Node's that does wait in a queue.
const QUEUED_EVENT: &str = "the `close` event of the port";

type Checked = Result<(), String>;

pub fn assert_consistent(trace: &Trace, source: &str) {
    if let Err(fault) = check(trace, source) {
        panic!("{fault}, on {}\n{source}\n{}", trace.host, trace_table(trace));
    }
}

pub fn check(trace: &Trace, source: &str) -> Checked {
    let steps = &trace.steps;
    let console = steps.iter().flat_map(|step| &step.printed);
    require(console.eq(&trace.result.outcome.log), "the console is not the log")?;
    let last = steps.last().ok_or("there is no step")?;
    require(last.kind == StepKind::End, "the last step is not the end")?;
    require(
        last.stack.is_empty() != (trace.result.outcome.end == End::Hung),
        "only a hung run keeps a stack",
    )?;
    let has_told_error = steps.iter().any(|step| step.kind == StepKind::Error);
    require(trace.result.error.is_none() || has_told_error, "no step shows the error that ends the run")?;

    for (index, step) in steps.iter().enumerate() {
        let checked = check_step(step, &steps[..index], source);
        checked.map_err(|fault| {
            format!("at step {}, {fault}: {:?} with {:?}", index + 1, step.stack, step.queues)
        })?;
    }
    Ok(())
}

fn check_step(step: &Step, earlier: &[Step], source: &str) -> Checked {
    let is_in_source = |line| (1..=source.lines().count()).contains(&(line as usize));
    require(step.line.is_none_or(is_in_source), "the line is not in the source")?;
    check_console(step)?;
    check_stack(step, earlier)?;
    let Some(before) = earlier.last() else { return Ok(()) };
    require(before.clock_ms <= step.clock_ms, "the clock goes back")?;
    require(step.kind != StepKind::Loop || step != before, "the step repeats the one before")?;
    let is_whole = |step: &Step| waiting(step).iter().all(|item| item != MORE);
    if step.kind != StepKind::Elided && is_whole(step) && is_whole(before) {
        check_queues(step, before)?;
    }
    Ok(())
}

fn check_console(step: &Step) -> Checked {
    match (step.kind, &step.printed[..]) {
        (StepKind::Log, [line]) => {
            require(step.say.starts_with(&format!("It prints \"{line}\".")), "the sentence has another line")
        }
        (kind, printed) => {
            require(kind == StepKind::Elided || printed.is_empty(), "it prints without saying so")
        }
    }
}

fn check_stack(step: &Step, earlier: &[Step]) -> Checked {
    if matches!(step.kind, StepKind::Loop | StepKind::Elided) {
        return require(step.stack.is_empty(), "the loop moves on while the stack is not empty");
    }
    if let Some(started) = subject(step, "Now running: ") {
        require(
            step.stack.last().map(|top| plain(top)) == Some(started),
            "what runs is not on top of the stack",
        )?;
        require(
            step.kind != StepKind::Microtask || step.stack.len() == 1,
            "a microtask runs above other code",
        )?;
    }
    // Only an element's attribute, or another file, has code without a line.
    let runs_code = step.line.is_some() && matches!(step.kind, StepKind::Log);
    require(!runs_code || !step.stack.is_empty(), "a line runs on an empty stack")?;

    // What has started stays in its place, until it has returned for good.
    let starts =
        || earlier.iter().chain([step]).rev().filter(|other| subject(other, "Now running: ").is_some());
    let Some(bottom) = step.stack.first() else { return Ok(()) };
    let latest_at_bottom = starts().find(|start| start.stack.len() == 1).map(|start| &start.stack[0]);
    let latest_task = starts().find(|start| start.stack.len() == 1 && start.kind == StepKind::Task);
    let is_cut = earlier.iter().any(|step| step.kind == StepKind::Elided);
    require(
        is_cut
            || latest_at_bottom == Some(bottom)
            || latest_task.is_some_and(|task| task.stack[0] == *bottom),
        "the bottom of the stack is not what was last started on an empty one",
    )?;
    for (height, frame) in step.stack.iter().enumerate().filter(|_| !is_cut && step.kind != StepKind::End) {
        let start = starts().find(|start| start.stack.last() == Some(frame));
        let is_in_place = start.is_none_or(|start| start.stack == step.stack[..=height]);
        require(is_in_place, "a callback has other callers than when it started")?;
    }
    Ok(())
}

fn check_queues(step: &Step, before: &Step) -> Checked {
    let (now, then, sentence) = (waiting(step), waiting(before), plain(&step.say));
    for item in &now {
        require(
            now.iter().filter(|other| *other == item).count() == 1,
            "two waiting callbacks look the same",
        )?;
    }
    let (joined, left) = (without(&now, &then), without(&then, &now));
    let is_told = |item: &&String| sentence.contains(*item) || sentence.contains(MORE);
    require(joined.iter().chain(&left).all(is_told), "a queue changes without a word")?;
    if let Some(queued) = subject(step, "Queued: ") {
        require(joined.contains(&&queued), "what is queued has joined no queue")?;
    }

    let Some(started) = subject(step, "Now running: ") else { return Ok(()) };
    let has_waited = then.contains(&started);
    let needs_no_queue =
        NEVER_QUEUED.iter().any(|noun| started.contains(noun)) && !started.contains(QUEUED_EVENT);
    require(has_waited || needs_no_queue, "what runs was in no queue")?;
    require(!has_waited || !now.contains(&started), "a callback runs and still waits")?;
    let microtasks = before.queues.iter().filter(|queue| queue.kind == QueueKind::Microtasks);
    let oldest: Vec<String> =
        microtasks.filter_map(|queue| queue.items.first()).map(|item| plain(item)).collect();
    if has_waited && step.kind == StepKind::Microtask {
        require(oldest.contains(&started), "a microtask passes an older one")?;
    }
    // Node leaves some waiting after an exception.
    let is_browser = step.queues.iter().all(|queue| queue.name != "ticks");
    let is_task = step.kind == StepKind::Task && step.stack.len() == 1;
    require(!(is_browser && is_task && has_waited) || oldest.is_empty(), "a task passes a waiting microtask")
}

/// What the step's first sentence is about, if that starts with `opening`.
fn subject(step: &Step, opening: &str) -> Option<String> {
    let rest = step.say.strip_prefix(opening)?;
    Some(plain(rest.split_once(". No").map_or(rest.strip_suffix('.')?, |(first, _)| first)))
}

/// A sentence has "the code after `await` (line 2)" where a queue has "after `await`, line 2".
fn plain(text: &str) -> String {
    text.replace("the code after", "after").replace(['(', ')', ','], "")
}

fn waiting(step: &Step) -> Vec<String> {
    step.queues.iter().flat_map(|queue| &queue.items).map(|item| plain(item)).collect()
}

fn without<'a>(items: &'a [String], others: &[String]) -> Vec<&'a String> {
    items.iter().filter(|item| !others.contains(item)).collect()
}

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}
