//! `EventTarget`.
//!
//! <https://dom.spec.whatwg.org/#interface-eventtarget>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};

use super::{
    dispatch::dispatch,
    event::Event,
    listeners::{self, Identity},
    signals,
};
use crate::{
    browser::bindings::{
        browser_state,
        exception::throw,
        idl::{DONE, flag, option, text_argument, this_window, type_error},
        nodes,
        store::{HostObject, construct, inside},
    },
    js::{Class, function, get},
};

pub(crate) static EVENT_TARGET: Class = Class {
    name: "EventTarget",
    construct: |new_target, _, js| construct(new_target, (), js).map(Into::into),
    methods: &[
        ("addEventListener", add_event_listener),
        ("removeEventListener", remove_event_listener),
        ("dispatchEvent", dispatch_event),
    ],
    finish: |constructor, _, js| {
        let method = PropertyDescriptor::builder().value(function(js, "[Symbol.hasInstance]", has_instance));
        let property = method.writable(false).enumerable(false).configurable(true);
        constructor.insert_property(JsSymbol::has_instance(), property);
    },
    ..Class::EMPTY
};

pub(super) fn this_target(this: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    match this.as_object() {
        Some(object) if object.is::<HostObject>() || nodes::is_node(&object, js) => Ok(object),
        _ => this_window(this, js),
    }
}

fn dispatch_event(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, event) = (this_target(this, js)?, args.get_or_undefined(0));
    let insides = inside::<Event>(event, js)?;
    if !insides.path.is_empty() || !insides.is_initialized {
        return Err(throw("InvalidStateError", js));
    }
    insides.is_trusted = false;
    dispatch(&event.to_object(js)?, &target, js).map(Into::into)
}

/// What the arguments of `addEventListener` and `removeEventListener` have in common.
fn identity_given(args: &[JsValue], js: &mut Context) -> JsResult<Option<Identity>> {
    let kind = text_argument(args, 0, js)?;
    let (callback, options) = (args.get(1).ok_or_else(type_error)?, args.get_or_undefined(2));
    let capture = if options.is_object() { flag(options, "capture", js)? } else { options.to_boolean() };
    if callback.is_null_or_undefined() {
        return Ok(None);
    }
    let callback = callback.as_object().ok_or_else(type_error)?;
    Ok(Some(Identity { kind, callback: Some(callback), capture }))
}

/// The "default passive value"
fn is_passive_by_default(target: &JsObject, kind: &str, js: &mut Context) -> bool {
    matches!(kind, "touchstart" | "touchmove" | "wheel")
        && (browser_state(js).nodes.is_whole_page(target, js)
            || browser_state(js).nodes.has_tag(target, &["html", "body"], js))
}

fn add_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let target = this_target(this, js)?;
    let identity = identity_given(args, js)?;
    let given = args.get(2).filter(|given| given.is_object()).cloned().unwrap_or_default();
    let once = flag(&given, "once", js)?;
    let passive = option(&given, "passive", js)?;
    let signal = signals::signal_option(&given, js)?;
    // Feature tests give no callback, and watch which options are read.
    let Some(identity) = identity else { return DONE };
    if let Some(signal) = &signal
        && signals::reason(signal, js)?.is_some()
    {
        return DONE;
    }
    let passive = match passive {
        Some(passive) => passive.to_boolean(),
        None => is_passive_by_default(&target, &identity.kind, js),
    };
    let added = listeners::add(&target, identity, listeners::Options { once, passive }, js)?;
    if let (Some(listener), Some(signal)) = (added, signal) {
        signals::on_abort(&signal, js, move |_, js| {
            if !listener.is_removed.get() {
                listeners::remove(&target, &listener.identity, js);
            }
            Ok(())
        })?;
    }
    DONE
}

fn remove_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let target = this_target(this, js)?;
    if let Some(identity) = identity_given(args, js)? {
        listeners::remove(&target, &identity, js);
    }
    DONE
}

/// The window's prototype is the model's own, so `instanceof` needs telling.
fn has_instance(class: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    let is_window = value.as_object() == Some(js.global_object())
        && class.as_object() == Some(EVENT_TARGET.constructor(js));
    let prototype = get(class, "prototype", js)?.as_object();
    let mut chain = std::iter::successors(value.as_object(), JsObject::prototype).skip(1);
    Ok((is_window || chain.any(|inherited| Some(inherited) == prototype)).into())
}
