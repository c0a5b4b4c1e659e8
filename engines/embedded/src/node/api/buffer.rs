//! As much of `Buffer` as it takes to read a file and show it.

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::builtins::JsUint8Array};

use super::errors;
use crate::js::{self, Class, invoke, string};

const MOST_BYTES_SHOWN: usize = 50;

pub(super) static BUFFER: Class = Class {
    name: "Buffer",
    construct: |_, _, js| Err(js::refuse(js, "`new Buffer`")),
    methods: &[("toString", to_string), ("slice", view), ("subarray", view)],
    statics: &[
        ("isBuffer", |_, args, js| Ok(is_buffer(args.get_or_undefined(0), js).into())),
        ("alloc", alloc),
        ("from", |_, args, js| new_buffer(&utf8_argument(args, js)?, js)),
        ("concat", concat),
        ("byteLength", |_, args, js| Ok(utf8_argument(args, js)?.len().into())),
    ],
    finish: |_, prototype, js| {
        js::inherit(prototype, js.intrinsics().constructors().typed_uint8_array().prototype(), js);
        if let Ok(key) = js::registered_symbol(js::CUSTOM_INSPECT, js) {
            prototype.create_data_property(key, js::function(js, "inspect", inspect), js).ok();
        }
    },
    ..Class::EMPTY
};

pub(super) fn check_utf8(encoding: &JsValue, js: &mut Context) -> JsResult<()> {
    let name = encoding.as_string().map(|name| name.to_std_string_lossy().to_lowercase());
    match encoding.is_null_or_undefined() || matches!(name.as_deref(), Some("utf8" | "utf-8")) {
        true => Ok(()),
        false => Err(js::refuse(js, "an encoding other than UTF-8")),
    }
}

/// The bytes that the arguments `(value, encoding)` stand for.
fn utf8_argument(args: &[JsValue], js: &mut Context) -> JsResult<Vec<u8>> {
    check_utf8(args.get_or_undefined(1), js)?;
    bytes(args.get_or_undefined(0), js)
}

fn alloc(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.len() > 1 {
        return Err(js::refuse(js, "`Buffer.alloc` with a fill"));
    }
    match args.get_or_undefined(0).as_i32().and_then(|size| usize::try_from(size).ok()) {
        Some(size) => new_buffer(&vec![0; size], js),
        None => Err(js::refuse(js, "`Buffer.alloc` of anything but a whole number of bytes")),
    }
}

fn concat(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let list = args.first().and_then(JsValue::as_object).filter(|list| list.is_array() && args.len() == 1);
    let list = list.ok_or_else(|| js::refuse(js, "`Buffer.concat` of anything but one array"))?;
    let mut all = Vec::new();
    for at in 0..list.get(string("length"), js)?.to_length(js)? {
        match list.get(at, js)? {
            part if part.is_string() => return Err(errors::wrong_type(js)),
            part => all.extend(bytes(&part, js)?),
        }
    }
    new_buffer(&all, js)
}

fn hexadecimal(bytes: &[u8], separator: &str) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(separator)
}

fn to_string(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (all, encoding) = (bytes(this, js)?, args.get_or_undefined(0));
    let mut bound = |at: usize, default: usize| match args.get_or_undefined(at) {
        bound if bound.is_undefined() => Ok(default),
        bound => bound.to_length(js).map(|bound| all.len().min(bound as usize)),
    };
    let part = all.get(bound(1, 0)?..bound(2, all.len())?).unwrap_or_default();
    match encoding.as_string() {
        Some(name) if name == "hex" => Ok(string(&hexadecimal(part, "")).into()),
        Some(name) if name == "base64" => Ok(string(&BASE64_STANDARD.encode(part)).into()),
        _ => check_utf8(encoding, js).map(|()| text(part)),
    }
}

fn inspect(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let all = bytes(this, js)?;
    let (shown, rest) = all.split_at(all.len().min(MOST_BYTES_SHOWN));
    let more = match rest.len() {
        0 => String::new(),
        1 => " ... 1 more byte".to_owned(),
        count => format!(" ... {count} more bytes"),
    };
    Ok(string(&format!("<Buffer {}{more}>", hexadecimal(shown, " "))).into())
}

/// `slice` and `subarray`, which share the bytes.
fn view(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let whole = JsUint8Array::from_object(this.to_object(js)?)?;
    // On the buffer itself, `subarray` would call `new Buffer`.
    let place = [whole.buffer(js)?, whole.byte_offset(js)?.into(), whole.length(js)?.into()];
    let plain =
        js.intrinsics().constructors().typed_uint8_array().constructor().construct(&place, None, js)?;
    let part = invoke(&plain.into(), "subarray", args, js)?;
    adopt(JsUint8Array::from_object(part.to_object(js)?)?, js)
}

fn is_buffer(value: &JsValue, js: &mut Context) -> bool {
    value.as_object().is_some_and(|object| object.prototype() == Some(BUFFER.prototype(js)))
}

pub(super) fn text(bytes: &[u8]) -> JsValue {
    string(&String::from_utf8_lossy(bytes)).into()
}

pub(super) fn new_buffer(bytes: &[u8], js: &mut Context) -> JsResult<JsValue> {
    adopt(JsUint8Array::from_iter(bytes.iter().copied(), js)?, js)
}

fn adopt(array: JsUint8Array, js: &mut Context) -> JsResult<JsValue> {
    let (length, buffer) = (array.length(js)?, JsObject::from(array));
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
