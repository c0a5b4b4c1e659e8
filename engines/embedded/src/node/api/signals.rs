//! The state of abort signals, and the steps of aborting one. `abort` has their classes.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{
    base::node,
    errors, event,
    listeners::{self, Watcher},
};
use crate::js;

#[derive(Default)]
struct Signals(FxHashMap<JsObject, Signal>);

#[derive(Default)]
struct Signal {
    reason: Option<JsValue>,
    /// The signals behind one from `AbortSignal.any`.
    sources: Option<Vec<JsObject>>,
    following: bool,
    dependants: Vec<JsObject>,
}

fn signals(js: &mut Context) -> &mut FxHashMap<JsObject, Signal> {
    &mut js::state::<Signals>(js).0
}

/// Makes a new object a signal.
pub(super) fn register(object: &JsObject, js: &mut Context) {
    signals(js).insert(object.clone(), Signal::default());
    let watcher = Watcher {
        // A signal that turns out to be aborted already fires before the listener is there.
        adding: |signal, kind, js| if kind == "abort" { follow(signal, js) } else { Ok(()) },
        changed: |signal, kind, listening, js| {
            if listening && kind == "abort" { follow(signal, js) } else { Ok(()) }
        },
    };
    listeners::watch(object.clone(), watcher, js);
    if !node(js).version.limits_signal_listeners {
        listeners::set_max_listeners(object.clone(), 0.0, js);
    }
}

fn signal<'a>(object: &JsObject, js: &'a mut Context) -> JsResult<&'a mut Signal> {
    if !signals(js).contains_key(object) {
        return Err(errors::wrong_this(js));
    }
    Ok(signals(js).entry(object.clone()).or_default())
}

/// A signal's reason, after one that does not follow its sources yet has looked at them.
pub(super) fn current_reason(object: &JsObject, js: &mut Context) -> JsResult<Option<JsValue>> {
    let lazily = node(js).version.follows_signals_lazily;
    for source in signal(object, js)?.sources.clone().into_iter().flatten().filter(|_| lazily) {
        if let Some(reason) = signal(&source, js)?.reason.clone() {
            abort(object, reason, js)?;
        }
    }
    Ok(signal(object, js)?.reason.clone())
}

pub(super) fn is_aborted(signal: &JsObject, js: &mut Context) -> JsResult<bool> {
    Ok(current_reason(signal, js)?.is_some())
}

pub(super) fn reason(signal: &JsObject, js: &mut Context) -> JsResult<JsValue> {
    Ok(current_reason(signal, js)?.unwrap_or_default())
}

/// `options.signal`
pub(super) fn signal_option(options: &JsValue, js: &mut Context) -> JsResult<Option<JsObject>> {
    let value = js::get(options, "signal", js)?;
    match value.as_object() {
        Some(object) if signals(js).contains_key(&object) => Ok(Some(object)),
        Some(_) => Err(js::refuse(js, "a `signal` that is not an `AbortSignal`")),
        None if value.is_undefined() => Ok(None),
        None => Err(errors::wrong_type(js)),
    }
}

/// What Node's own functions do with a signal that is aborted.
pub(super) fn throw_abort_error(signal: Option<&JsObject>, js: &mut Context) -> JsResult<()> {
    if let Some(signal) = signal
        && let Some(reason) = current_reason(signal, js)?
    {
        return Err(errors::thrown(errors::abort_error(reason, js)));
    }
    Ok(())
}

/// The signals that abort this one: itself, unless it is from `AbortSignal.any`.
pub(super) fn sources_of(object: JsObject, js: &mut Context) -> JsResult<Vec<JsObject>> {
    Ok(signal(&object, js)?.sources.clone().unwrap_or_else(|| vec![object]))
}

pub(super) fn set_sources(object: &JsObject, sources: Vec<JsObject>, js: &mut Context) -> JsResult<()> {
    signal(object, js)?.sources = Some(sources);
    if node(js).version.follows_signals_lazily { Ok(()) } else { follow(object, js) }
}

/// Makes a signal from `AbortSignal.any` a dependant of its sources, once.
fn follow(object: &JsObject, js: &mut Context) -> JsResult<()> {
    let was_following = std::mem::replace(&mut signal(object, js)?.following, true);
    if was_following || is_aborted(object, js)? {
        return Ok(());
    }
    for source in signal(object, js)?.sources.clone().unwrap_or_default() {
        signal(&source, js)?.dependants.push(object.clone());
    }
    Ok(())
}

/// Marks a signal. False if it was aborted before.
fn mark(object: &JsObject, reason: &JsValue, js: &mut Context) -> JsResult<bool> {
    let signal = signal(object, js)?;
    let is_new = signal.reason.is_none();
    signal.reason.get_or_insert_with(|| reason.clone());
    Ok(is_new)
}

pub(super) fn abort(object: &JsObject, reason: JsValue, js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::AbortSignals);
    let fire = |signal: &JsObject, js: &mut Context| {
        let event = event::fired("abort", None, js);
        listeners::dispatch(signal, &event, &event, js)
    };
    if !mark(object, &reason, js)? {
        return Ok(());
    }
    if !node(js).version.marks_dependants_first {
        fire(object, js)?;
        for dependant in signal(object, js)?.dependants.clone() {
            abort(&dependant, reason.clone(), js)?;
        }
        return Ok(());
    }
    let mut marked = vec![object.clone()];
    for dependant in signal(object, js)?.dependants.clone() {
        if mark(&dependant, &reason, js)? {
            marked.push(dependant);
        }
    }
    marked.iter().try_for_each(|signal| fire(signal, js))
}
