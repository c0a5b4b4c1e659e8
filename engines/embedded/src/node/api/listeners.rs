//! The listeners of event targets, and the dispatch of an event to them.

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{
    base::{UNDEFINED, catch_rejection},
    event,
    library::Library,
    ticks, warnings,
};
use crate::js::{self, string};

#[derive(Default)]
struct Targets {
    /// Every listener ever added. Each list is linked, since a dispatch sees it change.
    listeners: Vec<Listener>,
    lists: FxHashMap<(JsObject, String), List>,
    /// Where it is not the default. 0 is no limit, which is also how a target warns only once.
    max_listeners: FxHashMap<JsObject, f64>,
    watchers: FxHashMap<JsObject, Watcher>,
}

#[derive(Default)]
struct List {
    members: Vec<usize>,
    /// The listener behind `onmessage` or `onabort`.
    handler: Option<usize>,
}

/// What a listener is added with.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    pub once: bool,
    pub capture: bool,
    pub passive: bool,
    /// Added by `on`: it gets a message's value, not an event.
    pub node_style: bool,
    /// Node's own, which `stopImmediatePropagation` does not stop.
    pub internal: bool,
}

#[derive(Clone, Default)]
struct Listener {
    callback: JsValue,
    options: Options,
    removed: bool,
    next: Option<usize>,
}

/// How a port or a signal acts on changes to its listeners: `kNewListener` and `kRemoveListener`.
#[derive(Clone, Copy)]
pub(super) struct Watcher {
    /// A listener for a kind of event is about to be added.
    pub adding: fn(&JsObject, &str, &mut Context) -> JsResult<()>,
    /// The listeners for a kind of event have changed. It is told whether there are any.
    pub changed: fn(&JsObject, &str, bool, &mut Context) -> JsResult<()>,
}

fn targets(js: &mut Context) -> &mut Targets {
    js::state(js)
}

pub(super) fn watch(target: JsObject, watcher: Watcher, js: &mut Context) {
    targets(js).watchers.insert(target, watcher);
}

fn list<'a>(target: &JsObject, kind: &str, js: &'a mut Context) -> (&'a mut List, &'a mut Vec<Listener>) {
    let Targets { listeners, lists, .. } = targets(js);
    (lists.entry((target.clone(), kind.to_owned())).or_default(), listeners)
}

fn listeners_changed(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<()> {
    let Some(watcher) = targets(js).watchers.get(target).copied() else { return Ok(()) };
    let (list, listeners) = list(target, kind, js);
    let listening = list.members.iter().any(|&at| listeners[at].callback.is_object());
    (watcher.changed)(target, kind, listening, js)
}

fn find(target: &JsObject, kind: &str, callback: &JsValue, capture: bool, js: &mut Context) -> Option<usize> {
    let (List { members, handler }, listeners) = list(target, kind, js);
    let is_same = |at: &usize| {
        Some(*at) != *handler
            && listeners[*at].callback == *callback
            && listeners[*at].options.capture == capture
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

/// Adds a listener, unless it is there already.
pub(super) fn add(
    target: &JsObject,
    kind: &str,
    callback: JsValue,
    options: Options,
    js: &mut Context,
) -> JsResult<()> {
    if find(target, kind, &callback, options.capture, js).is_some() {
        return Ok(());
    }
    if let Some(watcher) = targets(js).watchers.get(target).copied() {
        (watcher.adding)(target, kind, js)?;
    }
    append(target, kind, Listener { callback, options, ..Listener::default() }, js);
    warn_if_crowded(target, kind, js)?;
    listeners_changed(target, kind, js)
}

pub(super) fn set_max_listeners(target: JsObject, most: f64, js: &mut Context) {
    targets(js).max_listeners.insert(target, most);
}

fn warn_if_crowded(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<()> {
    let count = list(target, kind, js).0.members.len();
    let most =
        targets(js).max_listeners.get(target).copied().unwrap_or(warnings::DEFAULT_MAX_LISTENERS.into());
    if most == 0.0 || count as f64 <= most {
        return Ok(());
    }
    set_max_listeners(target.clone(), 0.0, js);
    warnings::warn_of_listeners(("target", target.clone().into()), string(kind).into(), count.into(), js)
}

pub(super) fn add_internal(
    target: &JsObject,
    kind: &str,
    callback: JsValue,
    js: &mut Context,
) -> JsResult<()> {
    add(target, kind, callback, Options { internal: true, once: true, ..Options::default() }, js)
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
        let listener = targets(js).listeners[at].clone();
        next = listener.next;
        let stopped = event::with(event, js, |event| event.stopped)? && !listener.options.internal;
        if listener.removed || stopped || !listener.callback.is_object() {
            continue;
        }
        if listener.options.once {
            unlink(target, &kind, at, js)?;
        }
        event::with(event, js, |event| event.in_passive_listener = listener.options.passive)?;
        let result =
            call_listener(target, &listener, if listener.options.node_style { value } else { event }, js);
        event::with(event, js, |event| event.in_passive_listener = false)?;
        match js::caught(result, js)? {
            Ok(()) => event::with(event, js, |event| event.dispatching &= listener.options.node_style)?,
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
        None => Library::Events.call("handleEvent", &[listener.callback.clone(), argument.clone()], js)?,
    };
    catch_rejection(&result, JsValue::undefined(), throw_from_tick, js)
}

fn throw_from_tick(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let error = JsError::from_opaque(args.get_or_undefined(0).clone());
    ticks::queue_tick(js, "a listener's exception, thrown again", |_| Err(error));
    UNDEFINED
}
