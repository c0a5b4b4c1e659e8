//! The errors that Node's own code makes.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
};

use crate::js::{self, Class, define_hidden, string, unknowable};

/// An error with a `code`.
pub(super) fn coded(kind: JsNativeError, code: &str, message: &str, js: &mut Context) -> JsObject {
    let error = kind.with_message(message.to_owned()).into_opaque(js);
    error.create_data_property(string("code"), string(code), js).ok();
    error
}

pub(super) fn thrown(error: JsObject) -> JsError {
    JsError::from_opaque(error.into())
}

/// An error whose wording changes from version to version.
pub(super) fn misuse(kind: JsNativeError, code: &str, js: &mut Context) -> JsError {
    thrown(coded(kind, code, &unknowable("the message of one of Node's errors"), js))
}

pub(super) fn wrong_type(js: &mut Context) -> JsError {
    misuse(JsNativeError::typ(), "ERR_INVALID_ARG_TYPE", js)
}

pub(super) fn wrong_this(js: &mut Context) -> JsError {
    misuse(JsNativeError::typ(), "ERR_INVALID_THIS", js)
}

/// `validateFunction`
pub(super) fn callback(value: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    value.as_callable().ok_or_else(|| wrong_type(js))
}

pub(super) fn abort_error(cause: JsValue, js: &mut Context) -> JsObject {
    let error = coded(JsNativeError::error(), "ABORT_ERR", "The operation was aborted", js);
    error.create_data_property(string("name"), string("AbortError"), js).ok();
    define_hidden(&error, "cause", cause);
    error
}

pub(super) static DOM_EXCEPTION: Class = Class {
    name: "DOMException",
    construct: |new_target, args, js| {
        let mut text = |at: usize, default: &str| match args.get_or_undefined(at) {
            value if value.is_undefined() => Ok(default.to_owned()),
            value if value.is_object() => Err(js::refuse(js, "`DOMException` with options")),
            value => JsResult::Ok(value.to_string(js)?.to_std_string_lossy()),
        };
        let (message, name) = (text(0, "")?, text(1, "Error")?);
        Ok(describe(Class::instance_for(new_target, OrdinaryObject, js)?, &name, &message).into())
    },
    finish: |_, prototype, js| {
        prototype.set_prototype(Some(js.intrinsics().constructors().error().prototype()));
    },
    ..Class::EMPTY
};

pub(super) fn dom_exception(name: &str, message: &str, js: &mut Context) -> JsObject {
    describe(DOM_EXCEPTION.instance(OrdinaryObject, js), name, message)
}

fn describe(exception: JsObject, name: &str, message: &str) -> JsObject {
    let codes = [("InvalidStateError", 11), ("AbortError", 20), ("TimeoutError", 23), ("DataCloneError", 25)];
    define_hidden(&exception, "name", string(name));
    define_hidden(&exception, "message", string(message));
    define_hidden(
        &exception,
        "code",
        codes.iter().find(|(known, _)| *known == name).map_or(0, |(_, code)| *code),
    );
    exception
}
