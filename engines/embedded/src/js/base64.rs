//! `btoa` and `atob`.

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::{stop::refuse, text::string};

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
