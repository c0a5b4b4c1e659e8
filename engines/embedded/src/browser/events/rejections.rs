//! `unhandledrejection` and `rejectionhandled`.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections>

use boa_engine::{
    Context, JsObject, JsResult, JsValue,
    builtins::promise::{OperationType, PromiseState},
    object::builtins::JsPromise,
};
use loopcheck_core::Rule;
use loopcheck_model::{JobId, browser::Source};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    dispatch::dispatch,
    event::{self, Flags},
    event_kinds::PROMISE_REJECTION_EVENT,
};
use crate::{
    browser::{
        bindings::{attends_to, store::own, tasks},
        interests::Interest,
    },
    js::{host, is_recording, refuse_left_out, threw},
};

#[derive(Default)]
struct Rejections {
    /// "The about-to-be-notified rejected promises list"
    new: Vec<JsObject>,
    unhandled: FxHashSet<JsObject>,
    /// The task that is to tell of each promise, and how many unhandled ones each task has left.
    tasks: FxHashMap<JsObject, JobId>,
    left: FxHashMap<JobId, usize>,
    /// "The outstanding rejected promises weak set"
    outstanding: FxHashSet<JsObject>,
}

/// For a trace, which tells of a rejection even if the program does not listen for one.
#[derive(Default)]
struct Untold(Vec<JsObject>);

/// `HostPromiseRejectionTracker`
pub(crate) fn track(promise: JsObject, operation: OperationType, js: &mut Context) {
    if is_recording(js) {
        let Untold(untold) = own(js);
        match operation {
            OperationType::Reject => untold.push(promise.clone()),
            OperationType::Handle => untold.retain(|other| *other != promise),
        }
    }
    if !attends_to(Interest::Rejections, js) && Rule::RejectionEvents.holds_on(host(js)) {
        return;
    }
    let rejections = own::<Rejections>(js);
    if operation == OperationType::Reject {
        rejections.new.push(promise.clone());
        rejections.unhandled.insert(promise);
        return;
    }
    rejections.unhandled.remove(&promise);
    if rejections.outstanding.remove(&promise) {
        let steps = move |js: &mut Context| fire("rejectionhandled", Flags::NONE, &promise, js);
        tasks::queue(
            js,
            Source::DomManipulation,
            Rule::RejectionEvents,
            "the `rejectionhandled` event",
            steps,
        );
    } else if let Some(job) = rejections.tasks.remove(&promise)
        && let Some(left) = rejections.left.get_mut(&job)
    {
        *left -= 1;
        if *left == 0 {
            // The task would find nothing to tell.
            tasks::cancel(job, js);
        }
    }
}

/// "Notify about rejected promises"
pub(crate) fn notify(js: &mut Context) -> JsResult<()> {
    if is_recording(js) {
        tell_trace(js);
    }
    let rejections = own::<Rejections>(js);
    let mut promises = std::mem::take(&mut rejections.new);
    promises.retain(|promise| rejections.unhandled.contains(promise));
    if promises.is_empty() {
        return Ok(());
    }
    if !Rule::RejectionEvents.holds_on(host(js)) {
        return Err(refuse_left_out(js, "what follows an unhandled rejection"));
    }
    let list = promises.clone();
    let job = tasks::queue(
        js,
        Source::DomManipulation,
        Rule::RejectionEvents,
        "the `unhandledrejection` event",
        move |js| fire_unhandled(list, js),
    );
    let rejections = own::<Rejections>(js);
    rejections.left.insert(job, promises.len());
    rejections.tasks.extend(promises.into_iter().map(|promise| (promise, job)));
    Ok(())
}

fn fire_unhandled(promises: Vec<JsObject>, js: &mut Context) -> JsResult<()> {
    for promise in promises {
        if own::<Rejections>(js).unhandled.contains(&promise) {
            fire("unhandledrejection", Flags::CANCELABLE, &promise, js)?;
        }
        // A listener may just have handled it.
        let rejections = own::<Rejections>(js);
        if rejections.unhandled.remove(&promise) {
            rejections.outstanding.insert(promise);
        }
    }
    Ok(())
}

fn tell_trace(js: &mut Context) {
    for promise in std::mem::take(&mut own::<Untold>(js).0) {
        if let Ok(PromiseState::Rejected(reason)) =
            JsPromise::from_object(promise).map(|promise| promise.state())
        {
            threw(js, &reason, true);
        }
    }
}

fn fire(kind: &str, flags: Flags, promise: &JsObject, js: &mut Context) -> JsResult<()> {
    let reason = match JsPromise::from_object(promise.clone())?.state() {
        PromiseState::Rejected(reason) => reason,
        _ => JsValue::undefined(),
    };
    let event = event::trusted(
        &PROMISE_REJECTION_EVENT,
        kind,
        flags,
        [("promise", promise.clone().into()), ("reason", reason)],
        js,
    );
    dispatch(&event, &js.global_object(), js).map(drop)
}
