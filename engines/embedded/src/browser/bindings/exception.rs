//! `DOMException`.

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};

use super::{
    idl::{text, to_text},
    store::{Fields, construct, field, record},
};
use crate::js::{Class, refuse, unknowable};

pub(crate) static DOM_EXCEPTION: Class = Class {
    name: "DOMException",
    construct: |new_target, args, js| {
        let mut given = |at, default| match args.get_or_undefined(at) {
            value if value.is_undefined() => Ok(text(default)),
            value => to_text(value, js).map(|given| text(&given)),
        };
        let fields = vec![("message", given(0, "")?), ("name", given(1, "Error")?)];
        construct(new_target, Fields(fields), js).map(Into::into)
    },
    accessors: &[field!("name"), field!("message"), ("code", code, None)],
    finish: |_, prototype, js| {
        prototype.set_prototype(Some(js.intrinsics().constructors().error().prototype()));
    },
    ..Class::EMPTY
};

/// The legacy code, for the names that programs test by it.
fn code(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    match to_text(&Fields::get(this, "name", js)?, js)?.as_str() {
        "AbortError" => Ok(20.into()),
        "TimeoutError" => Ok(23.into()),
        name => Err(refuse(js, format!("the `code` of `{name}`"))),
    }
}

/// An exception that the browser makes. Each engine words its message in its own way.
pub(crate) fn exception(name: &str, js: &mut Context) -> JsValue {
    let message = unknowable(&format!("the message of `{name}`"));
    record(&DOM_EXCEPTION, [("name", text(name)), ("message", text(&message))], js)
}

pub(crate) fn throw(name: &str, js: &mut Context) -> JsError {
    JsError::from_opaque(exception(name, js))
}
