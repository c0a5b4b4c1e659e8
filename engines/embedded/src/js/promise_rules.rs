//! Notes which of the language's promise functions a program calls, for a recording.
//!
//! Boa runs them without telling its host, so their microtasks look like any others.

use boa_engine::{Context, JsResult, JsValue};
use loopcheck_core::Rule;

use super::{
    objects::{Interceptor, call, intercept},
    recording, reuse,
};

/// Changes the built-in objects, so it is only for a run that is recorded.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    reuse::forbid(js);
    let (constructors, objects) = (js.intrinsics().constructors(), js.intrinsics().objects());
    let (promise, iterators) = (constructors.promise(), objects.iterator_prototypes());
    let watched: [(_, &[&str], Interceptor); 5] = [
        (promise.prototype(), &["finally"], |f, this, args, js| {
            noting(Rule::PromiseFinally, f, this, args, js)
        }),
        (promise.constructor(), &["all", "allSettled", "any", "race"], |f, this, args, js| {
            noting(Rule::PromiseCombinators, f, this, args, js)
        }),
        (objects.async_generator(), &["next", "return", "throw"], |f, this, args, js| {
            noting(Rule::AsyncGenerators, f, this, args, js)
        }),
        (constructors.array().constructor(), &["fromAsync"], iterating),
        (iterators.async_from_sync_iterator(), &["next"], iterating),
    ];
    for (holder, names, interceptor) in watched {
        for name in names {
            // An older host lacks some of them.
            if holder.has_own_property(boa_engine::JsString::from(*name), js)? {
                intercept(&holder, name, interceptor, js)?;
            }
        }
    }
    Ok(())
}

fn iterating(original: &JsValue, this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    noting(Rule::AsyncIteration, original, this, args, js)
}

fn noting(
    rule: Rule,
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    recording::rule_used(js, rule);
    call(original, this, args, js)
}
