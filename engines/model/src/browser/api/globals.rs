//! The window's properties, each built on first use.

use boa_engine::{Context, JsArgs, JsResult, object::builtins::JsFunction, property::PropertyDescriptor};

use super::{
    abort, callbacks, event, event_kinds as kinds, exception, fetch, frames, handlers, idle, intersection,
    messages, resize, scheduler,
    store::{DONE, create, own, text},
    target::{CurrentEvent, EVENT_TARGET},
    timers,
};
use crate::{
    browser::dom::{self, geometry},
    js::{
        Class, Declared, Method, accessor_global, build_global, closure, define_hidden, function, get,
        new_object, refuse, set, stand_in, value_global,
    },
};

const FUNCTIONS: &[Method] = &[
    ("queueMicrotask", callbacks::queue_microtask_global),
    ("reportError", callbacks::report_error),
    ("postMessage", messages::post_to_window),
    ("fetch", fetch::fetch),
    ("getComputedStyle", geometry::get_computed_style),
];

/// Not modelled, but common as names of variables.
const REPLACEABLE: &[&str] =
    &["innerHeight", "innerWidth", "length", "opener", "origin", "parent", "scrollX", "scrollY"];

/// Objects that are not modelled, and that an assignment would not replace.
const READ_ONLY: &[&str] = &["crypto", "history", "localStorage", "location", "navigator", "sessionStorage"];

const UNFORGEABLE: &[&str] = &["document", "location", "top", "window"];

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
        "name" | "status" => Ok(Some(text_property(js))),
        "event" => Ok(Some(replaceable(
            name,
            function(js, name, |_, _, js| Ok(own::<CurrentEvent>(js).0.clone())),
            js,
        ))),
        _ if REPLACEABLE.contains(&name) => Ok(Some(replaceable(name, refusing(name, js), js))),
        _ if READ_ONLY.contains(&name) => {
            let missing = stand_in(&format!("`{name}`"), false, js)?;
            let getter = closure(js, missing, |_, _, stand_in, _| Ok(stand_in.clone()));
            Ok(Some(property(getter, refusing(name, js))))
        }
        _ => match CLASSES.iter().copied().chain(dom::classes()).find(|class| class.name == name) {
            Some(class) => value_global(class.constructor(js)),
            None => Ok(None),
        },
    }
}

fn property(getter: JsFunction, setter: JsFunction) -> PropertyDescriptor {
    PropertyDescriptor::builder().get(getter).set(setter).enumerable(true).configurable(true).build()
}

fn refusing(name: &str, js: &mut Context) -> JsFunction {
    closure(js, format!("`{name}`"), |_, _, what, js| Err(refuse(js, what)))
}

/// Web IDL's `[Replaceable]`: an assignment makes it an ordinary variable.
fn replaceable(name: &str, getter: JsFunction, js: &mut Context) -> PropertyDescriptor {
    let setter = closure(js, name.to_owned(), |_, args, name, js| {
        set(&js.global_object(), name, args.get_or_undefined(0).clone(), js).and(DONE)
    });
    property(getter, setter)
}

/// A property that makes a string of whatever it is given.
fn text_property(js: &mut Context) -> PropertyDescriptor {
    let holder = new_object(js);
    define_hidden(&holder, "text", text(""));
    let getter = closure(js, holder.clone(), |_, _, holder, js| get(&holder.clone().into(), "text", js));
    let setter = closure(js, holder, |_, args, holder, js| {
        set(holder, "text", args.get_or_undefined(0).to_string(js)?, js).and(DONE)
    });
    property(getter, setter)
}

/// A script's `var` is the window's property of that name, so that has to be there first.
pub(super) fn meet_declarations(declared: &Declared, js: &mut Context) -> JsResult<()> {
    if let Some(name) =
        declared.variables.iter().chain(&declared.lexical).find(|name| UNFORGEABLE.contains(&name.as_str()))
    {
        return Err(refuse(js, format!("declaring `{name}`, which the window has for good")));
    }
    declared.variables.iter().try_for_each(|name| build_global(Some(name.clone()), js).map(drop))
}
