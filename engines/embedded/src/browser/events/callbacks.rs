//! Callbacks whose exceptions are reported to the window.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};

use super::{dispatch::report, stack::invoke};
use crate::{
    browser::bindings::idl::{DONE, array, callback_argument, type_error},
    js::{announce_from, current_line, inherited, queue_microtask, set_inherited},
};

/// Invokes a callback, and reports its exception. Web IDL cleans up first, so microtasks come between.
pub(crate) fn invoke_reporting(
    callback: &JsObject,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<()> {
    if let Err(error) = invoke(callback, this, args, js)? {
        report(error, js)?;
    }
    Ok(())
}

/// The callback of a mutation, resize or intersection observer.
#[derive(Clone)]
pub(crate) struct ObserverCallback {
    function: JsObject,
    // How a trace tells of a call.
    class: &'static str,
    kind: StepKind,
    rule: Rule,
    /// Where the observer was made.
    line: Option<u32>,
}

impl ObserverCallback {
    pub fn given(
        args: &[JsValue],
        class: &'static str,
        kind: StepKind,
        rule: Rule,
        js: &mut Context,
    ) -> JsResult<Self> {
        Ok(ObserverCallback { function: callback_argument(args)?, class, kind, rule, line: current_line(js) })
    }

    /// Calls it, unless there is nothing to tell.
    pub fn call(&self, observer: &JsValue, entries: Vec<JsValue>, js: &mut Context) -> JsResult<()> {
        if entries.is_empty() {
            return Ok(());
        }
        announce_from(js, self.kind, self.rule, self.line, || format!("the `{}` callback", self.class));
        invoke_reporting(&self.function, observer, &[array(entries, js), observer.clone()], js)
    }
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
