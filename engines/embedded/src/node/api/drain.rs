//! Ticks, microtasks and rejections: `processTicksAndRejections`.

use std::collections::VecDeque;

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue,
    builtins::promise::{OperationType, PromiseState},
};
use indexmap::IndexSet;
use loopcheck_core::{Rule, StepKind};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    base::{UNDEFINED, node},
    emitter, errors, exit, process_state, ticks, warnings,
};
use crate::js::{self, string};

#[derive(Default)]
struct Rejections {
    /// Rejected with no handler, and not yet reported.
    unhandled: IndexSet<JsObject, FxBuildHasher>,
    reported: FxHashSet<JsObject>,
    handled_late: VecDeque<JsObject>,
}

fn rejections(js: &mut Context) -> &mut Rejections {
    js::state(js)
}

pub(super) fn is_needed(js: &mut Context) -> bool {
    let Rejections { unhandled, handled_late, .. } = rejections(js);
    !unhandled.is_empty() || !handled_late.is_empty() || ticks::has_ticks(js) || js::has_microtasks(js)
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

pub(super) fn run_microtasks(js: &mut Context) -> JsResult<()> {
    while js::run_microtask(js)? {}
    Ok(())
}

pub(super) fn drain(js: &mut Context) -> JsResult<()> {
    loop {
        ticks::run_ticks(js)?;
        run_microtasks(js)?;
        if !ticks::has_ticks(js) && !process_rejections(js)? {
            return Ok(());
        }
    }
}

pub(super) fn track_rejection(promise: JsObject, operation: OperationType, js: &mut Context) {
    let queues = rejections(js);
    match operation {
        OperationType::Reject => drop(queues.unhandled.insert(promise)),
        OperationType::Handle if queues.reported.remove(&promise) => queues.handled_late.push_back(promise),
        OperationType::Handle => drop(queues.unhandled.shift_remove(&promise)),
    }
}

/// `processPromiseRejections`. True if it may have queued anything.
fn process_rejections(js: &mut Context) -> JsResult<bool> {
    let mut any = false;
    while let Some(promise) = rejections(js).handled_late.pop_front() {
        any = true;
        js::announce_event(js, StepKind::Microtask, Rule::UnhandledRejections, "rejectionHandled");
        if !process_state::emit("rejectionHandled", &[promise.into()], js)? {
            warnings::warn("PromiseRejectionHandledWarning", js);
        }
    }
    let from_snapshot = node(js).version.reports_rejection_snapshot;
    let unhandled = &mut rejections(js).unhandled;
    let batch = if from_snapshot { std::mem::take(unhandled) } else { unhandled.clone() };
    for promise in batch {
        if from_snapshot || rejections(js).unhandled.shift_remove(&promise) {
            any = true;
            js::count_microtask(js)?;
            report_unhandled(promise, js)?;
        }
    }
    Ok(any)
}

fn report_unhandled(promise: JsObject, js: &mut Context) -> JsResult<()> {
    rejections(js).reported.insert(promise.clone());
    let promise = JsValue::from(promise);
    let Some(PromiseState::Rejected(reason)) = promise.as_promise().map(|promise| promise.state()) else {
        return Ok(());
    };
    js::announce_event(js, StepKind::Microtask, Rule::UnhandledRejections, "unhandledRejection");
    if process_state::emit("unhandledRejection", &[reason.clone(), promise], js)? {
        return Ok(());
    }
    if !node(js).version.rejections_throw {
        return match emitter::process_listens("warning", js)? {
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
