//! `timers/promises`, but for `setInterval`, which is in `lib/`.

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, object::builtins::JsPromise};
use loopcheck_core::Rule;

use super::{
    base::{UNDEFINED, node},
    errors, immediates, listeners, signals, ticks, timeouts,
};
use crate::js;

/// `signal` and `ref`.
pub(super) fn options(options: &JsValue, js: &mut Context) -> JsResult<(Option<JsObject>, bool)> {
    if options.is_undefined() {
        return Ok((None, true));
    }
    if !options.is_object() {
        return Err(errors::wrong_type(js));
    }
    let (signal, referenced) = (signals::signal_option(options, js)?, js::get(options, "ref", js)?);
    let referenced = if referenced.is_undefined() { Some(true) } else { referenced.as_boolean() };
    Ok((signal, referenced.ok_or_else(|| errors::wrong_type(js))?))
}

pub(super) fn check_delay(delay: &JsValue, js: &mut Context) -> JsResult<()> {
    let wrong = node(js).version.checks_promise_delays && !delay.is_undefined() && !delay.is_number();
    if wrong { Err(errors::wrong_type(js)) } else { Ok(()) }
}

pub(super) fn set_timeout(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (delay, value) = (args.get_or_undefined(0), args.get_or_undefined(1));
    let options = check_delay(delay, js).and_then(|()| options(args.get_or_undefined(2), js));
    promise_of(options, timeouts::clear_timeout, js, |resolve, referenced, js| {
        let timeout = timeouts::start(resolve, delay, vec![value.clone()], false, js)?;
        if !referenced {
            timeouts::unref(&timeout, js)?;
        }
        Ok(timeout)
    })
}

pub(super) fn set_immediate(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let options = options(args.get_or_undefined(1), js);
    promise_of(options, immediates::clear_immediate, js, |resolve, referenced, js| {
        let immediate =
            immediates::start(resolve, vec![args.get_or_undefined(0).clone()], "the immediate", js);
        if !referenced {
            immediates::set_referenced(&immediate.clone().into(), false, js);
        }
        Ok(immediate)
    })
}

/// A signal wraps the promise in a `finally`, and that in a new promise. These are the microtasks
/// from the reaction of the first to the settling of the last.
const STEPS_OF_A_SIGNAL: u8 = 4;

fn promise_of(
    options: JsResult<(Option<JsObject>, bool)>,
    clear: js::Native,
    js: &mut Context,
    start: impl FnOnce(JsObject, bool, &mut Context) -> JsResult<JsObject>,
) -> JsResult<JsValue> {
    js::rule(js, Rule::PromiseTimers);
    let options =
        options.and_then(|options| signals::throw_abort_error(options.0.as_ref(), js).map(|()| options));
    let (signal, referenced) = match js::caught(options, js)? {
        Ok(options) => options,
        Err(error) => return Ok(JsPromise::reject(JsError::from_opaque(error), js)?.into()),
    };
    let (promise, settle) = JsPromise::new_pending(js);
    let handle = start(settle.resolve.into(), referenced, js)?;
    let Some(signal) = signal else { return Ok(promise.into()) };

    let cancel = js::closure(
        js,
        (handle, settle.reject, signal.clone()),
        move |this, _, (handle, reject, signal), js| {
            clear(this, &[handle.clone().into()], js)?;
            let error = errors::abort_error(signals::reason(signal, js)?, js);
            reject.call(this, &[error.into()], js)
        },
    );
    listeners::add_internal(&signal, "abort", cancel.clone().into(), js)?;
    let (outer, settle) = JsPromise::new_pending(js);
    let [on_fulfilled, on_rejected] = [settle.resolve, settle.reject].map(|settle| {
        js::closure(js, (settle, signal.clone(), cancel.clone()), |_, args, (settle, signal, cancel), js| {
            listeners::remove(signal, "abort", &cancel.clone().into(), false, js)?;
            let (settle, args) = (settle.clone(), args.to_vec());
            let finish = move |js: &mut Context| settle.call(&JsValue::undefined(), &args, js).map(drop);
            ticks::after_microtasks(STEPS_OF_A_SIGNAL, Rule::PromiseTimers, js, Box::new(finish))
                .and(UNDEFINED)
        })
    });
    promise.then(Some(on_fulfilled), Some(on_rejected), js)?;
    Ok(outer.into())
}
