//! Strings, and text that the model cannot know.

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue};

use super::{
    kernel::{kernel, refuse},
    rewrite::{HIDDEN_DOT, HIDDEN_GLOBAL},
};

/// Around text that stands for something which differs on the real host. They are noncharacters.
const UNKNOWABLE: (char, char) = ('\u{fdd0}', '\u{fdd1}');

/// How Boa words the errors that programs most often print. Other engines word them otherwise.
const BOA_MESSAGES: &[&str] = &[
    "not a callable function",
    "not a constructor",
    "is not callable",
    "is not a function",
    "cannot convert ",
    "can't convert ",
    "Cannot destructure ",
    "access of uninitialized binding",
    "cannot mutate an immutable binding",
    "cannot assign to uninitialized",
    "cannot set non-writable property",
    "is not iterable",
    "no promise in Promise.any was fulfilled",
    "SelfResolutionError",
    "Promise executor must be a function",
    "invalid array length",
    "cyclic object value",
    "at line 1 column",
    "iterator does not have a throw method",
];

pub(crate) fn string(text: &str) -> JsString {
    JsString::from(text)
}

/// Text that a program may pass around, and that is refused as `what` if it is ever printed.
pub(crate) fn unknowable(what: &str) -> String {
    format!("{}{what}{}", UNKNOWABLE.0, UNKNOWABLE.1)
}

pub(super) fn check_printable(js: &mut Context, text: &str) -> JsResult<()> {
    if let Some((_, rest)) = text.split_once(UNKNOWABLE.0) {
        let what = rest.split(UNKNOWABLE.1).next().unwrap_or(rest);
        return Err(refuse(js, format!("printing text that differs between runs or engines ({what})")));
    }
    if [HIDDEN_DOT, HIDDEN_GLOBAL].iter().any(|mark| text.contains(mark)) {
        return Err(refuse(js, "printing the source of this function"));
    }
    let is_boas = |phrase: &&str| {
        text.contains(phrase) && !kernel(js).sources.iter().any(|source| source.text.contains(phrase))
    };
    if text.len() > 12 && BOA_MESSAGES.iter().any(is_boas) {
        return Err(refuse(js, "printing the message of an error that the engine made"));
    }
    Ok(())
}

pub(super) fn btoa(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(js)?;
    let bytes: Result<Vec<u8>, _> = text.iter().map(u8::try_from).collect();
    let bytes = bytes.map_err(|_| refuse(js, "`btoa` of text that is not Latin-1"))?;
    Ok(string(&BASE64_STANDARD.encode(bytes)).into())
}

pub(super) fn atob(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(js)?.to_std_string_lossy();
    let bytes =
        BASE64_STANDARD.decode(text).map_err(|_| refuse(js, "`atob` of text that is not plain Base64"))?;
    Ok(string(&bytes.into_iter().map(char::from).collect::<String>()).into())
}
