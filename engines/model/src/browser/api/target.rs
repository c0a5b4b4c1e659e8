//! `EventTarget`, and dispatch.
//!
//! <https://dom.spec.whatwg.org/#concept-event-dispatch>

use std::{cell::Cell, rc::Rc};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};
use loopcheck_core::{Rule, StepKind};

use super::{
    abort,
    callbacks::{is_stack_empty, report, with_script},
    event::{Event, Phase},
    exception::throw,
    handlers,
    store::{DONE, construct, flag, inside, own, table, text_argument, type_error},
    tasks,
};
use crate::{
    browser::dom::{self, activation},
    js::{Class, announce_from, call, caught, current_line, function, get, resume, rule},
};

pub(super) struct Listener {
    kind: String,
    /// `None` stands for the target's event handler, such as `onclick`.
    callback: Option<JsObject>,
    capture: bool,
    once: bool,
    passive: bool,
    is_removed: Cell<bool>,
    /// Where it was added, for a trace.
    line: Option<u32>,
}

type Listeners = Vec<Rc<Listener>>;

/// `window.event`
#[derive(Default)]
pub(super) struct CurrentEvent(pub JsValue);

pub(crate) static EVENT_TARGET: Class = Class {
    name: "EventTarget",
    construct: |new_target, _, js| construct(new_target, Listeners::new(), js).map(Into::into),
    methods: &[
        ("addEventListener", add_event_listener),
        ("removeEventListener", remove_event_listener),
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

/// A call with no `this` is one on the window.
pub(super) fn this_target(this: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    if this.is_null_or_undefined() { Ok(js.global_object()) } else { this.as_object().ok_or_else(type_error) }
}

fn listeners<'a>(target: &JsObject, js: &'a mut Context) -> &'a mut Listeners {
    table(js).entry(target.clone()).or_default()
}

impl Listener {
    /// What the arguments of `addEventListener` and `removeEventListener` have in common.
    fn given(args: &[JsValue], js: &mut Context) -> JsResult<Option<Listener>> {
        let (kind, callback, options) =
            (text_argument(args, 0, js)?, args.get(1).ok_or_else(type_error)?, args.get_or_undefined(2));
        if callback.is_null_or_undefined() {
            return Ok(None);
        }
        let capture = if options.is_object() { flag(options, "capture", js)? } else { options.to_boolean() };
        let callback = Some(callback.as_object().ok_or_else(type_error)?);
        Ok(Some(Listener { callback, capture, ..Listener::for_handler(&kind) }))
    }

    pub fn for_handler(kind: &str) -> Listener {
        Listener {
            kind: kind.to_owned(),
            callback: None,
            capture: false,
            once: false,
            passive: false,
            is_removed: Cell::new(false),
            line: None,
        }
    }

    fn is_same(&self, other: &Listener) -> bool {
        self.callback == other.callback && self.capture == other.capture && self.kind == other.kind
    }
}

/// "Add an event listener". Gives it back, unless it was there already.
pub(super) fn add(target: &JsObject, listener: Listener, js: &mut Context) -> JsResult<Option<Rc<Listener>>> {
    handlers::check_listener(target, &listener.kind, js)?;
    let listener = Listener { line: current_line(js), ..listener };
    let listeners = listeners(target, js);
    let is_new = !listeners.iter().any(|other| other.is_same(&listener));
    Ok(is_new.then(|| listeners.push_mut(Rc::new(listener)).clone()))
}

/// "Remove an event listener"
pub(super) fn remove(target: &JsObject, like: &Listener, js: &mut Context) {
    listeners(target, js)
        .extract_if(.., |other| other.is_same(like))
        .for_each(|removed| removed.is_removed.set(true));
}

fn add_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, options) = (this_target(this, js)?, args.get_or_undefined(2));
    let Some(mut listener) = Listener::given(args, js)? else { return DONE };
    let mut signal = None;
    if options.is_object() {
        (listener.once, listener.passive) = (flag(options, "once", js)?, flag(options, "passive", js)?);
        signal = abort::signal_option(options, js)?;
    }
    let Some(signal) = signal else { return add(&target, listener, js).and(DONE) };
    if abort::reason(&signal, js)?.is_none()
        && let Some(listener) = add(&target, listener, js)?
    {
        abort::on_abort(&signal, js, move |_, js| {
            if !listener.is_removed.get() {
                remove(&target, &listener, js);
            }
            Ok(())
        })?;
    }
    DONE
}

fn remove_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if let Some(listener) = Listener::given(args, js)? {
        remove(&this_target(this, js)?, &listener, js);
    }
    DONE
}

fn dispatch_event(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, event) = (this_target(this, js)?, args.get_or_undefined(0));
    let insides = inside::<Event>(event, js)?;
    if !insides.path.is_empty() {
        return Err(throw("InvalidStateError", js));
    }
    insides.is_trusted = false;
    dispatch(&event.to_object(js)?, &target, js).map(Into::into)
}

/// "Dispatch". False if the event was cancelled.
pub(crate) fn dispatch(event: &JsObject, target: &JsObject, js: &mut Context) -> JsResult<bool> {
    dispatch_as(event, target, target, js)
}

/// Dispatches at `target` an event that names `shown` as its target, as the window's `load` does.
pub(super) fn dispatch_as(
    event: &JsObject,
    target: &JsObject,
    shown: &JsObject,
    js: &mut Context,
) -> JsResult<bool> {
    let value = JsValue::from(event.clone());
    let Event { kind, flags, .. } = inside(&value, js)?;
    let (kind, bubbles) = (kind.clone(), flags.bubbles);
    let path = dom::event_path(target, &kind, js);
    let insides = inside::<Event>(&value, js)?;
    (insides.target, insides.path) = (Some(shown.clone()), path.clone());
    let activated = activation::begin(event, &kind, &path[..if bubbles { path.len() } else { 1 }], js)?;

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
    activated.map_or(Ok(()), |activated| activated.finish(goes_ahead, js)).map(|()| goes_ahead)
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
    let all = table::<Listeners>(js).get(node).into_iter().flatten();
    let copy: Listeners =
        all.filter(|listener| listener.kind == kind && listener.capture == capture).cloned().collect();
    for listener in copy.iter().filter(|listener| !listener.is_removed.get()) {
        if listener.once {
            remove(node, listener, js);
        }
        inside::<Event>(event, js)?.is_in_passive_listener = listener.passive;
        let outer = std::mem::replace(&mut own::<CurrentEvent>(js).0, event.clone());
        call_listener(listener, event, node, js)?;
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
    let placed_by = match listener.kind.as_str() {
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
    let caller = announce_from(js, StepKind::Task, placed_by, listener.line, || {
        format!("the `{}` listener", listener.kind)
    });
    let Some(callback) = &listener.callback else {
        return handlers::call(node, &listener.kind, event, js).map(|()| resume(js, caller));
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
