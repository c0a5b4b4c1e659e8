//! `EventTarget`, and the `on` and `once` that ports add to it.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{UNDEFINED, abort, builtins, drain, emitter, errors, event, node, ports, process, tag};
use crate::js::{self, Class, Method, string};

#[derive(Default)]
pub(super) struct Targets {
    /// Every listener ever added. Each list is linked, since a dispatch sees it change.
    listeners: Vec<Listener>,
    lists: FxHashMap<(JsObject, String), List>,
    /// Where it is not the default. 0 is no limit, which is also how a target warns only once.
    max_listeners: FxHashMap<JsObject, f64>,
}

#[derive(Default)]
struct List {
    members: Vec<usize>,
    /// The listener behind `onmessage` or `onabort`.
    handler: Option<usize>,
}

#[derive(Clone, Default)]
struct Listener {
    callback: JsValue,
    once: bool,
    capture: bool,
    passive: bool,
    /// Added by `on`: it gets a message's value, not an event.
    node_style: bool,
    /// Node's own, which `stopImmediatePropagation` does not stop.
    internal: bool,
    removed: bool,
    next: Option<usize>,
}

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

fn list<'a>(target: &JsObject, kind: &str, js: &'a mut Context) -> (&'a mut List, &'a mut Vec<Listener>) {
    let Targets { listeners, lists, .. } = &mut node(js).targets;
    (lists.entry((target.clone(), kind.to_owned())).or_default(), listeners)
}

/// Ports and signals act on whether they have listeners.
fn listeners_changed(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<()> {
    let (list, listeners) = list(target, kind, js);
    let listening = list.members.iter().any(|&at| listeners[at].callback.is_object());
    ports::listeners_changed(target, kind, listening, js);
    if listening && kind == "abort" { abort::follow(target, js) } else { Ok(()) }
}

fn find(target: &JsObject, kind: &str, callback: &JsValue, capture: bool, js: &mut Context) -> Option<usize> {
    let (List { members, handler }, listeners) = list(target, kind, js);
    let is_same = |at: &usize| {
        Some(*at) != *handler && listeners[*at].callback == *callback && listeners[*at].capture == capture
    };
    members.iter().copied().find(is_same)
}

fn append(target: &JsObject, kind: &str, listener: Listener, js: &mut Context) -> usize {
    let (list, listeners) = list(target, kind, js);
    let new = listeners.len();
    if let Some(&last) = list.members.last() {
        listeners[last].next = Some(new);
    }
    list.members.push(new);
    listeners.push(listener);
    new
}

fn add(target: &JsObject, kind: &str, listener: Listener, js: &mut Context) -> JsResult<()> {
    if find(target, kind, &listener.callback, listener.capture, js).is_none() {
        // A signal that turns out to be aborted already fires before the listener is there.
        if kind == "abort" {
            abort::follow(target, js)?;
        }
        append(target, kind, listener, js);
        warn_if_crowded(target, kind, js)?;
        listeners_changed(target, kind, js)?;
    }
    Ok(())
}

pub(super) fn set_max_listeners(target: JsObject, most: f64, js: &mut Context) {
    node(js).targets.max_listeners.insert(target, most);
}

fn warn_if_crowded(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<()> {
    let count = list(target, kind, js).0.members.len();
    let most =
        node(js).targets.max_listeners.get(target).copied().unwrap_or(emitter::DEFAULT_MAX_LISTENERS.into());
    if most == 0.0 || count as f64 <= most {
        return Ok(());
    }
    set_max_listeners(target.clone(), 0.0, js);
    process::warn_of_listeners(("target", target.clone().into()), string(kind).into(), count.into(), js)
}

pub(super) fn add_internal(
    target: &JsObject,
    kind: &str,
    callback: JsValue,
    js: &mut Context,
) -> JsResult<()> {
    add(target, kind, Listener { callback, internal: true, once: true, ..Listener::default() }, js)
}

pub(super) fn add_node_style<const ONCE: bool>(
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    add(&target, &kind, Listener { callback, once: ONCE, node_style: true, ..Listener::default() }, js)
        .map(|()| this.clone())
}

fn add_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    let options = args.get_or_undefined(2);
    let mut listener = Listener {
        callback: callback.clone(),
        capture: options.as_boolean() == Some(true),
        ..Listener::default()
    };
    if options.is_object() {
        listener.once = js::get(options, "once", js)?.to_boolean();
        listener.capture = js::get(options, "capture", js)?.to_boolean();
        listener.passive = js::get(options, "passive", js)?.to_boolean() && node(js).version.heeds_passive;
        if let Some(signal) = abort::signal_option(options, js)? {
            if abort::is_aborted(&signal, js)? {
                return UNDEFINED;
            }
            let captures = (target.clone(), kind.clone(), callback, listener.capture);
            let remover = js::closure(js, captures, |_, _, (target, kind, callback, capture), js| {
                remove(target, kind, callback, *capture, js).and(UNDEFINED)
            });
            add_internal(&signal, "abort", remover.into(), js)?;
        }
    }
    add(&target, &kind, listener, js).and(UNDEFINED)
}

fn unlink(target: &JsObject, kind: &str, at: usize, js: &mut Context) -> JsResult<()> {
    let (list, listeners) = list(target, kind, js);
    if let Some(position) = list.members.iter().position(|member| *member == at) {
        list.members.remove(position);
        listeners[at].removed = true;
        if position > 0 {
            listeners[list.members[position - 1]].next = listeners[at].next;
        }
    }
    listeners_changed(target, kind, js)
}

pub(super) fn remove(
    target: &JsObject,
    kind: &str,
    callback: &JsValue,
    capture: bool,
    js: &mut Context,
) -> JsResult<()> {
    find(target, kind, callback, capture, js).map_or(Ok(()), |at| unlink(target, kind, at, js))
}

fn remove_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (target, kind, callback) = subject(this, args, js)?;
    let options = args.get_or_undefined(2);
    let capture = options.is_object() && js::get(options, "capture", js)?.as_boolean() == Some(true);
    remove(&target, &kind, &callback, capture, js).and(UNDEFINED)
}

/// The getter of a handler such as `onmessage`.
pub(super) fn handler(this: &JsValue, kind: &str, js: &mut Context) -> JsResult<JsValue> {
    let (list, listeners) = list(&this.to_object(js)?, kind, js);
    Ok(list
        .handler
        .map(|at| listeners[at].callback.clone())
        .filter(JsValue::is_object)
        .unwrap_or(JsValue::null()))
}

/// Its setter. The handler keeps the place in the list that it got when first set.
pub(super) fn set_handler(
    this: &JsValue,
    kind: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let (target, callback) = (this.to_object(js)?, args.get_or_undefined(0).as_callable().map(JsValue::from));
    let known = list(&target, kind, js).0.handler;
    if known.is_none() && callback.is_none() {
        return Err(js::refuse(js, format!("emptying an `on{kind}` that was never set")));
    }
    let at = known.unwrap_or_else(|| append(&target, kind, Listener::default(), js));
    // The old handler is removed first, which can stop a port and start it again.
    for callback in [None, callback] {
        let (list, listeners) = list(&target, kind, js);
        (list.handler, listeners[at].callback) = (Some(at), callback.unwrap_or_default());
        listeners_changed(&target, kind, js)?;
    }
    UNDEFINED
}

fn dispatch_event(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let event = args.get_or_undefined(0);
    if event::with(event, js, |event| event.dispatching).map_err(|_| errors::wrong_type(js))? {
        return Err(errors::misuse(JsNativeError::error(), "ERR_EVENT_RECURSION", js));
    }
    dispatch(&this.to_object(js)?, event, event, js)?;
    event::with(event, js, |event| (!event.prevented).into())
}

/// `kHybridDispatch`. Listeners added by `on` get `value`.
pub(super) fn dispatch(
    target: &JsObject,
    event: &JsValue,
    value: &JsValue,
    js: &mut Context,
) -> JsResult<()> {
    js::rule(js, Rule::EventTarget);
    let kind = event::with(event, js, |event| {
        (event.target, event.dispatching) = (Some(target.clone()), true);
        event.kind.to_std_string_lossy()
    })?;
    let mut next = list(target, &kind, js).0.members.first().copied();
    while let Some(at) = next {
        let listener = node(js).targets.listeners[at].clone();
        next = listener.next;
        let stopped = event::with(event, js, |event| event.stopped)? && !listener.internal;
        if listener.removed || stopped || !listener.callback.is_object() {
            continue;
        }
        if listener.once {
            unlink(target, &kind, at, js)?;
        }
        event::with(event, js, |event| event.in_passive_listener = listener.passive)?;
        let result = call_listener(target, &listener, if listener.node_style { value } else { event }, js);
        event::with(event, js, |event| event.in_passive_listener = false)?;
        match js::caught(result, js)? {
            Ok(()) => event::with(event, js, |event| event.dispatching &= listener.node_style)?,
            Err(thrown) => drop(throw_from_tick(event, &[thrown], js)),
        }
    }
    event::with(event, js, |event| event.dispatching = false)
}

fn call_listener(
    target: &JsObject,
    listener: &Listener,
    argument: &JsValue,
    js: &mut Context,
) -> JsResult<()> {
    let args = std::slice::from_ref(argument);
    let result = match listener.callback.as_callable() {
        Some(callback) => callback.call(&target.clone().into(), args, js)?,
        None => builtins::call_library(
            "events",
            "handleEvent",
            &[listener.callback.clone(), argument.clone()],
            js,
        )?,
    };
    emitter::catch_rejection(&result, JsValue::undefined(), throw_from_tick, js)
}

fn throw_from_tick(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let error = JsError::from_opaque(args.get_or_undefined(0).clone());
    drain::queue_tick(js, "a listener's exception, thrown again", |_| Err(error));
    UNDEFINED
}
