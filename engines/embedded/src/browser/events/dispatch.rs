//! Dispatching an event, and reporting an exception, which dispatches another.
//!
//! <https://dom.spec.whatwg.org/#concept-event-dispatch>

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};

use super::{
    event::{self, EVENT, Event, Flags, Phase},
    event_kinds::ERROR_EVENT,
    handler_map,
    listeners::{self, Identity, Listener},
    stack::{invoke, is_stack_empty, with_script},
};
use crate::{
    browser::bindings::{
        browser_state,
        idl::text,
        store::{Fields, inside, own},
        tasks,
    },
    js::{
        announce_from, call, caught, get, hand_over, host, note_unknown_access, refuse, refuse_left_out,
        resume, rule, stand_in, threw, unknowable,
    },
};

/// `window.event`
#[derive(Default)]
pub(crate) struct CurrentEvent(pub JsValue);

/// The window's "in error reporting mode".
#[derive(Default)]
struct IsReporting(bool);

/// "Fire an event" that is plain, and neither bubbles nor can be cancelled.
pub(crate) fn fire(kind: &str, at: &JsObject, js: &mut Context) -> JsResult<()> {
    dispatch(&event::trusted(&EVENT, kind, Flags::NONE, [], js), at, js).map(drop)
}

/// "Dispatch". False if the event was cancelled.
pub(crate) fn dispatch(event: &JsObject, target: &JsObject, js: &mut Context) -> JsResult<bool> {
    dispatch_as(event, target, target, js)
}

/// Whether any listener for this type of event is on the path from `target`.
pub(crate) fn is_heard(kind: &str, target: &JsObject, js: &mut Context) -> bool {
    browser_state(js)
        .nodes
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
    if is_heard(kind, target, js) {
        return Err(refuse(js, format!("the `{kind}` event of {cause}")));
    }
    Ok(())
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
    let path = browser_state(js).nodes.event_path(target, &kind, js);
    let insides = inside::<Event>(&value, js)?;
    (insides.target, insides.path) = (Some(shown.clone()), path.clone());
    let candidates = if bubbles { &path[..] } else { &path[..1] };
    let finish_activation = browser_state(js).nodes.begin_activation(event, &kind, candidates, js)?;

    let phase = |node: &JsObject, otherwise| if node == target { Phase::AtTarget } else { otherwise };
    for node in path.iter().rev() {
        invoke_listeners(&value, &kind, node, phase(node, Phase::Capturing), true, js)?;
    }
    for node in path.iter().filter(|node| bubbles || *node == target) {
        invoke_listeners(&value, &kind, node, phase(node, Phase::Bubbling), false, js)?;
    }

    let insides = inside::<Event>(&value, js)?;
    (insides.phase, insides.current_target, insides.path) = (Phase::None, None, Vec::new());
    (insides.is_stopped, insides.is_stopped_immediately) = (false, false);
    let goes_ahead = !insides.is_canceled;
    if let Some(finish) = finish_activation {
        finish(goes_ahead, js)?;
    }
    Ok(goes_ahead)
}

/// "Invoke" and "inner invoke"
fn invoke_listeners(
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
    let placed_by = rule_of_call(kind, node, js);
    let caller =
        announce_from(js, StepKind::Task, placed_by, listener.line, || format!("the `{kind}` listener"));
    match callback {
        Some(callback) => call_callback(callback, event, node, js)?,
        None => call_handler(node, kind, event, js)?,
    }
    resume(js, caller);
    Ok(())
}

/// The rule by which a trace explains that a listener runs now.
fn rule_of_call(kind: &str, node: &JsObject, js: &mut Context) -> Rule {
    match kind {
        "error" if *node == js.global_object() => Rule::ErrorReporting,
        "abort" => Rule::AbortSignals,
        // The listeners of these are the whole point of their task.
        "message" | "unhandledrejection" | "rejectionhandled" | "DOMContentLoaded" | "load"
            if is_stack_empty(js) =>
        {
            tasks::running_rule(js).unwrap_or(Rule::EventDispatch)
        }
        _ => Rule::EventDispatch,
    }
}

/// Web IDL's "call a user object's operation"
fn call_callback(callback: &JsObject, event: &JsValue, node: &JsObject, js: &mut Context) -> JsResult<()> {
    let callback = JsValue::from(callback.clone());
    let args = std::slice::from_ref(event);
    let outcome = with_script(js, |js| {
        let result = if callback.is_callable() {
            call(&callback, &node.clone().into(), args, js)
        } else {
            get(&callback, "handleEvent", js).and_then(|method| call(&method, &callback, args, js))
        };
        caught(result, js)
    })?;
    if let Err(error) = outcome {
        report(error, js)?;
    }
    Ok(())
}

/// "Get the current value of the event handler"
pub(super) fn current_handler(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<Option<JsObject>> {
    match handler_map::compiled(target, kind, js)? {
        Ok(handler) => Ok(handler),
        Err(error) => {
            report(error, js)?;
            Ok(None)
        }
    }
}

/// "The event handler processing algorithm"
fn call_handler(target: &JsObject, kind: &str, event: &JsValue, js: &mut Context) -> JsResult<()> {
    let Some(callback) = current_handler(target, kind, js)?.filter(JsObject::is_callable) else {
        return Ok(());
    };
    let is_onerror = kind == "error"
        && *target == js.global_object()
        && event.instance_of(&ERROR_EVENT.constructor(js).into(), js)?;
    let args = if is_onerror { onerror_arguments(event, js)? } else { vec![event.clone()] };
    match invoke(&callback, &target.clone().into(), &args, js)? {
        // `onerror` cancels its event with `true`, and every other handler with `false`.
        Ok(returned) if returned.as_boolean() == Some(is_onerror) => inside::<Event>(event, js)?.cancel(),
        Ok(_) => {}
        Err(error) => report(error, js)?,
    }
    Ok(())
}

fn onerror_arguments(event: &JsValue, js: &mut Context) -> JsResult<Vec<JsValue>> {
    let unknown = stand_in("the line and column that `onerror` gets", false, js)?;
    let fields = inside::<Fields>(event, js)?;
    let message = fields.find("message").unwrap_or(unknown.clone());
    let error = fields.find("error").unwrap_or(unknown.clone());
    let address = hand_over(text(&unknowable("the address of a script")), js)?;
    Ok(vec![message, address, unknown.clone(), unknown, error])
}

/// "Report an exception"
pub(crate) fn report(error: JsValue, js: &mut Context) -> JsResult<()> {
    report_as(&unknowable("the message of an `error` event"), Some(error), js)
}

/// Fires `error` at the window. Without an `error`, engines disagree on what stands in its place.
pub(crate) fn report_as(message: &str, error: Option<JsValue>, js: &mut Context) -> JsResult<()> {
    if !Rule::ErrorReporting.holds_on(host(js)) {
        return Err(refuse_left_out(js, "what follows an uncaught exception"));
    }
    rule(js, Rule::ErrorReporting);
    note_unknown_access(js);
    if let Some(error) = &error {
        threw(js, error, false);
    }
    if own::<IsReporting>(js).0 {
        return Ok(());
    }
    own::<IsReporting>(js).0 = true;
    let mut fields = vec![("message", text(message))];
    fields.extend(error.map(|error| ("error", error)));
    let event = event::trusted(&ERROR_EVENT, "error", Flags::CANCELABLE, fields, js);
    dispatch(&event, &js.global_object(), js)?;
    own::<IsReporting>(js).0 = false;
    Ok(())
}
