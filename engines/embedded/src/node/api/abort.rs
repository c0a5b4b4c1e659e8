//! `AbortController` and `AbortSignal`.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{UNDEFINED, errors, event, event_target, node, tag, timeouts};
use crate::js::{self, Class};

#[derive(Default)]
pub(super) struct Signals {
    all: FxHashMap<JsObject, Signal>,
    of_controller: FxHashMap<JsObject, JsObject>,
}

#[derive(Default)]
struct Signal {
    reason: Option<JsValue>,
    /// The signals behind one from `AbortSignal.any`.
    sources: Option<Vec<JsObject>>,
    following: bool,
    dependants: Vec<JsObject>,
}

pub(super) static CONTROLLER: Class = Class {
    name: "AbortController",
    construct: |new_target, _, js| {
        let (controller, signal) = (Class::instance_for(new_target, OrdinaryObject, js)?, new_signal(js));
        node(js).signals.of_controller.insert(controller.clone(), signal);
        Ok(controller.into())
    },
    methods: &[("abort", |this, args, js| {
        abort(&signal_of(this, js)?, reason_or_default(args, js), js).and(UNDEFINED)
    })],
    accessors: &[("signal", |this, _, js| signal_of(this, js).map(Into::into), None)],
    finish: |_, prototype, _| tag(prototype, "AbortController"),
    ..Class::EMPTY
};

pub(super) static SIGNAL: Class = Class {
    name: "AbortSignal",
    parent: Some(&event_target::EVENT_TARGET),
    methods: &[("throwIfAborted", |this, _, js| {
        current_reason(&this.to_object(js)?, js)?
            .map_or(UNDEFINED, |reason| Err(JsError::from_opaque(reason)))
    })],
    accessors: &[
        ("aborted", |this, _, js| is_aborted(&this.to_object(js)?, js).map(Into::into), None),
        ("reason", |this, _, js| reason(&this.to_object(js)?, js), None),
        (
            "onabort",
            |this, _, js| event_target::handler(this, "abort", js),
            Some(|this, args, js| event_target::set_handler(this, "abort", args, js)),
        ),
    ],
    statics: &[
        ("abort", |_, args, js| {
            let object = new_signal(js);
            abort(&object, reason_or_default(args, js), js).map(|()| object.into())
        }),
        ("timeout", timeout),
        ("any", any),
    ],
    finish: |_, prototype, _| tag(prototype, "AbortSignal"),
    ..Class::EMPTY
};

fn new_signal(js: &mut Context) -> JsObject {
    let object = SIGNAL.instance(OrdinaryObject, js);
    node(js).signals.all.insert(object.clone(), Signal::default());
    if !node(js).version.limits_signal_listeners {
        event_target::set_max_listeners(object.clone(), 0.0, js);
    }
    object
}

fn signal<'a>(object: &JsObject, js: &'a mut Context) -> JsResult<&'a mut Signal> {
    if !node(js).signals.all.contains_key(object) {
        return Err(errors::wrong_this(js));
    }
    Ok(node(js).signals.all.entry(object.clone()).or_default())
}

fn signal_of(controller: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    let found = controller
        .as_object()
        .and_then(|controller| node(js).signals.of_controller.get(&controller).cloned());
    found.ok_or_else(|| errors::wrong_this(js))
}

fn reason_or_default(args: &[JsValue], js: &mut Context) -> JsValue {
    let given = args.first().filter(|reason| !reason.is_undefined()).cloned();
    given.unwrap_or_else(|| errors::dom_exception("AbortError", "This operation was aborted", js).into())
}

/// A signal's reason, after one that does not follow its sources yet has looked at them.
fn current_reason(object: &JsObject, js: &mut Context) -> JsResult<Option<JsValue>> {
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
        Some(object) if node(js).signals.all.contains_key(&object) => Ok(Some(object)),
        Some(_) => Err(js::refuse(js, "a `signal` that is not an `AbortSignal`")),
        None if value.is_undefined() => Ok(None),
        None => Err(errors::wrong_type(js)),
    }
}

/// What Node's own functions do with a signal that is aborted.
pub(super) fn throw_abort_error(signal: Option<&JsObject>, js: &mut Context) -> JsResult<()> {
    let reason = signal.map(|signal| current_reason(signal, js)).transpose()?.flatten();
    reason.map_or(Ok(()), |reason| Err(errors::thrown(errors::abort_error(reason, js))))
}

/// Makes a signal from `AbortSignal.any` a dependant of its sources. Other objects are left alone.
pub(super) fn follow(object: &JsObject, js: &mut Context) -> JsResult<()> {
    let newly = node(js)
        .signals
        .all
        .get_mut(object)
        .is_some_and(|signal| !std::mem::replace(&mut signal.following, true));
    if newly && !is_aborted(object, js)? {
        for source in signal(object, js)?.sources.clone().into_iter().flatten() {
            signal(&source, js)?.dependants.push(object.clone());
        }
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

fn abort(object: &JsObject, reason: JsValue, js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::AbortSignals);
    let fire = |signal: &JsObject, js: &mut Context| {
        let event = event::fired("abort", None, js);
        event_target::dispatch(signal, &event, &event, js)
    };
    if !mark(object, &reason, js)? {
        return Ok(());
    }
    if !node(js).version.marks_dependants_first {
        fire(object, js)?;
        return signal(object, js)?
            .dependants
            .clone()
            .iter()
            .try_for_each(|dependant| abort(dependant, reason.clone(), js));
    }
    let mut marked = vec![object.clone()];
    for dependant in signal(object, js)?.dependants.clone() {
        marked.extend(mark(&dependant, &reason, js)?.then_some(dependant));
    }
    marked.iter().try_for_each(|signal| fire(signal, js))
}

fn timeout(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    js::rule(js, Rule::PromiseTimers);
    let delay = args.get_or_undefined(0);
    match delay.as_number() {
        None => return Err(errors::wrong_type(js)),
        Some(ms) if ms < 0.0 || ms.fract() != 0.0 => {
            return Err(errors::misuse(JsNativeError::range(), "ERR_OUT_OF_RANGE", js));
        }
        Some(_) => {}
    }
    let object = new_signal(js);
    let expire = js::closure(js, object.clone(), |_, _, object, js| {
        let reason = errors::dom_exception("TimeoutError", "The operation was aborted due to timeout", js);
        abort(object, reason.into(), js).and(UNDEFINED)
    });
    timeouts::unref(&timeouts::start(expire.into(), delay, Vec::new(), false, js)?, js)?;
    Ok(object.into())
}

fn any(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !node(js).version.has_any_signal {
        return Err(js::refuse(js, "`AbortSignal.any` before Node 20.3"));
    }
    let inputs = args.get_or_undefined(0).as_object().filter(JsObject::is_array);
    let inputs = inputs.ok_or_else(|| js::refuse(js, "`AbortSignal.any` of anything but an array"))?;
    let (object, mut sources) = (new_signal(js), Vec::new());
    for at in 0..js::get(&args[0], "length", js)?.to_length(js)? {
        let input = inputs.get(at, js)?.to_object(js)?;
        if let Some(reason) = current_reason(&input, js)? {
            return abort(&object, reason, js).map(|()| object.into());
        }
        for source in signal(&input, js)?.sources.clone().unwrap_or_else(|| vec![input]) {
            sources.extend((!sources.contains(&source)).then_some(source));
        }
    }
    signal(&object, js)?.sources = Some(sources);
    if !node(js).version.follows_signals_lazily {
        follow(&object, js)?;
    }
    Ok(object.into())
}
