//! Closing the iterator of a `for…of` that a generator's `return()` leaves. See `rewrite::exits`.

use boa_engine::{Context, JsArgs, JsResult, JsSymbol, JsValue, object::builtins::JsPromise};

use crate::js::objects::{call, closure, get, new_object, set};

/// `hold(iterable, awaits)`: an iterable that gives the same iterator, and remembers it.
pub(super) fn hold(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (iterable, awaits) = (args[0].to_object(js)?, args[1].to_boolean());
    let is_async = awaits && !iterable.get(JsSymbol::async_iterator(), js)?.is_null_or_undefined();
    let key = if is_async { JsSymbol::async_iterator() } else { JsSymbol::iterator() };
    let iterator = call(&iterable.get(key.clone(), js)?, &args[0], &[], js)?;
    let (held, method) = (new_object(js), get(&iterator, "return", js)?);
    // `for await` wraps a plain iterator in one that always has the method.
    set(&held, "closes", awaits != is_async || !method.is_null_or_undefined(), js)?;
    set(&held, "isAsync", is_async, js)?;
    set(&held, "iterator", iterator.clone(), js)?;
    held.set(key, closure(js, iterator, |_, _, iterator, _| Ok(iterator.clone())), true, js)?;
    Ok(held.into())
}

/// `close(held, awaits)`: calls the iterator's `return`, and gives what the loop awaits.
pub(super) fn close(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let iterator = get(&args[0], "iterator", js)?;
    let method = get(&iterator, "return", js)?;
    if method.is_null_or_undefined() {
        return Ok(JsValue::undefined());
    }
    let result = call(&method, &iterator, &[], js)?;
    if !args.get_or_undefined(1).to_boolean() || get(&args[0], "isAsync", js)?.to_boolean() {
        return Ok(result);
    }
    Ok(JsPromise::resolve(get(&result, "value", js)?, js)?.then(None, None, js)?.into())
}
