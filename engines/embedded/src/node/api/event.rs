//! `Event`, `CustomEvent` and `MessageEvent`.

use boa_engine::{Context, Finalize, JsArgs, JsData, JsObject, JsResult, JsString, JsValue, Trace};

use super::{
    base::{UNDEFINED, node},
    errors,
};
use crate::js::{self, Class, string, tag};

const AT_TARGET: i32 = 2;

#[derive(Default, Trace, Finalize, JsData)]
pub(super) struct Event {
    pub kind: JsString,
    /// `detail` or `data`.
    payload: JsValue,
    pub target: Option<JsObject>,
    bubbles: bool,
    cancelable: bool,
    pub prevented: bool,
    pub stopped: bool,
    pub dispatching: bool,
    pub in_passive_listener: bool,
    trusted: bool,
}

pub(super) fn with<T>(this: &JsValue, js: &mut Context, act: impl FnOnce(&mut Event) -> T) -> JsResult<T> {
    let result = this.as_object().and_then(|object| Some(act(&mut *object.downcast_mut::<Event>()?)));
    result.ok_or_else(|| errors::wrong_this(js))
}

fn or_null(target: Option<&JsObject>) -> JsValue {
    target.map_or(JsValue::null(), |target| target.clone().into())
}

pub(super) static EVENT: Class = Class {
    name: "Event",
    construct: |new_target, args, js| construct(new_target, args, None, js),
    methods: &[
        ("preventDefault", |this, _, js| {
            with(this, js, |event| event.prevented |= event.cancelable && !event.in_passive_listener)
                .and(UNDEFINED)
        }),
        ("stopImmediatePropagation", |this, _, js| {
            with(this, js, |event| event.stopped = true).and(UNDEFINED)
        }),
        ("stopPropagation", |this, _, js| with(this, js, |_| ()).and(UNDEFINED)),
    ],
    accessors: &[
        ("type", |this, _, js| with(this, js, |event| event.kind.clone().into()), None),
        ("target", |this, _, js| with(this, js, |event| or_null(event.target.as_ref())), None),
        (
            "currentTarget",
            |this, _, js| {
                let stays = node(js).version.keeps_current_target;
                with(this, js, |event| or_null(event.target.as_ref().filter(|_| stays || event.dispatching)))
            },
            None,
        ),
        (
            "eventPhase",
            |this, _, js| with(this, js, |event| if event.dispatching { AT_TARGET } else { 0 }.into()),
            None,
        ),
        ("bubbles", |this, _, js| with(this, js, |event| event.bubbles.into()), None),
        ("cancelable", |this, _, js| with(this, js, |event| event.cancelable.into()), None),
        ("defaultPrevented", |this, _, js| with(this, js, |event| event.prevented.into()), None),
        ("isTrusted", |this, _, js| with(this, js, |event| event.trusted.into()), None),
    ],
    finish: |_, prototype, _| tag(prototype, "Event"),
    ..Class::EMPTY
};

pub(super) static CUSTOM_EVENT: Class = Class {
    name: "CustomEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| construct(new_target, args, Some("detail"), js),
    accessors: &[("detail", payload, None)],
    finish: |_, prototype, _| tag(prototype, "CustomEvent"),
    ..Class::EMPTY
};

pub(super) static MESSAGE_EVENT: Class = Class {
    name: "MessageEvent",
    parent: Some(&EVENT),
    construct: |new_target, args, js| construct(new_target, args, Some("data"), js),
    accessors: &[("data", payload, None)],
    finish: |_, prototype, _| tag(prototype, &js::unknowable("the tag of a `MessageEvent`")),
    ..Class::EMPTY
};

fn payload(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    with(this, js, |event| event.payload.clone())
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    payload: Option<&str>,
    js: &mut Context,
) -> JsResult<JsValue> {
    let mut event = Event::default();
    event.kind = args.first().ok_or_else(|| errors::wrong_type(js))?.to_string(js)?;
    let options = args.get_or_undefined(1);
    if options.is_object() {
        event.bubbles = js::get(options, "bubbles", js)?.to_boolean();
        event.cancelable = js::get(options, "cancelable", js)?.to_boolean();
        event.payload = payload.map_or(UNDEFINED, |name| js::get(options, name, js))?;
    }
    if event.payload.is_undefined() {
        event.payload = JsValue::null();
    }
    Class::instance_for(new_target, event, js).map(Into::into)
}

/// An event that Node fires. Only a message has `data`.
pub(super) fn fired(kind: &str, data: Option<JsValue>, js: &mut Context) -> JsValue {
    let class = if data.is_some() { &MESSAGE_EVENT } else { &EVENT };
    let mut event = Event::default();
    (event.kind, event.trusted, event.payload) = (string(kind), kind == "abort", data.unwrap_or_default());
    class.instance(event, js).into()
}
