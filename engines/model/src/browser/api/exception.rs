//! `DOMException`.

use boa_engine::{Context, JsArgs, JsError, JsValue};

use super::store::{Fields, construct, field, record, text, to_text};
use crate::js::{Class, unknowable};

pub(super) static DOM_EXCEPTION: Class = Class {
    name: "DOMException",
    construct: |new_target, args, js| {
        let mut given = |at, default| match args.get_or_undefined(at) {
            value if value.is_undefined() => Ok(text(default)),
            value => to_text(value, js).map(|given| text(&given)),
        };
        let fields = vec![("message", given(0, "")?), ("name", given(1, "Error")?)];
        construct(new_target, Fields(fields), js).map(Into::into)
    },
    accessors: &[field!("name"), field!("message"), field!("code")],
    finish: |_, prototype, js| {
        prototype.set_prototype(Some(js.intrinsics().constructors().error().prototype()));
    },
    ..Class::EMPTY
};

/// An exception that the browser makes. Each engine words its message in its own way.
pub(crate) fn exception(name: &str, js: &mut Context) -> JsValue {
    let message = unknowable(&format!("the message of `{name}`"));
    record(&DOM_EXCEPTION, [("name", text(name)), ("message", text(&message))], js)
}

pub(crate) fn throw(name: &str, js: &mut Context) -> JsError {
    JsError::from_opaque(exception(name, js))
}
