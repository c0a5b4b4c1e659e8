//! What the calls that `rewrite` inserts do.

mod loops;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::builtins::JsPromise, vm::SourcePath};

use super::{
    classes::add_methods, delegation, dialect::Dialect, engine_details, kernel::kernel, location,
    objects::new_object, observer, recording, stop::refuse, text_watch,
};

pub(super) fn hidden_global(js: &mut Context) -> JsObject {
    let hooks = new_object(js);
    add_methods(
        &hooks,
        None,
        &[
            ("await", awaited),
            ("delegate", |_, args, js| delegation::relay(args.get_or_undefined(0), true, js)),
            ("iterate", |_, args, js| delegation::relay(args.get_or_undefined(0), false, js)),
            ("located", |_, args, _| Ok(args.get_or_undefined(0).clone())),
            ("updated", updated),
            ("inexact", |_, args, js| Ok(engine_details::inexact(args.get_or_undefined(0).clone(), js))),
            ("exact", engine_details::exact),
            ("read", |_, args, js| text_watch::hand_over(args.get_or_undefined(0).clone(), js)),
            ("examined", text_watch::examined),
            ("comparedWithWord", text_watch::compared_with_word),
            ("counted", text_watch::counted),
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
