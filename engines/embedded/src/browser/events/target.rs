//! `EventTarget`, and dispatch.
//!
//! <https://dom.spec.whatwg.org/#concept-event-dispatch>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};
use loopcheck_core::{Rule, StepKind};

use super::{
    callbacks::{is_stack_empty, report, with_script},
    event::{Event, Phase},
    handlers,
    listeners::{self, Identity, Listener},
    nodes,
};
use crate::{
    browser::bindings::{
        exception::throw,
        idl::this_window,
        store::{HostObject, construct, inside, own},
        tasks,
    },
    js::{Class, announce_from, call, caught, function, get, refuse, resume, rule},
};

/// `window.event`
#[derive(Default)]
pub(crate) struct CurrentEvent(pub JsValue);

pub(crate) static EVENT_TARGET: Class = Class {
    name: "EventTarget",
    construct: |new_target, _, js| construct(new_target, (), js).map(Into::into),
    methods: &[
        ("addEventListener", listeners::add_event_listener),
        ("removeEventListener", listeners::remove_event_listener),
        ("dispatchEvent", dispatch_event),
    ],
    finish: |constructor, _, js| {
        // The window's prototype is the model's own, so `instanceof` needs telling.
        let has_instance = function(js, "[Symbol.hasInstance]", |class, args, js| {
            let value = args.get_or_undefined(0);
            let is_window = value.as_object() == Some(js.global_object())
                && class.as_object() == Some(EVENT_TARGET.constructor(js));
            let prototype = get(class, "prototype", js)?.as_object();
            let mut chain = std::iter::successors(value.as_object(), JsObject::prototype).skip(1);
            Ok((is_window || chain.any(|inherited| Some(inherited) == prototype)).into())
        });
        let property = PropertyDescriptor::builder()
            .value(has_instance)
            .writable(false)
            .enumerable(false)
            .configurable(true);
        constructor.insert_property(JsSymbol::has_instance(), property);
    },
    ..Class::EMPTY
};

pub(crate) fn this_target(this: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    let target = this.as_object().filter(|object| object.is::<HostObject>() || nodes::is_node(object, js));
    target.map_or_else(|| this_window(this, js), Ok)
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

/// "Dispatch". False if the event was cancelled.
pub(crate) fn dispatch(event: &JsObject, target: &JsObject, js: &mut Context) -> JsResult<bool> {
    dispatch_as(event, target, target, js)
}

/// Whether any listener for this type of event is on the path from `target`.
pub(crate) fn is_heard(kind: &str, target: &JsObject, js: &mut Context) -> bool {
    nodes::of(js)
        .event_path(target, kind, js)
        .iter()
        .any(|node| !listeners::snapshot(node, kind, js).is_empty())
}

/// Stands for an event that only some engines fire, which is harmless while nothing listens.
pub(crate) fn dispatch_disputed(
    kind: &str,
    target: &JsObject,
    cause: &str,
    js: &mut Context,
) -> JsResult<()> {
    match is_heard(kind, target, js) {
        true => Err(refuse(js, format!("the `{kind}` event of {cause}"))),
        false => Ok(()),
    }
}

/// Dispatches at `target` an event that names `shown` as its target, as the window's `load` does.
pub(crate) fn dispatch_as(
    event: &JsObject,
    target: &JsObject,
    shown: &JsObject,
    js: &mut Context,
) -> JsResult<bool> {
    let value = JsValue::from(event.clone());
    let Event { kind, flags, .. } = inside(&value, js)?;
    let (kind, bubbles) = (kind.clone(), flags.bubbles);
    let path = nodes::of(js).event_path(target, &kind, js);
    let insides = inside::<Event>(&value, js)?;
    (insides.target, insides.path) = (Some(shown.clone()), path.clone());
    let activated =
        nodes::of(js).begin_activation(event, &kind, &path[..if bubbles { path.len() } else { 1 }], js)?;

    let phase = |node: &JsObject, otherwise| if node == target { Phase::AtTarget } else { otherwise };
    for node in path.iter().rev() {
        invoke(&value, &kind, node, phase(node, Phase::Capturing), true, js)?;
    }
    for node in path.iter().filter(|node| bubbles || *node == target) {
        invoke(&value, &kind, node, phase(node, Phase::Bubbling), false, js)?;
    }

    let insides = inside::<Event>(&value, js)?;
    (insides.phase, insides.current_target, insides.path) = (Phase::None, None, Vec::new());
    (insides.is_stopped, insides.is_stopped_immediately) = (false, false);
    let goes_ahead = !insides.is_canceled;
    activated.map_or(Ok(()), |finish| finish(goes_ahead, js)).map(|()| goes_ahead)
}

/// "Invoke" and "inner invoke"
fn invoke(
    event: &JsValue,
    kind: &str,
    node: &JsObject,
    phase: Phase,
    capture: bool,
    js: &mut Context,
) -> JsResult<()> {
    let insides = inside::<Event>(event, js)?;
    if insides.is_stopped {
        return Ok(());
    }
    (insides.phase, insides.current_target) = (phase, Some(node.clone()));
    for listener in listeners::snapshot(node, kind, js) {
        if listener.is_removed.get() || listener.identity.capture != capture {
            continue;
        }
        if listener.options.once {
            listeners::remove(node, &listener.identity, js);
        }
        inside::<Event>(event, js)?.is_in_passive_listener = listener.options.passive;
        let outer = std::mem::replace(&mut own::<CurrentEvent>(js).0, event.clone());
        call_listener(&listener, event, node, js)?;
        own::<CurrentEvent>(js).0 = outer;
        let insides = inside::<Event>(event, js)?;
        insides.is_in_passive_listener = false;
        if insides.is_stopped_immediately {
            break;
        }
    }
    Ok(())
}

fn call_listener(listener: &Listener, event: &JsValue, node: &JsObject, js: &mut Context) -> JsResult<()> {
    rule(js, Rule::EventDispatch);
    let Identity { kind, callback, .. } = &listener.identity;
    let placed_by = match kind.as_str() {
        "error" if *node == js.global_object() => Rule::ErrorReporting,
        "abort" => Rule::AbortSignals,
        // The listeners of these are the whole point of their task.
        "message" | "unhandledrejection" | "rejectionhandled" | "DOMContentLoaded" | "load"
            if is_stack_empty(js) =>
        {
            tasks::running_rule(js).unwrap_or(Rule::EventDispatch)
        }
        _ => Rule::EventDispatch,
    };
    let caller =
        announce_from(js, StepKind::Task, placed_by, listener.line, || format!("the `{kind}` listener"));
    let Some(callback) = callback else {
        return handlers::call(node, kind, event, js).map(|()| resume(js, caller));
    };
    let result = with_script(js, |js| {
        let (callback, args) = (JsValue::from(callback.clone()), std::slice::from_ref(event));
        let result = match callback.is_callable() {
            true => call(&callback, &node.clone().into(), args, js),
            false => get(&callback, "handleEvent", js).and_then(|method| call(&method, &callback, args, js)),
        };
        caught(result, js)
    })?;
    result.map_or_else(|error| report(error, js), |_| Ok(())).map(|()| resume(js, caller))
}
