//! Web IDL's conversions, of arguments and of results.

use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, object::builtins::JsArray,
};

use crate::js::{call, get, refuse, string, unknowable};

pub(crate) const DONE: JsResult<JsValue> = Ok(JsValue::undefined());

pub(crate) fn type_error() -> JsError {
    JsNativeError::typ().with_message(unknowable("the message of a `TypeError`")).into()
}

pub(crate) fn text(text: &str) -> JsValue {
    string(text).into()
}

pub(crate) fn array(items: impl IntoIterator<Item = JsValue>, js: &mut Context) -> JsValue {
    JsArray::from_iter(items, js).into()
}

pub(crate) fn or_null(object: Option<JsObject>) -> JsValue {
    object.map_or(JsValue::null(), JsValue::from)
}

/// The model keeps text as UTF-8. Half of a surrogate pair would be lost, where a browser joins it
/// with the other half.
pub(crate) fn to_text(value: &JsValue, js: &mut Context) -> JsResult<String> {
    let text = value.to_string(js)?.to_std_string();
    text.map_err(|_| refuse(js, "giving the browser text with half of a surrogate pair"))
}

/// What a function of the window's is called on. No `this` stands for the window.
pub(crate) fn this_window(this: &JsValue, js: &mut Context) -> JsResult<JsObject> {
    let window = js.global_object();
    if !this.is_null_or_undefined() && this.as_object().as_ref() != Some(&window) {
        return Err(type_error());
    }
    Ok(window)
}

/// A string argument that must be there.
pub(crate) fn text_argument(args: &[JsValue], at: usize, js: &mut Context) -> JsResult<String> {
    to_text(args.get(at).ok_or_else(type_error)?, js)
}

/// A string argument for which `null` is the empty string.
pub(crate) fn text_or_empty(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    if args.get_or_undefined(0).is_null() { Ok(String::new()) } else { to_text(args.get_or_undefined(0), js) }
}

/// A string argument that is empty if it is left out.
pub(crate) fn optional_text(args: &[JsValue], at: usize, js: &mut Context) -> JsResult<String> {
    match args.get(at) {
        Some(value) if !value.is_undefined() => to_text(value, js),
        _ => Ok(String::new()),
    }
}

pub(crate) fn callback_argument(args: &[JsValue]) -> JsResult<JsObject> {
    args.get_or_undefined(0).as_callable().ok_or_else(type_error)
}

/// A member of a dictionary, if both are there.
pub(crate) fn option(options: &JsValue, name: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
    if options.is_null_or_undefined() {
        return Ok(None);
    }
    let value = options.as_object().ok_or_else(type_error)?.get(string(name), js)?;
    Ok((!value.is_undefined()).then_some(value))
}

pub(crate) fn flag(options: &JsValue, name: &str, js: &mut Context) -> JsResult<bool> {
    Ok(option(options, name, js)?.is_some_and(|value| value.to_boolean()))
}

/// The items of a sequence.
pub(crate) fn items(sequence: &JsValue, js: &mut Context) -> JsResult<Vec<JsValue>> {
    sequence.as_object().ok_or_else(type_error)?;
    let arrays = js.intrinsics().constructors().array().constructor().into();
    let copy =
        call(&get(&arrays, "from", js)?, &arrays, std::slice::from_ref(sequence), js)?.to_object(js)?;
    (0..copy.get(string("length"), js)?.to_length(js)?).map(|at| copy.get(at, js)).collect()
}

/// Web IDL's `[EnforceRange] unsigned long long`, as a delay. No run gets past 49 days.
pub(crate) fn enforced_delay(value: &JsValue, js: &mut Context) -> JsResult<u32> {
    let ms = value.to_number(js)?.trunc();
    if ms.is_finite() && ms >= 0.0 { Ok(ms as u32) } else { Err(type_error()) }
}
