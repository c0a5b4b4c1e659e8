//! What the other APIs need of `process`: whether it has been built, and its `emit` and `nextTick`,
//! which a program may replace.

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string, property::PropertyKey};

use super::base::node;
use crate::js::{self, invoke, string};

#[derive(Default)]
pub(super) struct Process {
    /// Built on first use. Until then it has no listeners.
    pub object: Option<JsObject>,
    pub exiting: bool,
    /// `process.nextTick` as it was built.
    pub next_tick: JsValue,
    /// The prototype of emitters, once it is built, and its `emit` at that time.
    original_emit: Option<(JsObject, Option<JsValue>)>,
}

pub(super) fn get(js: &mut Context) -> &mut Process {
    js::state(js)
}

pub(super) fn object(js: &mut Context) -> JsResult<JsObject> {
    if let Some(process) = &get(js).object {
        return Ok(process.clone());
    }
    let process = (node(js).build_process)(js)?;
    get(js).object = Some(process.clone());
    Ok(process)
}

/// Notes that the process is exiting. False if it was already.
pub(super) fn start_exiting(js: &mut Context) -> bool {
    !std::mem::replace(&mut get(js).exiting, true)
}

pub(super) fn is(object: &JsObject, js: &mut Context) -> bool {
    get(js).object.as_ref() == Some(object)
}

/// Refuses a look at the listeners of one event, or of all, if some would be Node's own.
pub(super) fn check_listable(
    emitter: &JsObject,
    event: Option<&PropertyKey>,
    js: &mut Context,
) -> JsResult<()> {
    let has_own =
        |event: &PropertyKey| ["warning", "newListener", "removeListener"].contains(&&*event.to_string());
    match is(emitter, js) && event.is_none_or(has_own) {
        true => Err(js::refuse(js, "listing Node's own listeners on `process`")),
        false => Ok(()),
    }
}

/// Refuses what would queue a tick of Node's own through a `nextTick` of the program's.
pub(super) fn check_next_tick(user: &str, js: &mut Context) -> JsResult<()> {
    let Process { object: Some(process), next_tick, .. } = get(js) else { return Ok(()) };
    if js::own_value(process, js_string!("nextTick")).as_ref() != Some(&*next_tick) {
        return Err(js::refuse(js, format!("{user} while `process.nextTick` is replaced")));
    }
    Ok(())
}

/// `process.emit`, which a program may have replaced. True if there were listeners.
pub(super) fn emit(name: &str, args: &[JsValue], js: &mut Context) -> JsResult<bool> {
    if is_emit_replaced(js) {
        object(js)?;
    }
    let Some(process) = get(js).object.clone() else { return Ok(false) };
    Ok(invoke(&process.into(), "emit", &[&[string(name).into()], args].concat(), js)?.to_boolean())
}

fn own_emit(object: &JsObject) -> Option<JsValue> {
    js::own_value(object, js_string!("emit"))
}

pub(super) fn note_original_emit(prototype: &JsObject, js: &mut Context) {
    get(js).original_emit = Some((prototype.clone(), own_emit(prototype)));
}

pub(super) fn is_emit_replaced(js: &mut Context) -> bool {
    get(js).original_emit.as_ref().is_some_and(|(prototype, emit)| own_emit(prototype) != *emit)
}
