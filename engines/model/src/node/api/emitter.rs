//! `EventEmitter`.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue,
    builtins::{error::Error, object::OrdinaryObject},
    object::builtins::JsArray,
    property::PropertyKey,
};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{UNDEFINED, builtins, drain, errors, node, process};
use crate::js::{self, Class, Native, string};

const DEFAULT_MAX_LISTENERS: i32 = 10;

/// Kept beside the objects, since old code makes any object an emitter by borrowing the methods.
#[derive(Default)]
pub(super) struct Emitters(FxHashMap<JsObject, Emitter>);

#[derive(Default)]
struct Emitter {
    /// The listeners of each event that has any.
    events: Vec<(PropertyKey, Vec<Listener>)>,
    max_listeners: Option<f64>,
    warned: Vec<PropertyKey>,
    captures_rejections: bool,
}

#[derive(Clone)]
struct Listener {
    callback: JsObject,
    /// The program's function, which for `once` is inside `callback`.
    original: JsObject,
}

pub(super) static EMITTER: Class = Class {
    name: "EventEmitter",
    construct,
    methods: &[
        ("on", add::<false>),
        ("addListener", add::<false>),
        ("prependListener", add::<true>),
        ("once", |this, args, js| once(this, args, "on", js)),
        ("prependOnceListener", |this, args, js| once(this, args, "prependListener", js)),
        ("off", remove),
        ("removeListener", remove),
        ("removeAllListeners", remove_all),
        ("emit", emit),
        ("listeners", |this, args, js| list(this, args, |listener| listener.original, js)),
        ("rawListeners", |this, args, js| list(this, args, |listener| listener.callback, js)),
        ("listenerCount", listener_count),
        ("eventNames", |this, _, js| Ok(JsArray::from_iter(names(&this.to_object(js)?, js), js).into())),
        ("getMaxListeners", |this, _, js| max_listeners(&this.to_object(js)?, js).map(Into::into)),
        ("setMaxListeners", |this, args, js| {
            emitter(&this.to_object(js)?, js).max_listeners = args.get_or_undefined(0).as_number();
            Ok(this.clone())
        }),
    ],
    statics: &[
        ("once", |_, args, js| builtins::call_library("events", "once", args, js)),
        ("on", |_, args, js| builtins::call_library("events", "on", args, js)),
        ("listenerCount", |_, args, js| {
            invoke(args.get_or_undefined(0), "listenerCount", args.get(1..).unwrap_or_default(), js)
        }),
    ],
    finish: |constructor, _, js| {
        js::set(constructor, "EventEmitter", constructor.clone(), js).ok();
        js::set(constructor, "defaultMaxListeners", DEFAULT_MAX_LISTENERS, js).ok();
    },
    ..Class::EMPTY
};

fn emitter<'a>(object: &JsObject, js: &'a mut Context) -> &'a mut Emitter {
    node(js).emitters.0.entry(object.clone()).or_default()
}

fn listeners(object: &JsObject, event: &PropertyKey, js: &mut Context) -> Vec<Listener> {
    emitter(object, js)
        .events
        .iter()
        .find(|(name, _)| name == event)
        .map(|(_, list)| list.clone())
        .unwrap_or_default()
}

pub(super) fn count(object: &JsObject, event: &PropertyKey, js: &mut Context) -> usize {
    emitter(object, js).events.iter().find(|(name, _)| name == event).map_or(0, |(_, list)| list.len())
}

fn names(object: &JsObject, js: &mut Context) -> Vec<JsValue> {
    let mut names: Vec<_> = emitter(object, js).events.iter().map(|(name, _)| name.clone()).collect();
    names.sort_by_key(|name| matches!(name, PropertyKey::Symbol(_)));
    names.into_iter().map(JsValue::from).collect()
}

/// `object[method](...args)`, so that a subclass's own method is the one called.
pub(super) fn invoke(
    object: &JsValue,
    method: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    js::call(&js::get(object, method, js)?, object, args, js)
}

fn target(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<(JsObject, PropertyKey)> {
    Ok((this.to_object(js)?, args.get_or_undefined(0).to_property_key(js)?))
}

fn construct(new_target: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    // `EventEmitter.call(this)` has nothing to set up.
    if new_target.is_undefined() {
        return UNDEFINED;
    }
    let object = Class::instance_for(new_target, OrdinaryObject, js)?;
    if let Some(options) =
        args.first().filter(|options| options.is_object() && node(js).version.rejections_throw)
    {
        emitter(&object, js).captures_rejections = js::get(options, "captureRejections", js)?.to_boolean();
    }
    Ok(object.into())
}

fn max_listeners(object: &JsObject, js: &mut Context) -> JsResult<f64> {
    match emitter(object, js).max_listeners {
        Some(most) => Ok(most),
        None => js::get(&EMITTER.constructor(js).into(), "defaultMaxListeners", js)?.to_number(js),
    }
}

fn add<const FIRST: bool>(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, event) = target(this, args, js)?;
    let callback = errors::callback(args.get_or_undefined(1), js)?;
    if event == PropertyKey::from(string("multipleResolves"))
        && node(js).process.object.as_ref() == Some(&object)
    {
        return Err(js::refuse(js, "the `multipleResolves` event"));
    }
    let original = callback.get(string("listener"), js)?.as_callable().unwrap_or_else(|| callback.clone());
    if count(&object, &string("newListener").into(), js) > 0 {
        invoke(this, "emit", &[string("newListener").into(), args[0].clone(), original.clone().into()], js)?;
    }
    let events = &mut emitter(&object, js).events;
    let at = events.iter().position(|(name, _)| *name == event).unwrap_or(events.len());
    events.extend((at == events.len()).then(|| (event.clone(), Vec::new())));
    let list = &mut events[at].1;
    list.insert(if FIRST { 0 } else { list.len() }, Listener { callback, original });
    let length = list.len() as f64;
    if length > 1.0
        && (1.0..length).contains(&max_listeners(&object, js)?)
        && !emitter(&object, js).warned.contains(&event)
    {
        emitter(&object, js).warned.push(event);
        process::warn("MaxListenersExceededWarning", js);
    }
    Ok(this.clone())
}

fn once(this: &JsValue, args: &[JsValue], adder: &str, js: &mut Context) -> JsResult<JsValue> {
    let original = errors::callback(args.get_or_undefined(1), js)?;
    // The wrapper, until it has fired.
    let armed = JsArray::new(js)?;
    let wrapper = js::closure(
        js,
        (this.clone(), args[0].clone(), original.clone(), armed.clone()),
        |_, args, (this, event, original, armed), js| {
            let wrapper = armed.pop(js)?;
            if wrapper.is_undefined() {
                return UNDEFINED;
            }
            invoke(this, "removeListener", &[event.clone(), wrapper], js)?;
            original.call(this, args, js)
        },
    );
    armed.push(wrapper.clone(), js)?;
    js::set(&wrapper, "listener", original, js)?;
    invoke(this, adder, &[args[0].clone(), wrapper.into()], js).map(|_| this.clone())
}

fn remove(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, event) = target(this, args, js)?;
    let callback = errors::callback(args.get_or_undefined(1), js)?;
    let events = &mut emitter(&object, js).events;
    let removed = events.iter_mut().find(|(name, _)| *name == event).and_then(|(_, list)| {
        let at = list
            .iter()
            .rposition(|listener| listener.callback == callback || listener.original == callback)?;
        Some(list.remove(at))
    });
    events.retain(|(_, list)| !list.is_empty());
    if let Some(removed) = removed.filter(|_| count(&object, &string("removeListener").into(), js) > 0) {
        invoke(
            this,
            "emit",
            &[string("removeListener").into(), args[0].clone(), removed.original.into()],
            js,
        )?;
    }
    Ok(this.clone())
}

fn remove_all(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, removal) = (this.to_object(js)?, JsValue::from(string("removeListener")));
    let mut events = if args.is_empty() { names(&object, js) } else { vec![args[0].clone()] };
    events.sort_by_key(|event| *event == removal);
    for event in events {
        for listener in listeners(&object, &event.to_property_key(js)?, js).into_iter().rev() {
            remove(this, &[event.clone(), listener.callback.into()], js)?;
        }
    }
    Ok(this.clone())
}

fn list(
    this: &JsValue,
    args: &[JsValue],
    pick: fn(Listener) -> JsObject,
    js: &mut Context,
) -> JsResult<JsValue> {
    let (object, event) = target(this, args, js)?;
    Ok(JsArray::from_iter(
        listeners(&object, &event, js).into_iter().map(|listener| pick(listener).into()),
        js,
    )
    .into())
}

fn listener_count(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, event) = target(this, args, js)?;
    let only = args.get_or_undefined(1).as_object();
    let is_counted = |listener: &&Listener| only.as_ref().is_none_or(|only| *only == listener.original);
    Ok(listeners(&object, &event, js).iter().filter(is_counted).count().into())
}

fn emit(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, event) = target(this, args, js)?;
    let (listeners, payload) = (listeners(&object, &event, js), args.get(1..).unwrap_or_default());
    if node(js).process.object.as_ref() != Some(&object) {
        js::rule(js, Rule::EventEmitter);
    }
    if listeners.is_empty() && event == PropertyKey::from(string("error")) {
        return Err(
            match payload.first().filter(|error| error.as_object().is_some_and(|error| error.is::<Error>())) {
                Some(error) => JsError::from_opaque(error.clone()),
                None => errors::misuse(JsNativeError::error(), "ERR_UNHANDLED_ERROR", js),
            },
        );
    }
    for listener in &listeners {
        let result = listener.callback.call(this, payload, js)?;
        if emitter(&object, js).captures_rejections {
            catch_rejection(&result, this.clone(), emit_rejection, js)?;
        }
    }
    Ok((!listeners.is_empty()).into())
}

/// If a listener returned a thenable, has `handle` called with `owner` and any rejection.
pub(super) fn catch_rejection(
    result: &JsValue,
    owner: JsValue,
    handle: Native,
    js: &mut Context,
) -> JsResult<()> {
    if !result.is_null_or_undefined()
        && let Some(then) = js::get(result, "then", js)?.as_callable()
    {
        let on_rejected = js::closure(js, owner, move |_, args, owner, js| handle(owner, args, js));
        then.call(result, &[JsValue::undefined(), on_rejected.into()], js)?;
    }
    Ok(())
}

fn emit_rejection(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (object, error) = (this.to_object(js)?, args.get_or_undefined(0).clone());
    if object.has_property(js::registered_symbol("nodejs.rejection", js)?, js)? {
        return Err(js::refuse(js, "an emitter's own handler of captured rejections"));
    }
    drain::queue_tick(js, "the `error` event of a captured rejection", move |js| {
        emitter(&object, js).captures_rejections = false;
        let result = invoke(&object.clone().into(), "emit", &[string("error").into(), error], js);
        emitter(&object, js).captures_rejections = true;
        result.map(drop)
    });
    UNDEFINED
}
