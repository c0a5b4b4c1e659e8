//! `yield*` and `for await`, with as many microtasks as the host's engine takes. See `rewrite::host`.

use boa_engine::{
    Context, JsArgs, JsResult, JsSymbol, JsValue, builtins::proxy::Proxy, object::builtins::JsFunction,
};
use loopcheck_core::Rule;

use super::{
    dialect::Dialect,
    kernel::{kernel, state},
    microtasks::{queue_microtask, run_newest_microtask},
    objects::{call, closure, get, inherited_property, new_object, set},
    recording::REACTIONS_OF_AN_AWAIT,
    runaway::without_limits,
    stop::refuse,
};

/// The call on an inner iterator whose result a `yield*` awaits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Delegated {
    NextOrThrow,
    Return,
}

/// The call that a `yield*` is about to await, and the reactions to be made until it has.
#[derive(Default)]
struct NextAwait(Option<(Delegated, u8)>);

/// An iterable that passes everything on to the operand of a `yield*` or a `for await`.
pub(super) fn relay(iterable: &JsValue, delegates: bool, js: &mut Context) -> JsResult<JsValue> {
    let source = iterable.to_object(js)?;
    let mut method = source.get(JsSymbol::async_iterator(), js)?;
    let is_async = !method.is_null_or_undefined();
    if !is_async {
        method = source.get(JsSymbol::iterator(), js)?;
    }
    let inner = call(&method, iterable, &[], js)?;
    let leaves_open = !is_async && Dialect::of(kernel(js).host).leaves_iterators_open;
    let relay = new_object(js);
    for name in ["next", "throw", "return"] {
        let delegated = if name == "return" { Delegated::Return } else { Delegated::NextOrThrow };
        if name != "next" && is_read_by_code(&inner, name) {
            return Err(refuse(js, format!("a getter or a proxy for `{name}` in `yield*` or `for await`")));
        }
        let method = get(&inner, name, js)?;
        // Boa's wrapper around a plain iterator would answer for a missing method, in its own time.
        let wrapper_differs = delegates && !is_async && (name == "return" || leaves_open);
        if method.is_null_or_undefined() && !wrapper_differs {
            continue;
        }
        let relayed = closure(js, (inner.clone(), method), move |_, args, (inner, method), js| {
            // Only the closing at a rejection comes from no function of the program's.
            let at_rejection = !is_async && js.stack_trace().next().is_none() && name == "return";
            if at_rejection && (leaves_open || method.is_null_or_undefined()) {
                return Ok(JsValue::undefined());
            }
            if method.is_null_or_undefined() {
                return Err(refuse(js, format!("`{name}()` into a `yield*` over an array or the like")));
            }
            let result = call(method, inner, args, js)?;
            if delegates && !at_rejection {
                mark_next_await(delegated, &result, is_async, js)?;
            }
            Ok(result)
        });
        set(&relay, name, relayed, js)?;
    }
    let key = if is_async { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    relay.set(key, closure(js, (), |this, _, (), _| Ok(this.clone())), true, js)?;
    Ok(relay.into())
}

/// The relay reads an iterator's methods ahead of time, which such an iterator would notice.
fn is_read_by_code(iterator: &JsValue, name: &str) -> bool {
    iterator.as_object().is_some_and(|iterator| {
        iterator.is::<Proxy>()
            || inherited_property(&iterator, name).is_some_and(|found| found.is_accessor_descriptor())
    })
}

fn mark_next_await(delegated: Delegated, result: &JsValue, is_async: bool, js: &mut Context) -> JsResult<()> {
    let differs = delegated == Delegated::Return || Dialect::of(kernel(js).host).awaits_delegated_values;
    if !differs {
        return Ok(());
    }
    let awaited = if is_async { result.clone() } else { get(result, "value", js)? };
    if !awaited.is_promise() && is_thenable(&awaited, js)? {
        return Err(refuse(js, "a thenable from the iterator of a `yield*`"));
    }
    // The wrapper around a plain iterator first makes reactions of its own.
    let closes_on_rejection =
        !is_async && delegated != Delegated::Return && !get(result, "done", js)?.to_boolean();
    let skipped = u8::from(!is_async) + u8::from(closes_on_rejection);
    state::<NextAwait>(js).0 = Some((delegated, skipped + REACTIONS_OF_AN_AWAIT));
    Ok(())
}

/// Counts a new promise reaction. If it resumes a `yield*`, gives the call that it awaits.
pub(super) fn reaction_made(js: &mut Context) -> Option<Delegated> {
    let NextAwait(next) = state(js);
    let (delegated, left) = next.take()?;
    if left > 1 {
        *next = Some((delegated, left - 1));
    }
    (left <= REACTIONS_OF_AN_AWAIT).then_some(delegated)
}

fn is_thenable(value: &JsValue, js: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && get(value, "then", js)?.is_callable())
}

/// Resumes a `yield*` with the inner iterator's result, after as many microtasks as the host takes.
pub(super) fn resume(
    delegated: Delegated,
    resume: &JsFunction,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let (resume, result) = (resume.clone(), args.get_or_undefined(0).clone());
    let done = if result.is_object() { get(&result, "done", js)?.as_boolean() } else { None };
    let value = if done.is_some() { get(&result, "value", js)? } else { JsValue::undefined() };
    let run =
        move |js: &mut Context| without_limits(js, |js| resume.call(&JsValue::undefined(), &[result], js));
    let awaits_values = Dialect::of(kernel(js).host).awaits_delegated_values;
    // The host may resume one microtask later than Boa, or one earlier.
    let late = done == Some(false) && awaits_values;
    let early = done == Some(true) && delegated == Delegated::Return;
    if (late || early) && is_thenable(&value, js)? {
        return Err(refuse(js, "a promise as the value of an iterator's result in `yield*`"));
    }
    if late {
        queue_microtask(js, Rule::AsyncGenerators, "the value that `yield*` awaits", |js| run(js).map(drop));
        return Ok(JsValue::undefined());
    }
    run(js)?;
    if early {
        // Boa has just queued the await that it should not make.
        run_newest_microtask(js)?;
    }
    Ok(JsValue::undefined())
}
