//! The errors that Node's own code makes.

use boa_engine::{
    Context, Finalize, JsArgs, JsData, JsError, JsNativeError, JsObject, JsResult, JsValue, Trace,
};

use super::base::node;
use crate::js::{self, Class, define_hidden, string, tag, unknowable};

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
pub(super) fn unworded(kind: JsNativeError, code: &str, js: &mut Context) -> JsObject {
    let old_name = format!("{} [{code}]", kind.kind());
    let error = coded(kind, code, &unknowable("the message of one of Node's errors"), js);
    if node(js).version.has_old_errors && code.starts_with("ERR_") {
        define_hidden(&error, "name", string(&old_name));
    }
    error
}

pub(super) fn misuse(kind: JsNativeError, code: &str, js: &mut Context) -> JsError {
    thrown(unworded(kind, code, js))
}

pub(super) fn wrong_type(js: &mut Context) -> JsError {
    misuse(JsNativeError::typ(), "ERR_INVALID_ARG_TYPE", js)
}

pub(super) fn wrong_this(js: &mut Context) -> JsError {
    misuse(JsNativeError::typ(), "ERR_INVALID_THIS", js)
}

/// `validateFunction`
pub(super) fn callback(value: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    value.as_callable().ok_or_else(|| not_a_callback(js))
}

pub(super) fn not_a_callback(js: &mut Context) -> JsError {
    match node(js).version.has_old_errors {
        true => {
            misuse(JsNativeError::typ(), &format!("ERR_{}", unknowable("this error's code on Node 10")), js)
        }
        false => wrong_type(js),
    }
}

fn inherit_from_error(prototype: &JsObject, js: &mut Context) {
    js::inherit(prototype, js.intrinsics().constructors().error().prototype(), js);
}

static ABORT_ERROR: Class = Class {
    name: "AbortError",
    finish: |_, prototype, js| inherit_from_error(prototype, js),
    ..Class::EMPTY
};

pub(super) fn abort_error(cause: JsValue, js: &mut Context) -> JsObject {
    let error = coded(JsNativeError::error(), "ABORT_ERR", "The operation was aborted", js);
    error.set_prototype(Some(ABORT_ERROR.prototype(js)));
    error.create_data_property(string("name"), string("AbortError"), js).ok();
    define_hidden(&error, "cause", cause);
    error
}

#[derive(Trace, Finalize, JsData)]
struct Exception {
    name: String,
    message: String,
}

fn read(this: &JsValue, member: fn(&Exception) -> JsValue, js: &mut Context) -> JsResult<JsValue> {
    let found = this.as_object().and_then(|this| Some(member(&*this.downcast_ref()?)));
    found.ok_or_else(|| wrong_this(js))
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
        Class::instance_for(new_target, Exception { name, message }, js).map(Into::into)
    },
    accessors: &[
        ("name", |this, _, js| read(this, |it| string(&it.name).into(), js), None),
        ("message", |this, _, js| read(this, |it| string(&it.message).into(), js), None),
        ("code", |this, _, js| read(this, legacy_code, js), None),
    ],
    finish: |_, prototype, js| {
        inherit_from_error(prototype, js);
        tag(prototype, "DOMException");
    },
    ..Class::EMPTY
};

pub(super) fn dom_exception(name: &str, message: &str, js: &mut Context) -> JsObject {
    DOM_EXCEPTION.instance(Exception { name: name.to_owned(), message: message.to_owned() }, js)
}

/// The names that have a legacy `code`, without their `Error`.
const DOM_CODES: &[(&str, u8)] = &[
    ("IndexSize", 1),
    ("DOMStringSize", 2),
    ("HierarchyRequest", 3),
    ("WrongDocument", 4),
    ("InvalidCharacter", 5),
    ("NoDataAllowed", 6),
    ("NoModificationAllowed", 7),
    ("NotFound", 8),
    ("NotSupported", 9),
    ("InUseAttribute", 10),
    ("InvalidState", 11),
    ("Syntax", 12),
    ("InvalidModification", 13),
    ("Namespace", 14),
    ("InvalidAccess", 15),
    ("Validation", 16),
    ("TypeMismatch", 17),
    ("Security", 18),
    ("Network", 19),
    ("Abort", 20),
    ("URLMismatch", 21),
    ("QuotaExceeded", 22),
    ("Timeout", 23),
    ("InvalidNodeType", 24),
    ("DataClone", 25),
];

fn legacy_code(exception: &Exception) -> JsValue {
    let code = DOM_CODES.iter().find(|(known, _)| exception.name.strip_suffix("Error") == Some(known));
    code.map_or(0, |(_, code)| *code).into()
}
