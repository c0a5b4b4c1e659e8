//! Strings, and text that the model cannot know.

mod boa;
mod watch;

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue};

use super::{
    kernel::{kernel, refuse},
    rewrite::{HIDDEN_DOT, HIDDEN_GLOBAL},
};
pub(super) use boa::reword_as_v8;
pub(crate) use watch::hand_over;
pub(super) use watch::{compared_with_word, counted, examined, install, is_in_doubt, watch_methods};

/// Around text that stands for something which differs on the real host. They are noncharacters.
const UNKNOWABLE: (char, char) = ('\u{fdd0}', '\u{fdd1}');

pub(crate) fn string(text: &str) -> JsString {
    JsString::from(text)
}

/// Text that a program may pass around, and that is refused as `what` if it is ever printed.
pub(crate) fn unknowable(what: &str) -> String {
    format!("{}{what}{}", UNKNOWABLE.0, UNKNOWABLE.1)
}

pub(crate) fn is_unknowable(text: &str) -> bool {
    text.contains([UNKNOWABLE.0, UNKNOWABLE.1])
}

fn is_in_program(phrase: &str, js: &mut Context) -> bool {
    kernel(js).sources.iter().any(|source| source.facts.has_phrase(phrase))
}

pub(super) fn check_printable(js: &mut Context, text: &str) -> JsResult<()> {
    if is_unknowable(text) {
        // The program may have cut one of the marks off.
        let what = text.split_once(UNKNOWABLE.0).and_then(|(_, rest)| rest.split_once(UNKNOWABLE.1));
        let what = what.map_or("part of a message, a stack trace or a path", |(what, _)| what);
        return Err(refuse(js, format!("printing text that differs between runs or engines ({what})")));
    }
    // The model shows a host's function as native code.
    if [HIDDEN_DOT, HIDDEN_GLOBAL, "{ [native code] }"].iter().any(|mark| text.contains(mark)) {
        return Err(refuse(js, "printing the source of this function"));
    }
    if ["GMT+", "GMT-"].iter().any(|zone| text.contains(zone) && !is_in_program(zone, js)) {
        return Err(refuse(js, "printing a date in the local time zone"));
    }
    if boa::has_message(text, js) {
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
