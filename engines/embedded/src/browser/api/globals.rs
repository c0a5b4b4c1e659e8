//! The window's properties, each built on first use.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, object::builtins::JsFunction,
    property::PropertyDescriptor,
};

use super::{dialogs, fetch, frames, idle, intersection, messages, resize, scheduler, timers};
use crate::{
    browser::{
        bindings::{
            exception,
            idl::{DONE, text, this_window},
            store::{create, own},
        },
        dom::{
            algorithms::names,
            interfaces::{self, geometry},
            wrappers,
        },
        events::{
            abort, callbacks, dispatch::CurrentEvent, event, event_kinds as kinds, handlers,
            target::EVENT_TARGET,
        },
    },
    js::{
        Class, Method, accessor_global, closure, define_hidden, function, get, new_object, refuse, set,
        stand_in, string, value_global,
    },
};

const FUNCTIONS: &[Method] = &[
    ("queueMicrotask", callbacks::queue_microtask_global),
    ("reportError", callbacks::report_error),
    ("postMessage", messages::post_to_window),
    ("getComputedStyle", geometry::get_computed_style),
];

/// Not modelled, but common as names of variables.
const REPLACEABLE: &[&str] =
    &["innerHeight", "innerWidth", "length", "opener", "parent", "scrollX", "scrollY"];

/// Objects that are not modelled, and that an assignment would not replace.
const READ_ONLY: &[&str] = &["crypto", "history", "localStorage", "navigator", "sessionStorage"];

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
    &kinds::SUBMIT_EVENT,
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
    let mut functions =
        [timers::GLOBALS, frames::GLOBALS, idle::GLOBALS, dialogs::GLOBALS, FUNCTIONS].into_iter().flatten();
    if let Some(&(_, body)) = functions.find(|(other, _)| *other == name) {
        let checked = closure(js, (), move |this, args, (), js| {
            this_window(this, js).and_then(|_| body(this, args, js))
        });
        return value_global(named(checked, name));
    }
    if EVENT_TARGET.methods.iter().any(|(other, _)| *other == name) {
        // The window inherits these, which shows when a library wraps them.
        let inherited =
            closure(js, name.to_owned(), |_, _, name, js| get(&EVENT_TARGET.prototype(js).into(), name, js));
        return Ok(Some(replaceable(name, inherited, js)));
    }
    if let Some(&(_, getter, setter)) = handlers::HANDLERS.iter().find(|(other, ..)| *other == name) {
        return accessor_global(js, name, getter, setter);
    }
    match name {
        "window" | "self" | "frames" => value_global(js.global_object()),
        "document" => value_global(wrappers::document(js)),
        "scheduler" => value_global(create(&scheduler::SCHEDULER, scheduler::Scheduler, js)),
        "name" | "status" => Ok(Some(text_property(js))),
        "fetch" => value_global(named(function(js, name, fetch::fetch), name)),
        "location" => location(js).map(Some),
        "origin" => Ok(Some(replaceable(name, function(js, name, |_, _, _| Ok(origin())), js))),
        "event" => {
            let current = function(js, name, |_, _, js| Ok(own::<CurrentEvent>(js).0.clone()));
            Ok(Some(replaceable(name, current, js)))
        }
        _ if REPLACEABLE.contains(&name) => Ok(Some(replaceable(name, refusing(name, js), js))),
        _ if READ_ONLY.contains(&name) => {
            Ok(Some(read_only(name, stand_in(&format!("`{name}`"), false, js)?, js)))
        }
        _ => match CLASSES.iter().copied().chain(interfaces::classes()).find(|class| class.name == name) {
            Some(class) => value_global(class.constructor(js)),
            None => Ok(None),
        },
    }
}

/// What the window has, though no list of globals shows it.
pub(super) fn unlisted(name: &str, js: &mut Context) -> Option<JsObject> {
    match name {
        "constructor" => stand_in("`Window`", true, js).ok()?.as_object(),
        _ => names::named_global(name, js),
    }
}

pub(super) fn name_the_window(js: &mut Context) {
    js.global_object().insert_property(JsSymbol::to_string_tag(), constant(text("Window")));
}

/// Gives a function of the window's its name and length. Most need one argument.
fn named(function: JsFunction, name: &str) -> JsFunction {
    function.insert_property(string("name"), constant(text(name)));
    let needs_none = matches!(name, "alert" | "clearInterval" | "clearTimeout" | "confirm" | "prompt");
    function.insert_property(string("length"), constant(u8::from(!needs_none).into()));
    function
}

fn constant(value: JsValue) -> PropertyDescriptor {
    PropertyDescriptor::builder().value(value).writable(false).enumerable(false).configurable(true).build()
}

fn origin() -> JsValue {
    text(&messages::own_origin())
}

/// Only its `origin` is known, which is enough to check a message's.
fn location(js: &mut Context) -> JsResult<PropertyDescriptor> {
    let location = new_object(js);
    location.insert_property(string("origin"), constant(origin()));
    location.set_prototype(stand_in("`location`", false, js)?.as_object());
    Ok(read_only("location", location.into(), js))
}

fn read_only(name: &str, value: JsValue, js: &mut Context) -> PropertyDescriptor {
    property(closure(js, value, |_, _, value, _| Ok(value.clone())), refusing(name, js))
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
