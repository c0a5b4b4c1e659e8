//! The `warning` event of `process`.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::{base::UNDEFINED, errors, process_state, ticks};
use crate::js::{self, string, unknowable};

pub(super) const DEFAULT_MAX_LISTENERS: i32 = 10;

fn queue_warning(warning: JsValue, js: &mut Context) {
    ticks::queue_tick(js, "the `warning` event", move |js| {
        // Node's own listener, which is the first.
        js::call_console("error", &[string(&unknowable("the text of a warning")).into()], js)?;
        process_state::emit("warning", &[warning], js).map(drop)
    });
}

fn new_warning(name: JsValue, message: &str, js: &mut Context) -> JsObject {
    let warning = JsNativeError::error().with_message(message.to_owned()).into_opaque(js);
    warning.create_data_property(string("name"), name, js).ok();
    warning
}

/// One of Node's own warnings. The caller may still add to it.
pub(super) fn warn(name: &str, js: &mut Context) -> JsObject {
    let warning = new_warning(string(name).into(), &unknowable("the message of one of Node's warnings"), js);
    queue_warning(warning.clone().into(), js);
    warning
}

/// `source` is an emitter or a target, under that name.
pub(super) fn warn_of_listeners(
    source: (&str, JsValue),
    event: JsValue,
    count: JsValue,
    js: &mut Context,
) -> JsResult<()> {
    let warning = warn("MaxListenersExceededWarning", js);
    [source, ("type", event), ("count", count)]
        .into_iter()
        .try_for_each(|(name, value)| js::set(&warning, name, value, js))
}

pub(super) fn emit_warning(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (warning, kind) = (args.get_or_undefined(0), args.get_or_undefined(1));
    let Some(message) = warning.as_string() else {
        if !warning.is_object() {
            return Err(errors::wrong_type(js));
        }
        queue_warning(warning.clone(), js);
        return UNDEFINED;
    };
    let (name, code, detail) = match kind.is_object() && !kind.is_callable() {
        true => (js::get(kind, "type", js)?, js::get(kind, "code", js)?, js::get(kind, "detail", js)?),
        false => (kind.clone(), args.get_or_undefined(2).clone(), JsValue::undefined()),
    };
    let name = if name.is_string() && name.to_boolean() { name } else { string("Warning").into() };
    let warning = new_warning(name, &message.to_std_string_lossy(), js);
    for (name, value) in
        [("code", code), ("detail", detail)].into_iter().filter(|(_, value)| value.is_string())
    {
        js::set(&warning, name, value, js)?;
    }
    queue_warning(warning.into(), js);
    UNDEFINED
}
