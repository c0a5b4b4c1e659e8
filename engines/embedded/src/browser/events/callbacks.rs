//! Calling the program's code: the stack, microtask checkpoints, and exceptions.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};

use super::{
    event::{self, Flags},
    event_kinds::ERROR_EVENT,
    rejections, target,
};
use crate::{
    browser::bindings::{
        idl::{DONE, array, callback_argument, text, type_error},
        store::own,
    },
    js::{
        announce_from, caught, current_line, host, inherited, note_unknown_access, queue_microtask,
        refuse_left_out, rule, run_microtask, set_inherited, threw, unknowable,
    },
};

#[derive(Default)]
struct Stack {
    /// Scripts, callbacks and checkpoints under way.
    depth: usize,
    is_reporting: bool,
}

pub(crate) fn is_stack_empty(js: &mut Context) -> bool {
    own::<Stack>(js).depth == 0
}

/// Runs `act` between "prepare to run script" and "clean up after running script".
pub(crate) fn with_script<T>(js: &mut Context, act: impl FnOnce(&mut Context) -> JsResult<T>) -> JsResult<T> {
    own::<Stack>(js).depth += 1;
    let result = act(js)?;
    own::<Stack>(js).depth -= 1;
    checkpoint(js).map(|()| result)
}

/// "Perform a microtask checkpoint", unless a script or another checkpoint is under way.
pub(crate) fn checkpoint(js: &mut Context) -> JsResult<()> {
    if !is_stack_empty(js) {
        return Ok(());
    }
    own::<Stack>(js).depth += 1;
    let scheduling_state = set_inherited(js, 0);
    while run_microtask(js)? {
        rule(js, Rule::MicrotaskCheckpoint);
    }
    set_inherited(js, scheduling_state);
    own::<Stack>(js).depth -= 1;
    rejections::notify(js)
}

/// Web IDL's "invoke a callback function". Gives what it returned, or what it threw.
pub(crate) fn invoke(
    callback: &JsObject,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<Result<JsValue, JsValue>> {
    with_script(js, |js| caught(callback.call(this, args, js), js))
}

/// Invokes a callback, and reports its exception. Web IDL cleans up first, so microtasks come between.
pub(crate) fn invoke_reporting(
    callback: &JsObject,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<()> {
    invoke(callback, this, args, js)?.map_or_else(|error| report(error, js), |_| Ok(()))
}

/// The callback of a mutation, resize or intersection observer.
#[derive(Clone)]
pub(crate) struct ObserverCallback {
    function: JsObject,
    /// How a trace tells of a call: the observer's class, the step, the rule, and the line that made it.
    told_as: (&'static str, StepKind, Rule, Option<u32>),
}

impl ObserverCallback {
    pub fn given(
        args: &[JsValue],
        class: &'static str,
        kind: StepKind,
        rule: Rule,
        js: &mut Context,
    ) -> JsResult<Self> {
        Ok(ObserverCallback {
            function: callback_argument(args)?,
            told_as: (class, kind, rule, current_line(js)),
        })
    }

    /// Calls it, unless there is nothing to tell.
    pub fn call(&self, observer: &JsValue, entries: Vec<JsValue>, js: &mut Context) -> JsResult<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let (class, kind, rule, line) = self.told_as;
        announce_from(js, kind, rule, line, || format!("the `{class}` callback"));
        invoke_reporting(&self.function, observer, &[array(entries, js), observer.clone()], js)
    }
}

/// "Report an exception"
pub(crate) fn report(error: JsValue, js: &mut Context) -> JsResult<()> {
    report_as(&unknowable("the message of an `error` event"), Some(error), js)
}

/// Fires `error` at the window. Without an `error`, engines disagree on what stands in its place.
pub(crate) fn report_as(message: &str, error: Option<JsValue>, js: &mut Context) -> JsResult<()> {
    if !Rule::ErrorReporting.holds_on(host(js)) {
        return Err(refuse_left_out(js, "what follows an uncaught exception"));
    }
    rule(js, Rule::ErrorReporting);
    note_unknown_access(js);
    if let Some(error) = &error {
        threw(js, error, false);
    }
    if std::mem::replace(&mut own::<Stack>(js).is_reporting, true) {
        return Ok(());
    }
    let mut fields = vec![("message", text(message))];
    fields.extend(error.map(|error| ("error", error)));
    let event = event::trusted(&ERROR_EVENT, "error", Flags::CANCELABLE, fields, js);
    target::dispatch(&event, &js.global_object(), js)?;
    own::<Stack>(js).is_reporting = false;
    Ok(())
}

pub(crate) fn report_error(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    report(args.first().ok_or_else(type_error)?.clone(), js).and(DONE)
}

pub(crate) fn queue_microtask_global(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (callback, scheduling_state) = (callback_argument(args)?, inherited(js));
    queue_microtask(js, Rule::PromiseJobs, "the `queueMicrotask` callback", move |js| {
        let outer = set_inherited(js, scheduling_state);
        invoke_reporting(&callback, &JsValue::undefined(), &[], js)?;
        set_inherited(js, outer);
        Ok(())
    });
    DONE
}
