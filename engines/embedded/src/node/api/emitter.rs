//! `EventEmitter`.
//!
//! As in Node, an emitter's listeners are in its `_events`, so any object that borrows the methods
//! is an emitter, and programs that list an emitter's keys see Node's.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
    object::builtins::JsArray, property::PropertyKey,
};
use loopcheck_core::Rule;
use rustc_hash::FxHashSet;

use super::{
    base::{UNDEFINED, catch_rejection, node},
    errors, event_target,
    library::Library,
    listeners, process_state, ticks, warnings,
};
use crate::js::{self, Class, invoke, string};

/// The emitters that turn a listener's rejection into an `error` event.
#[derive(Default)]
struct Capturing(FxHashSet<JsObject>);

fn capturing_rejections(js: &mut Context) -> &mut FxHashSet<JsObject> {
    &mut js::state::<Capturing>(js).0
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
        ("listeners", |this, args, js| {
            let originals =
                listed(this, args, js)?.iter().map(|it| original(it, js)).collect::<JsResult<Vec<_>>>()?;
            Ok(JsArray::from_iter(originals, js).into())
        }),
        ("rawListeners", |this, args, js| Ok(JsArray::from_iter(listed(this, args, js)?, js).into())),
        ("listenerCount", listener_count),
        ("eventNames", |this, _, js| {
            let emitter = this.to_object(js)?;
            process_state::check_listable(&emitter, None, js)?;
            Ok(JsArray::from_iter(names(&emitter, js)?.into_iter().map(JsValue::from), js).into())
        }),
        ("getMaxListeners", |this, _, js| max_listeners(this, js)),
        ("setMaxListeners", |this, args, js| {
            this.to_object(js)?.set(string("_maxListeners"), args.get_or_undefined(0).clone(), false, js)?;
            Ok(this.clone())
        }),
    ],
    statics: &[
        ("once", |_, args, js| Library::Events.call("once", args, js)),
        ("on", |_, args, js| Library::Events.call("on", args, js)),
        ("listenerCount", |_, args, js| {
            invoke(args.get_or_undefined(0), "listenerCount", args.get(1..).unwrap_or_default(), js)
        }),
        ("setMaxListeners", set_max_listeners),
    ],
    finish: |constructor, prototype, js| {
        js::set(constructor, "EventEmitter", constructor.clone(), js).ok();
        js::set(constructor, "defaultMaxListeners", warnings::DEFAULT_MAX_LISTENERS, js).ok();
        js::set(prototype, "_eventsCount", 0, js).ok();
        process_state::note_original_emit(prototype, js);
        for how in ["call", "apply"] {
            let method =
                js::closure(js, (), move |this, args, (), js| borrow_constructor(how, this, args, js));
            js::define_hidden(constructor, how, method);
        }
    },
    ..Class::EMPTY
};

fn key(name: &str) -> PropertyKey {
    string(name).into()
}

fn new_table(emitter: &JsObject, js: &mut Context) -> JsResult<JsObject> {
    let table = JsObject::with_null_proto();
    js::set(emitter, "_events", table.clone(), js)?;
    js::set(emitter, "_eventsCount", 0, js).map(|()| table)
}

/// `EventEmitter.init`
pub(super) fn initialize(emitter: &JsObject, options: &JsValue, js: &mut Context) -> JsResult<()> {
    if !emitter.has_own_property(key("_events"), js)? {
        new_table(emitter, js)?;
    }
    js::set(emitter, "_maxListeners", emitter.get(key("_maxListeners"), js)?, js)?;
    if options.is_object()
        && node(js).version.captures_rejections
        && js::get(options, "captureRejections", js)?.to_boolean()
    {
        capturing_rejections(js).insert(emitter.clone());
    }
    Ok(())
}

fn construct(new_target: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if new_target.is_undefined() {
        return UNDEFINED;
    }
    let emitter = Class::instance_for(new_target, OrdinaryObject, js)?;
    initialize(&emitter, args.get_or_undefined(0), js).map(|()| emitter.into())
}

/// `EventEmitter.call(this)` or `.apply(this)`, since Boa hides `this` from a native constructor.
fn borrow_constructor(how: &str, callee: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let plain_callee = match *callee == EMITTER.constructor(js).into() {
        true => js::function(js, "init", |this, args, js| {
            initialize(&this.to_object(js)?, args.get_or_undefined(0), js).and(UNDEFINED)
        })
        .into(),
        // A subclass inherits this method.
        false => callee.clone(),
    };
    let functions = js.intrinsics().constructors().function().prototype();
    js::call(&functions.get(key(how), js)?, &plain_callee, args, js)
}

fn table(emitter: &JsObject, js: &mut Context) -> JsResult<Option<JsObject>> {
    Ok(emitter.get(key("_events"), js)?.as_object())
}

/// What the table has for an event: one function, or an array of several.
fn entry(emitter: &JsObject, event: &PropertyKey, js: &mut Context) -> JsResult<Option<JsObject>> {
    table(emitter, js)?.map_or(Ok(None), |table| Ok(table.get(event.clone(), js)?.as_object()))
}

fn listens(emitter: &JsObject, event: &str, js: &mut Context) -> JsResult<bool> {
    Ok(entry(emitter, &key(event), js)?.is_some())
}

pub(super) fn process_listens(event: &str, js: &mut Context) -> JsResult<bool> {
    match process_state::get(js).object.clone() {
        Some(process) => listens(&process, event, js),
        None => Ok(false),
    }
}

fn listeners(emitter: &JsObject, event: &PropertyKey, js: &mut Context) -> JsResult<Vec<JsValue>> {
    match entry(emitter, event, js)? {
        Some(list) if list.is_array() => {
            (0..list.get(key("length"), js)?.to_length(js)?).map(|at| list.get(at, js)).collect()
        }
        single => Ok(single.into_iter().map(JsValue::from).collect()),
    }
}

/// Sets or deletes an event's entry.
fn store(emitter: &JsObject, event: PropertyKey, entry: Option<JsValue>, js: &mut Context) -> JsResult<()> {
    let table = table(emitter, js)?.map_or_else(|| new_table(emitter, js), Ok)?;
    let change = i32::from(entry.is_some()) - i32::from(table.has_own_property(event.clone(), js)?);
    match entry {
        Some(entry) => table.create_data_property_or_throw(event, entry, js)?,
        None => table.delete_property_or_throw(event, js)?,
    };
    let count = emitter.get(key("_eventsCount"), js)?.to_i32(js)?;
    js::set(emitter, "_eventsCount", count + change, js)
}

fn names(emitter: &JsObject, js: &mut Context) -> JsResult<Vec<PropertyKey>> {
    table(emitter, js)?.map_or(Ok(Vec::new()), |table| table.own_property_keys(js))
}

/// The program's function, which for `once` is inside the listener.
fn original(listener: &JsValue, js: &mut Context) -> JsResult<JsValue> {
    Ok(js::get(listener, "listener", js)?.as_object().map_or_else(|| listener.clone(), JsValue::from))
}

fn subject(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<(JsObject, PropertyKey)> {
    Ok((this.to_object(js)?, args.get_or_undefined(0).to_property_key(js)?))
}

/// The listeners that a program asks about.
fn listed(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<Vec<JsValue>> {
    let (emitter, event) = subject(this, args, js)?;
    process_state::check_listable(&emitter, Some(&event), js)?;
    listeners(&emitter, &event, js)
}

fn max_listeners(emitter: &JsValue, js: &mut Context) -> JsResult<JsValue> {
    match js::get(emitter, "_maxListeners", js)? {
        most if most.is_undefined() => js::get(&EMITTER.constructor(js).into(), "defaultMaxListeners", js),
        most => Ok(most),
    }
}

/// `events.setMaxListeners(most, ...targets)`
fn set_max_listeners(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let [most, targets @ ..] = args else { return Err(js::refuse(js, "`setMaxListeners` without a number")) };
    if targets.is_empty() {
        js::set(&EMITTER.constructor(js), "defaultMaxListeners", most.clone(), js)?;
    }
    for target in targets {
        if target.instance_of(&event_target::EVENT_TARGET.constructor(js).into(), js)? {
            listeners::set_max_listeners(target.to_object(js)?, most.to_number(js)?, js);
        } else {
            invoke(target, "setMaxListeners", std::slice::from_ref(most), js)?;
        }
    }
    UNDEFINED
}

fn add<const FIRST: bool>(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (emitter, event) = subject(this, args, js)?;
    let listener = JsValue::from(errors::callback(args.get_or_undefined(1), js)?);
    if process_state::is(&emitter, js) && event == key("multipleResolves") {
        return Err(js::refuse(js, "the `multipleResolves` event"));
    }
    if listens(&emitter, "newListener", js)? {
        invoke(this, "emit", &[string("newListener").into(), args[0].clone(), original(&listener, js)?], js)?;
    }
    let Some(existing) = entry(&emitter, &event, js)? else {
        return store(&emitter, event, Some(listener), js).map(|()| this.clone());
    };
    let list =
        JsArray::from_object(existing.clone()).unwrap_or_else(|_| JsArray::from_iter([existing.into()], js));
    let length = if FIRST { list.unshift(&[listener], js)? } else { list.push(listener, js)? };
    store(&emitter, event, Some(list.clone().into()), js)?;
    let most = max_listeners(this, js)?.to_number(js)?;
    if most > 0.0 && length.to_number(js)? > most && !list.get(key("warned"), js)?.to_boolean() {
        js::set(&list, "warned", true, js)?;
        warnings::warn_of_listeners(("emitter", this.clone()), args[0].clone(), length, js)?;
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

/// Whether a listener is the function `wanted`, or a wrapper around it.
fn stands_for(listener: &JsValue, wanted: &JsValue, js: &mut Context) -> JsResult<bool> {
    Ok(listener == wanted || original(listener, js)? == *wanted)
}

/// Takes the last listener that stands for `wanted` out of an array. False if there is none.
fn take_out(list: &JsArray, wanted: &JsValue, js: &mut Context) -> JsResult<bool> {
    // Wrappers are unique and leave in order, so many of them need no search each.
    if list.get(0, js)? == *wanted && original(wanted, js)? != *wanted {
        return list.shift(js).map(|_| true);
    }
    for at in (0..list.length(js)?).rev() {
        if stands_for(&list.get(at, js)?, wanted, js)? {
            return invoke(&list.clone().into(), "splice", &[at.into(), 1.into()], js).map(|_| true);
        }
    }
    Ok(false)
}

fn remove(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (emitter, event) = subject(this, args, js)?;
    let wanted = JsValue::from(errors::callback(args.get_or_undefined(1), js)?);
    let Some(entry) = entry(&emitter, &event, js)? else { return Ok(this.clone()) };
    let reported = match JsArray::from_object(entry.clone()) {
        Ok(list) if take_out(&list, &wanted, js)? => {
            if list.length(js)? == 1 {
                store(&emitter, event.clone(), Some(list.get(0, js)?), js)?;
            }
            wanted
        }
        Err(_) if stands_for(&entry.clone().into(), &wanted, js)? => {
            store(&emitter, event.clone(), None, js)?;
            // Node unwraps only an event's last listener.
            original(&entry.into(), js)?
        }
        _ => return Ok(this.clone()),
    };
    let reports_itself = node(js).version.reports_last_removal
        && event == key("removeListener")
        && names(&emitter, js)?.is_empty();
    if reports_itself || listens(&emitter, "removeListener", js)? {
        invoke(this, "emit", &[string("removeListener").into(), args[0].clone(), reported], js)?;
    }
    Ok(this.clone())
}

fn remove_all(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (emitter, event) = subject(this, args, js)?;
    let mut events = if args.is_empty() { names(&emitter, js)? } else { vec![event] };
    events.sort_by_key(|event| *event == key("removeListener"));
    let is_watched = listens(&emitter, "removeListener", js)?;
    for event in events {
        if !is_watched {
            store(&emitter, event, None, js)?;
            continue;
        }
        let name = args.first().cloned().unwrap_or_else(|| event.clone().into());
        for listener in listeners(&emitter, &event, js)?.into_iter().rev() {
            invoke(this, "removeListener", &[name.clone(), listener], js)?;
        }
    }
    Ok(this.clone())
}

fn listener_count(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (only, mut count) = (args.get_or_undefined(1), 0);
    let counts_all = only.is_null_or_undefined() || !node(js).version.counts_one_listener;
    for listener in listed(this, args, js)? {
        count += usize::from(counts_all || stands_for(&listener, only, js)?);
    }
    Ok(count.into())
}

fn emit(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (emitter, event) = subject(this, args, js)?;
    let (listeners, payload) = (listeners(&emitter, &event, js)?, args.get(1..).unwrap_or_default());
    if !process_state::is(&emitter, js) {
        js::rule(js, Rule::EventEmitter);
    }
    if listeners.is_empty() && event == key("error") {
        return Err(unheard_error(payload.get_or_undefined(0), js)?);
    }
    for listener in &listeners {
        let result = js::call(listener, this, payload, js)?;
        if capturing_rejections(js).contains(&emitter) {
            catch_rejection(&result, this.clone(), emit_rejection, js)?;
        }
    }
    Ok((!listeners.is_empty()).into())
}

/// What `emit('error', value)` throws when nothing listens.
fn unheard_error(value: &JsValue, js: &mut Context) -> JsResult<JsError> {
    if value.instance_of(&js.intrinsics().constructors().error().constructor().into(), js)? {
        return Ok(JsError::from_opaque(value.clone()));
    }
    let error = errors::unworded(JsNativeError::error(), "ERR_UNHANDLED_ERROR", js);
    js::set(&error, "context", value.clone(), js)?;
    Ok(errors::thrown(error))
}

fn emit_rejection(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (emitter, error) = (this.to_object(js)?, args.get_or_undefined(0).clone());
    if emitter.has_property(js::registered_symbol("nodejs.rejection", js)?, js)? {
        return Err(js::refuse(js, "an emitter's own handler of captured rejections"));
    }
    ticks::queue_tick(js, "the `error` event of a captured rejection", move |js| {
        // A rejection from an `error` listener is not captured again.
        capturing_rejections(js).remove(&emitter);
        let result = invoke(&emitter.clone().into(), "emit", &[string("error").into(), error], js);
        capturing_rejections(js).insert(emitter);
        result.map(drop)
    });
    UNDEFINED
}
