//! Ticks, microtasks and rejections: `processTicksAndRejections`.

use std::collections::VecDeque;

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue,
    builtins::promise::{OperationType, PromiseState},
};
use indexmap::IndexSet;
use loopcheck_core::{Rule, StepKind};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{UNDEFINED, errors, exit, node, process};
use crate::js::{self, string};

pub(super) type Tick = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

#[derive(Default)]
pub(super) struct Queues {
    ticks: VecDeque<Tick>,
    /// Rejected with no handler, and not yet reported.
    unhandled: IndexSet<JsObject, FxBuildHasher>,
    reported: FxHashSet<JsObject>,
    handled_late: VecDeque<JsObject>,
}

pub(super) fn is_needed(js: &mut Context) -> bool {
    let Queues { ticks, unhandled, handled_late, .. } = &node(js).drain;
    !ticks.is_empty() || !unhandled.is_empty() || !handled_late.is_empty() || js::has_microtasks(js)
}

/// A tick of Node's own.
pub(super) fn queue_tick(
    js: &mut Context,
    label: &str,
    tick: impl FnOnce(&mut Context) -> JsResult<()> + 'static,
) {
    // A refusal ends the run even if its error is dropped.
    if process::check_next_tick(label, js).is_ok() {
        push_tick(js, label, Box::new(tick));
    }
}

fn push_tick(js: &mut Context, label: &str, tick: Tick) {
    if !node(js).process.exiting {
        node(js).drain.ticks.push_back(tick);
        js::tick_queued(js, label);
    }
}

pub(super) fn next_tick(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (callback, args) = (errors::callback(args.get_or_undefined(0), js)?, args[1..].to_vec());
    let tick = move |js: &mut Context| callback.call(&JsValue::undefined(), &args, js).map(drop);
    push_tick(js, "the `nextTick` callback", Box::new(tick));
    UNDEFINED
}

pub(super) fn queue_microtask(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback = errors::callback(args.get_or_undefined(0), js)?;
    js::queue_microtask(js, Rule::PromiseJobs, "the `queueMicrotask` callback", move |js| {
        let result = callback.call(&JsValue::undefined(), &[], js);
        js::caught(result, js)?
            .map_or_else(|thrown| exit::uncaught(thrown, "uncaughtException", js), |_| Ok(()))
    });
    UNDEFINED
}

/// Runs `then` in the last of `steps` microtasks, each queued by the one before; at once for 0.
pub(super) fn after_microtasks(steps: u8, rule: Rule, js: &mut Context, then: Tick) -> JsResult<()> {
    if steps == 0 {
        return then(js);
    }
    js::queue_microtask(js, rule, "a step inside Node", move |js| {
        after_microtasks(steps - 1, rule, js, then)
    });
    Ok(())
}

/// The same for an unknown number of steps that is at least `least`. That can be followed only
/// if no other microtask is left to race them.
pub(super) fn after_unknown_microtasks(
    least: u8,
    rule: Rule,
    what: &'static str,
    js: &mut Context,
    then: Tick,
) -> JsResult<()> {
    let unraced = move |js: &mut Context| match js::has_microtasks(js) {
        true => Err(js::refuse(js, format!("a race between other microtasks and those inside {what}"))),
        false => then(js),
    };
    after_microtasks(least, rule, js, Box::new(unraced))
}

pub(super) fn run_microtasks(js: &mut Context) -> JsResult<()> {
    while js::run_microtask(js)? {}
    Ok(())
}

pub(super) fn drain(js: &mut Context) -> JsResult<()> {
    loop {
        while let Some(tick) = node(js).drain.ticks.pop_front() {
            js::count_microtask(js)?;
            js::tick_started(js);
            tick(js)?;
        }
        run_microtasks(js)?;
        if node(js).drain.ticks.is_empty() && !process_rejections(js)? {
            return Ok(());
        }
    }
}

pub(super) fn track_rejection(promise: JsObject, operation: OperationType, js: &mut Context) {
    let queues = &mut node(js).drain;
    match operation {
        OperationType::Reject => drop(queues.unhandled.insert(promise)),
        OperationType::Handle if queues.reported.remove(&promise) => queues.handled_late.push_back(promise),
        OperationType::Handle => drop(queues.unhandled.shift_remove(&promise)),
    }
}

/// `processPromiseRejections`. True if it may have queued anything.
fn process_rejections(js: &mut Context) -> JsResult<bool> {
    let mut any = false;
    while let Some(promise) = node(js).drain.handled_late.pop_front() {
        any = true;
        js::announce_event(js, StepKind::Microtask, Rule::UnhandledRejections, "rejectionHandled");
        if !process::emit("rejectionHandled", &[promise.into()], js)? {
            process::warn("PromiseRejectionHandledWarning", js);
        }
    }
    let from_snapshot = node(js).version.reports_rejection_snapshot;
    let unhandled = &mut node(js).drain.unhandled;
    let batch = if from_snapshot { std::mem::take(unhandled) } else { unhandled.clone() };
    for promise in batch {
        if from_snapshot || node(js).drain.unhandled.shift_remove(&promise) {
            any = true;
            js::count_microtask(js)?;
            report_unhandled(promise, js)?;
        }
    }
    Ok(any)
}

fn report_unhandled(promise: JsObject, js: &mut Context) -> JsResult<()> {
    node(js).drain.reported.insert(promise.clone());
    let promise = JsValue::from(promise);
    let Some(PromiseState::Rejected(reason)) = promise.as_promise().map(|promise| promise.state()) else {
        return Ok(());
    };
    js::announce_event(js, StepKind::Microtask, Rule::UnhandledRejections, "unhandledRejection");
    if process::emit("unhandledRejection", &[reason.clone(), promise], js)? {
        return Ok(());
    }
    if !node(js).version.rejections_throw {
        return match process::listens("warning", js)? {
            false => Ok(()),
            true => Err(js::refuse(js, "Node 10's warnings about rejections")),
        };
    }
    let has_stack = |error: JsObject, js: &mut Context| error.has_property(string("stack"), js);
    let error = match reason.as_object().map(|error| has_stack(error, js)).transpose()? {
        Some(true) => reason,
        _ => {
            let message = js::unknowable("Node's message about an unhandled rejection");
            let error = errors::coded(JsNativeError::error(), "ERR_UNHANDLED_REJECTION", &message, js);
            js::define_hidden(&error, "name", string("UnhandledPromiseRejection"));
            error.into()
        }
    };
    exit::uncaught(error, "unhandledRejection", js)
}
