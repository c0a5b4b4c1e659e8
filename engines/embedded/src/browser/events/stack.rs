//! The stack of the program's code. Whenever it becomes empty, there is a microtask checkpoint.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::Rule;

use super::rejections;
use crate::{
    browser::bindings::store::own,
    js::{caught, rule, run_microtask, set_inherited},
};

#[derive(Default)]
struct Stack {
    /// Scripts, callbacks and checkpoints under way.
    depth: usize,
}

pub(crate) fn is_stack_empty(js: &mut Context) -> bool {
    own::<Stack>(js).depth == 0
}

/// Runs `act` between "prepare to run script" and "clean up after running script".
pub(crate) fn with_script<T>(js: &mut Context, act: impl FnOnce(&mut Context) -> JsResult<T>) -> JsResult<T> {
    own::<Stack>(js).depth += 1;
    let result = act(js)?;
    own::<Stack>(js).depth -= 1;
    checkpoint(js)?;
    Ok(result)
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
