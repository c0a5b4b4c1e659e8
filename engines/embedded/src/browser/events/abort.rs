//! `AbortController` and `AbortSignal`.
//!
//! <https://dom.spec.whatwg.org/#aborting-ongoing-activities>

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use loopcheck_core::Rule;
use loopcheck_model::browser::{Effect, TimerKind};

use super::{
    dispatch::fire,
    handlers::handler,
    signals::{self, Signal},
    target::EVENT_TARGET,
};
use crate::{
    browser::bindings::{
        exception::exception,
        idl::{DONE, enforced_delay, items, type_error},
        store::{Fields, construct, create, field, inside},
        tasks,
    },
    js::{Class, advance_clock_to, clock_now, rule},
};

pub(crate) static ABORT_CONTROLLER: Class = Class {
    name: "AbortController",
    construct: |new_target, _, js| new_controller(new_target, &new_signal(&ABORT_SIGNAL, js), js),
    methods: &[("abort", |this, args, js| {
        abort(&Fields::get(this, "signal", js)?, reason_given(args, js), js).and(DONE)
    })],
    accessors: &[field!("signal")],
    ..Class::EMPTY
};

pub(crate) static ABORT_SIGNAL: Class = Class {
    name: "AbortSignal",
    parent: Some(&EVENT_TARGET),
    methods: &[("throwIfAborted", |this, _, js| {
        signals::reason(this, js)?.map_or(DONE, |reason| Err(JsError::from_opaque(reason)))
    })],
    accessors: &[
        ("aborted", |this, _, js| Ok(signals::reason(this, js)?.is_some().into()), None),
        ("reason", |this, _, js| Ok(signals::reason(this, js)?.unwrap_or_default()), None),
        handler!("abort"),
    ],
    statics: &[
        ("abort", |_, args, js| {
            let reason = Some(reason_given(args, js));
            Ok(create(&ABORT_SIGNAL, Signal { reason, ..Signal::default() }, js).into())
        }),
        ("any", |_, args, js| dependant(&items(args.get_or_undefined(0), js)?, js)),
        ("timeout", timeout),
    ],
    ..Class::EMPTY
};

pub(crate) fn new_signal(class: &Class, js: &mut Context) -> JsObject {
    create(class, Signal::default(), js)
}

pub(crate) fn new_controller(new_target: &JsValue, signal: &JsObject, js: &mut Context) -> JsResult<JsValue> {
    construct(new_target, Fields(vec![("signal", signal.clone().into())]), js).map(Into::into)
}

fn reason_given(args: &[JsValue], js: &mut Context) -> JsValue {
    args.first()
        .filter(|reason| !reason.is_undefined())
        .cloned()
        .unwrap_or_else(|| exception("AbortError", js))
}

/// "Signal abort"
fn abort(signal: &JsValue, why: JsValue, js: &mut Context) -> JsResult<()> {
    if signals::reason(signal, js)?.is_some() {
        return Ok(());
    }
    rule(js, Rule::AbortSignals);
    let mut aborted = Vec::new();
    for signal in [vec![signal.clone()], inside::<Signal>(signal, js)?.dependants.clone()].concat() {
        let reason = &mut inside::<Signal>(&signal, js)?.reason;
        if reason.is_none() {
            *reason = Some(why.clone());
            aborted.push(signal);
        }
    }
    for signal in aborted {
        for algorithm in std::mem::take(&mut inside::<Signal>(&signal, js)?.algorithms) {
            algorithm(&why, js)?;
        }
        fire("abort", &signal.to_object(js)?, js)?;
    }
    Ok(())
}

/// "Create a dependent abort signal"
pub(crate) fn dependant(signals: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (mut first_reason, mut sources) = (None, Vec::<JsValue>::new());
    for signal in signals {
        let Signal { reason, sources: inherited, .. } = inside(signal, js)?;
        first_reason = first_reason.or(reason.clone());
        sources.extend(inherited.clone().unwrap_or_else(|| vec![signal.clone()]));
    }
    let signal = Signal { reason: first_reason, sources: Some(sources.clone()), ..Signal::default() };
    let signal = JsValue::from(create(&ABORT_SIGNAL, signal, js));
    for source in sources {
        inside::<Signal>(&source, js)?.dependants.push(signal.clone());
    }
    Ok(signal)
}

fn timeout(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let delay = enforced_delay(args.first().ok_or_else(type_error)?, js)?;
    let signal = JsValue::from(new_signal(&ABORT_SIGNAL, js));
    let (timed, due) = (signal.clone(), clock_now(js) + u64::from(delay));
    let label = || format!("the {delay} ms timeout of a signal");
    tasks::add(
        js,
        Rule::TimerOrder,
        label,
        |job| Effect::SetTimer { job, kind: TimerKind::Signal, delay },
        move |js| {
            advance_clock_to(js, due);
            abort(&timed, exception("TimeoutError", js), js)
        },
    );
    Ok(signal)
}
