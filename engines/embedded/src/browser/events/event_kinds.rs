//! The subclasses of `Event`, which only add attributes.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::event::{EVENT, Event, construct_event, initialize};
use crate::{
    browser::bindings::{
        idl::{DONE, option, text, text_argument},
        store::{Fields, field, inside},
    },
    js::{Class, refuse},
};

/// Constructs an event whose attributes come from its dictionary, or else are `defaults`.
fn with_fields(
    new_target: &JsValue,
    args: &[JsValue],
    defaults: impl IntoIterator<Item = (&'static str, JsValue)>,
    js: &mut Context,
) -> JsResult<JsValue> {
    let event = construct_event(new_target, args, js)?;
    for (name, default) in defaults {
        let value = match option(args.get_or_undefined(1), name, js)? {
            None => default,
            Some(given) if default.is_boolean() => given.to_boolean().into(),
            Some(given) if default.is_string() => given.to_string(js)?.into(),
            Some(given) if default.is_number() => given.to_i32(js)?.into(),
            Some(given) => given,
        };
        Fields::set(&event, name, value, js);
    }
    Ok(event.into())
}

/// The keys that a user could hold down beside a click or another key.
pub(crate) fn no_modifiers() -> [(&'static str, JsValue); 4] {
    ["altKey", "ctrlKey", "metaKey", "shiftKey"].map(|name| (name, false.into()))
}

fn construct_mouse_event(new_target: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let numbers = ["button", "clientX", "clientY", "detail"].map(|name| (name, 0.into()));
    with_fields(new_target, args, no_modifiers().into_iter().chain(numbers), js)
}

/// `document.createEvent()`
pub(crate) fn create_event(args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let name = text_argument(args, 0, js)?;
    let class = match name.to_ascii_lowercase().as_str() {
        "event" | "events" | "htmlevents" => &EVENT,
        "customevent" => &CUSTOM_EVENT,
        "mouseevent" | "mouseevents" => &MOUSE_EVENT,
        _ => return Err(refuse(js, format!("`createEvent` of `{name}`"))),
    };
    let event = (class.construct)(&class.constructor(js).into(), &[text("")], js)?;
    inside::<Event>(&event, js)?.is_initialized = false;
    Ok(event)
}

pub(crate) static CUSTOM_EVENT: Class = Class {
    name: "CustomEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("detail", JsValue::null())], js),
    methods: &[("initCustomEvent", |this, args, js| {
        if initialize(this, args, js)? {
            let detail = args.get(3).filter(|detail| !detail.is_undefined()).cloned();
            Fields::set(&this.to_object(js)?, "detail", detail.unwrap_or(JsValue::null()), js);
        }
        DONE
    })],
    accessors: &[field!("detail")],
    ..Class::EMPTY
};

pub(crate) static MESSAGE_EVENT: Class = Class {
    name: "MessageEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| {
        with_fields(
            new_target,
            args,
            [("data", JsValue::null()), ("origin", text("")), ("source", JsValue::null())],
            js,
        )
    },
    accessors: &[field!("data"), field!("origin"), field!("ports"), field!("source")],
    ..Class::EMPTY
};

pub(crate) static ERROR_EVENT: Class = Class {
    name: "ErrorEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| {
        with_fields(new_target, args, [("error", JsValue::undefined()), ("message", text(""))], js)
    },
    accessors: &[field!("error"), field!("message")],
    ..Class::EMPTY
};

pub(crate) static PROMISE_REJECTION_EVENT: Class = Class {
    name: "PromiseRejectionEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| {
        with_fields(new_target, args, ["promise", "reason"].map(|name| (name, JsValue::undefined())), js)
    },
    accessors: &[field!("promise"), field!("reason")],
    ..Class::EMPTY
};

pub(crate) static TASK_PRIORITY_CHANGE_EVENT: Class = Class {
    name: "TaskPriorityChangeEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("previousPriority", text(""))], js),
    accessors: &[field!("previousPriority")],
    ..Class::EMPTY
};

pub(crate) static PAGE_TRANSITION_EVENT: Class = Class {
    name: "PageTransitionEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("persisted", false.into())], js),
    accessors: &[field!("persisted")],
    ..Class::EMPTY
};

pub(crate) static SUBMIT_EVENT: Class = Class {
    name: "SubmitEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("submitter", JsValue::null())], js),
    accessors: &[field!("submitter")],
    ..Class::EMPTY
};

pub(crate) static UI_EVENT: Class = Class {
    name: "UIEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("detail", 0.into())], js),
    accessors: &[field!("detail"), field!("which")],
    ..Class::EMPTY
};

pub(crate) static FOCUS_EVENT: Class = Class {
    name: "FocusEvent",
    parent: Some(&UI_EVENT),
    construct: |new_target, args, js| with_fields(new_target, args, [("relatedTarget", JsValue::null())], js),
    accessors: &[field!("relatedTarget")],
    ..Class::EMPTY
};

pub(crate) static INPUT_EVENT: Class = Class {
    name: "InputEvent",
    parent: Some(&UI_EVENT),
    construct: |new_target, args, js| {
        with_fields(new_target, args, [("data", JsValue::null()), ("inputType", text(""))], js)
    },
    accessors: &[field!("data"), field!("inputType")],
    ..Class::EMPTY
};

pub(crate) static KEYBOARD_EVENT: Class = Class {
    name: "KeyboardEvent",
    parent: Some(&UI_EVENT),
    construct: |new_target, args, js| {
        let own = [
            ("charCode", 0.into()),
            ("code", text("")),
            ("isComposing", false.into()),
            ("key", text("")),
            ("keyCode", 0.into()),
            ("repeat", false.into()),
        ];
        with_fields(new_target, args, no_modifiers().into_iter().chain(own), js)
    },
    accessors: &[
        field!("charCode"),
        field!("code"),
        field!("isComposing"),
        field!("key"),
        field!("keyCode"),
        field!("repeat"),
        field!("altKey"),
        field!("ctrlKey"),
        field!("metaKey"),
        field!("shiftKey"),
    ],
    ..Class::EMPTY
};

pub(crate) static MOUSE_EVENT: Class = Class {
    name: "MouseEvent",
    parent: Some(&UI_EVENT),
    construct: construct_mouse_event,
    accessors: &[
        field!("button"),
        field!("clientX"),
        field!("clientY"),
        field!("altKey"),
        field!("ctrlKey"),
        field!("metaKey"),
        field!("shiftKey"),
    ],
    ..Class::EMPTY
};

pub(crate) static POINTER_EVENT: Class = Class {
    name: "PointerEvent",
    parent: Some(&MOUSE_EVENT),
    construct: construct_mouse_event,
    ..Class::EMPTY
};
