//! The window's properties, each built on first use.

use boa_engine::{Context, JsResult, JsValue, property::PropertyDescriptor};

use super::{
    abort, callbacks, event, event_kinds as kinds, exception, fetch, frames, handlers, idle, intersection,
    messages, resize, scheduler,
    store::{create, own},
    target::{CurrentEvent, EVENT_TARGET},
    timers,
};
use crate::{
    browser::dom::{self, geometry},
    js::{Class, Method, accessor_global, function, value_global},
};

const FUNCTIONS: &[Method] = &[
    ("queueMicrotask", callbacks::queue_microtask_global),
    ("reportError", callbacks::report_error),
    ("postMessage", messages::post_to_window),
    ("fetch", fetch::fetch),
    ("getComputedStyle", geometry::get_computed_style),
];

static CLASSES: &[&Class] = &[
    &abort::ABORT_CONTROLLER,
    &abort::ABORT_SIGNAL,
    &event::EVENT,
    &EVENT_TARGET,
    &exception::DOM_EXCEPTION,
    &fetch::RESPONSE,
    &idle::IDLE_DEADLINE,
    &intersection::INTERSECTION_OBSERVER,
    &intersection::INTERSECTION_OBSERVER_ENTRY,
    &kinds::CUSTOM_EVENT,
    &kinds::ERROR_EVENT,
    &kinds::FOCUS_EVENT,
    &kinds::INPUT_EVENT,
    &kinds::KEYBOARD_EVENT,
    &kinds::MESSAGE_EVENT,
    &kinds::MOUSE_EVENT,
    &kinds::PAGE_TRANSITION_EVENT,
    &kinds::POINTER_EVENT,
    &kinds::PROMISE_REJECTION_EVENT,
    &kinds::TASK_PRIORITY_CHANGE_EVENT,
    &kinds::UI_EVENT,
    &messages::BROADCAST_CHANNEL,
    &messages::MESSAGE_CHANNEL,
    &messages::MESSAGE_PORT,
    &resize::RESIZE_OBSERVER,
    &resize::RESIZE_OBSERVER_ENTRY,
    &resize::RESIZE_OBSERVER_SIZE,
    &scheduler::SCHEDULER,
    &scheduler::TASK_CONTROLLER,
    &scheduler::TASK_SIGNAL,
];

pub(super) fn build(name: &str, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let mut functions = [timers::GLOBALS, frames::GLOBALS, idle::GLOBALS, FUNCTIONS, EVENT_TARGET.methods]
        .into_iter()
        .flatten();
    if let Some(&(_, body)) = functions.find(|(other, _)| *other == name) {
        return value_global(function(js, name, body));
    }
    if let Some(&(_, getter, setter)) = handlers::HANDLERS.iter().find(|(other, ..)| *other == name) {
        return accessor_global(js, name, getter, setter);
    }
    match name {
        "window" | "self" | "frames" => value_global(js.global_object()),
        "document" => value_global(dom::document(js)),
        "scheduler" => value_global(create(&scheduler::SCHEDULER, (), js)),
        "event" => accessor_global(js, name, current_event, Some(replace_event)),
        _ => match CLASSES.iter().copied().chain(dom::classes()).find(|class| class.name == name) {
            Some(class) => value_global(class.constructor(js)),
            None => Ok(None),
        },
    }
}

fn current_event(_: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    Ok(own::<CurrentEvent>(js).0.clone())
}

fn replace_event(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    crate::js::set(&js.global_object(), "event", args.first().cloned().unwrap_or_default(), js)
        .and(super::store::DONE)
}
