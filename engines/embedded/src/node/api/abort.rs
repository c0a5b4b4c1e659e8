//! `AbortController` and `AbortSignal`.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use super::{
    base::{UNDEFINED, node},
    errors, event_target, listeners,
    signals::{self, abort, current_reason, is_aborted, reason},
    timeouts,
};
use crate::js::{self, Class, tag};

/// The signal of each controller.
#[derive(Default)]
struct Controllers(FxHashMap<JsObject, JsObject>);

pub(super) static CONTROLLER: Class = Class {
    name: "AbortController",
    construct: |new_target, _, js| {
        let (controller, signal) = (Class::instance_for(new_target, OrdinaryObject, js)?, new_signal(js));
        js::state::<Controllers>(js).0.insert(controller.clone(), signal);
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
            |this, _, js| listeners::handler(this, "abort", js),
            Some(|this, args, js| listeners::set_handler(this, "abort", args, js)),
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
    signals::register(&object, js);
    object
}

fn signal_of(controller: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    let found = controller
        .as_object()
        .and_then(|controller| js::state::<Controllers>(js).0.get(&controller).cloned());
    found.ok_or_else(|| errors::wrong_this(js))
}

fn reason_or_default(args: &[JsValue], js: &mut Context) -> JsValue {
    let given = args.first().filter(|reason| !reason.is_undefined()).cloned();
    given.unwrap_or_else(|| errors::dom_exception("AbortError", "This operation was aborted", js).into())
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
        for source in signals::sources_of(input, js)? {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
    }
    signals::set_sources(&object, sources, js)?;
    Ok(object.into())
}
