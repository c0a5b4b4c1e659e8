//! As much of `Buffer` as it takes to read a file.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, object::builtins::JsUint8Array};

use crate::js::{self, Class, string};

pub(super) static BUFFER: Class = Class {
    name: "Buffer",
    construct: |_, _, js| Err(js::refuse(js, "`new Buffer`")),
    methods: &[("toString", |this, args, js| {
        check_encoding(args, js)?;
        Ok(text(&bytes(this, js)?))
    })],
    statics: &[
        ("isBuffer", |_, args, js| Ok(is_buffer(args.get_or_undefined(0), js).into())),
        ("alloc", |_, args, js| match args {
            [size] => new_buffer(vec![0; size.to_u32(js)? as usize], js),
            _ => Err(js::refuse(js, "`Buffer.alloc` with a fill")),
        }),
        ("from", |_, args, js| {
            check_encoding(args.get(1..).unwrap_or_default(), js)?;
            new_buffer(bytes(args.get_or_undefined(0), js)?, js)
        }),
    ],
    finish: |_, prototype, js| {
        let iterate = js::function(js, "values", |_, _, js| Err(js::refuse(js, "iterating over a `Buffer`")));
        prototype.create_data_property(JsSymbol::iterator(), iterate, js).ok();
    },
    ..Class::EMPTY
};

/// Refuses any encoding but UTF-8, and any further argument.
pub(super) fn check_encoding(args: &[JsValue], js: &mut Context) -> JsResult<()> {
    let is_utf8 = |name: String| matches!(name.to_lowercase().as_str(), "utf8" | "utf-8");
    match args {
        [] => Ok(()),
        [encoding]
            if encoding
                .as_string()
                .map_or(encoding.is_undefined(), |name| is_utf8(name.to_std_string_lossy())) =>
        {
            Ok(())
        }
        _ => Err(js::refuse(js, "an encoding other than UTF-8, or part of a `Buffer`")),
    }
}

fn is_buffer(value: &JsValue, js: &mut Context) -> bool {
    value.as_object().is_some_and(|object| object.prototype() == Some(BUFFER.prototype(js)))
}

pub(super) fn text(bytes: &[u8]) -> JsValue {
    string(&String::from_utf8_lossy(bytes)).into()
}

pub(super) fn new_buffer(bytes: Vec<u8>, js: &mut Context) -> JsResult<JsValue> {
    let length = bytes.len();
    let buffer: JsObject = JsUint8Array::from_iter(bytes, js)?.into();
    buffer.set_prototype(Some(BUFFER.prototype(js)));
    js::define_hidden(&buffer, "length", length);
    Ok(buffer.into())
}

/// The bytes of a string or a `Buffer`.
pub(super) fn bytes(value: &JsValue, js: &mut Context) -> JsResult<Vec<u8>> {
    if let Some(text) = value.as_string() {
        return Ok(text.to_std_string_lossy().into_bytes());
    }
    if !is_buffer(value, js) {
        return Err(js::refuse(js, "bytes from anything but a string or a `Buffer`"));
    }
    let buffer = value.to_object(js)?;
    (0..js::get(value, "length", js)?.to_length(js)?).map(|at| buffer.get(at, js)?.to_uint8(js)).collect()
}
