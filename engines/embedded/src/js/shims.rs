//! What the calls that `rewrite` inserts do.

mod loops;

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue,
    builtins::proxy::Proxy,
    object::builtins::{JsFunction, JsPromise},
    vm::SourcePath,
};
use loopcheck_core::Rule;

use super::{
    dialect::Dialect,
    engine_details,
    kernel::{kernel, refuse},
    location,
    microtasks::{queue_microtask, run_microtask},
    objects::{add_methods, call, closure, get, inherited_property, new_object, set},
    observer, recording,
    runaway::without_limits,
    text,
};

/// The call on an inner iterator whose result a `yield*` awaits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Delegated {
    NextOrThrow,
    Return,
}

/// One for each way that the promise can settle.
pub(super) const REACTIONS_OF_AN_AWAIT: u8 = 2;

pub(super) fn hidden_global(js: &mut Context) -> JsObject {
    let hooks = new_object(js);
    add_methods(
        &hooks,
        None,
        &[
            ("await", awaited),
            ("delegate", |_, args, js| relay(args.get_or_undefined(0), true, js)),
            ("iterate", |_, args, js| relay(args.get_or_undefined(0), false, js)),
            ("located", |_, args, _| Ok(args.get_or_undefined(0).clone())),
            ("updated", updated),
            ("inexact", |_, args, js| Ok(engine_details::inexact(args.get_or_undefined(0).clone(), js))),
            ("exact", engine_details::exact),
            ("read", |_, args, js| text::hand_over(args.get_or_undefined(0).clone(), js)),
            ("examined", text::examined),
            ("comparedWithWord", text::compared_with_word),
            ("counted", text::counted),
            ("import", import),
            ("hold", loops::hold),
            ("close", loops::close),
            ("refuse", |_, args, js| {
                let what = args.get_or_undefined(0).to_string(js)?;
                Err(refuse(js, what.to_std_string_lossy()))
            }),
        ],
        js,
    );
    if observer::is_observed(js) {
        add_methods(&hooks, None, observer::HOOKS, js);
    }
    hooks
}

/// The value of `x++`, which Boa does not convert to a number.
fn updated(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let old = args.get_or_undefined(0);
    if old.is_object() {
        return Err(refuse(js, "the value of `x++` or `x--` where `x` is an object"));
    }
    old.to_numeric(js).map(Into::into)
}

fn import(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Some(SourcePath::Path(referrer)) = js.stack_trace().next().map(|frame| frame.position().path) else {
        return Err(refuse(js, "`import()` outside a file"));
    };
    location::note_origin(js);
    (kernel(js).hooks.import)(&referrer, args, js)
}

fn awaited(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let mut value = args.get_or_undefined(0).clone();
    if Dialect::of(kernel(js).host).is_node_10 {
        let (wrapper, settle) = JsPromise::new_pending(js);
        settle.resolve.call(&JsValue::undefined(), &[value], js)?;
        value = wrapper.into();
    }
    recording::await_reached(js);
    Ok(value)
}

/// An iterable that passes everything on to the operand of a `yield*` or a `for await`.
fn relay(iterable: &JsValue, delegates: bool, js: &mut Context) -> JsResult<JsValue> {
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
    kernel(js).microtasks.delegating = Some((delegated, skipped + REACTIONS_OF_AN_AWAIT));
    Ok(())
}

fn is_thenable(value: &JsValue, js: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && get(value, "then", js)?.is_callable())
}

/// Resumes a `yield*` with the inner iterator's result, after as many microtasks as the host takes.
pub(super) fn resume_delegation(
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
    let (late, early) =
        (done == Some(false) && awaits_values, done == Some(true) && delegated == Delegated::Return);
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
        kernel(js).microtasks.queue.rotate_right(1);
        run_microtask(js)?;
    }
    Ok(JsValue::undefined())
}
