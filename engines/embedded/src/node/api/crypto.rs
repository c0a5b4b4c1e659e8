//! The calls of `crypto` that show off the thread pool. What they compute is not modelled.

use boa_engine::{Context, JsResult, JsValue};
use loopcheck_model::node::Trips;

use super::{base::UNDEFINED, fs};
use crate::js::{self, Method};

pub(super) const METHODS: &[Method] = &[
    ("pbkdf2", |_, args, js| {
        let is_usual = matches!(args, [secret, salt, rounds, size, digest, _]
            if secret.is_string() && salt.is_string() && is_count(rounds) && is_count(size) && is_digest(digest));
        compute("pbkdf2", is_usual, args, js)
    }),
    ("scrypt", |_, args, js| {
        let is_usual = matches!(args, [secret, salt, size, _] if secret.is_string() && salt.is_string() && is_count(size));
        compute("scrypt", is_usual, args, js)
    }),
    ("randomBytes", |_, args, js| {
        compute("randomBytes", matches!(args, [size, _] if is_count(size)), args, js)
    }),
];

fn is_count(value: &JsValue) -> bool {
    value.as_i32().is_some_and(|count| count > 0)
}

fn is_digest(value: &JsValue) -> bool {
    value.as_string().is_some_and(|name| ["sha1", "sha256", "sha512"].iter().any(|known| name == *known))
}

fn compute(name: &str, is_usual: bool, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback = args.last().and_then(JsValue::as_callable).filter(|_| is_usual);
    let callback = callback
        .ok_or_else(|| js::refuse(js, format!("`crypto.{name}` with these arguments, or no callback")))?;
    let outcome = [JsValue::null(), js::stand_in(&format!("the bytes from `crypto.{name}`"), false, js)?];
    let call_back = move |js: &mut Context| callback.call(&JsValue::undefined(), &outcome, js).map(drop);
    fs::submit(&format!("the `{name}` callback"), Trips { least: 1, most: 1 }, js, Box::new(call_back));
    UNDEFINED
}
