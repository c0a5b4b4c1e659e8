//! `EventTarget`, and the `on` and `once` that ports add to it.

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
};

use super::{
    base::{UNDEFINED, node},
    errors, event,
    listeners::{self, Options},
    signals,
};
use crate::js::{self, Class, Method, tag};

pub(super) static EVENT_TARGET: Class = Class {
    name: "EventTarget",
    construct: |new_target, _, js| Class::instance_for(new_target, OrdinaryObject, js).map(Into::into),
    methods: &[
        ("addEventListener", add_event_listener),
        ("removeEventListener", remove_event_listener),
        ("dispatchEvent", dispatch_event),
    ],
    finish: |_, prototype, _| tag(prototype, "EventTarget"),
    ..Class::EMPTY
};

pub(super) const NODE_STYLE_METHODS: &[Method] = &[
    ("on", add_node_style::<false>),
    ("addListener", add_node_style::<false>),
    ("once", add_node_style::<true>),
    ("off", |this, args, js| remove_event_listener(this, args, js).map(|_| this.clone())),
    ("removeListener", |this, args, js| remove_event_listener(this, args, js).map(|_| this.clone())),
];

fn subject(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<(JsObject, String, JsValue)> {
    let target = this.as_object().ok_or_else(|| errors::wrong_this(js))?;
    let callback = args.get_or_undefined(1).clone();
    if !callback.is_object() {
        return Err(js::refuse(js, "an event listener that is neither a function nor an object"));
    }
    Ok((target, args[0].to_string(js)?.to_std_string_lossy(), callback))
}

pub(super) fn add_node_style<const ONCE: bool>(
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    listeners::add(
        &target,
        &kind,
        callback,
        Options { once: ONCE, node_style: true, ..Options::default() },
        js,
    )
    .map(|()| this.clone())
}

fn add_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    let options = args.get_or_undefined(2);
    let mut chosen = Options { capture: options.as_boolean() == Some(true), ..Options::default() };
    if options.is_object() {
        chosen.once = js::get(options, "once", js)?.to_boolean();
        chosen.capture = js::get(options, "capture", js)?.to_boolean();
        chosen.passive = js::get(options, "passive", js)?.to_boolean() && node(js).version.heeds_passive;
        if let Some(signal) = signals::signal_option(options, js)? {
            if signals::is_aborted(&signal, js)? {
                return UNDEFINED;
            }
            let captures = (target.clone(), kind.clone(), callback.clone(), chosen.capture);
            let remover = js::closure(js, captures, |_, _, (target, kind, callback, capture), js| {
                listeners::remove(target, kind, callback, *capture, js).and(UNDEFINED)
            });
            listeners::add_internal(&signal, "abort", remover.into(), js)?;
        }
    }
    listeners::add(&target, &kind, callback, chosen, js).and(UNDEFINED)
}

fn remove_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    let options = args.get_or_undefined(2);
    let capture = options.is_object() && js::get(options, "capture", js)?.as_boolean() == Some(true);
    listeners::remove(&target, &kind, &callback, capture, js).and(UNDEFINED)
}

fn dispatch_event(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let event = args.get_or_undefined(0);
    if event::with(event, js, |event| event.dispatching).map_err(|_| errors::wrong_type(js))? {
        return Err(errors::misuse(JsNativeError::error(), "ERR_EVENT_RECURSION", js));
    }
    listeners::dispatch(&this.to_object(js)?, event, event, js)?;
    event::with(event, js, |event| (!event.prevented).into())
}
