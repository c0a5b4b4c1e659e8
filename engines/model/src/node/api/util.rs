//! The parts of `util` that are not in `lib/`.

use boa_engine::{Context, JsArgs, JsObject, JsResult};

use super::builtins::call_library;
use crate::js::{self, Method, string};

pub(super) const PROMISIFY_CUSTOM: &str = "nodejs.util.promisify.custom";

pub(super) const METHODS: &[Method] = &[
    ("format", |_, args, js| Ok(string(&js::format_arguments(args, js)?).into())),
    ("inspect", |_, args, js| match args {
        [_, _, ..] => Err(js::refuse(js, "`util.inspect` with options")),
        _ => Ok(string(&js::inspect(args.get_or_undefined(0), js)?).into()),
    }),
    ("promisify", |_, args, js| call_library("util", "promisify", args, js)),
    ("callbackify", |_, args, js| call_library("util", "callbackify", args, js)),
    ("inherits", |_, args, js| call_library("util", "inherits", args, js)),
    ("isDeepStrictEqual", |_, args, js| call_library("assert", "isDeepStrictEqual", args, js)),
];

pub(super) fn add_symbols(util: &JsObject, js: &mut Context) -> JsResult<()> {
    for (owner, name) in [("promisify", PROMISIFY_CUSTOM), ("inspect", "nodejs.util.inspect.custom")] {
        let (owner, symbol) = (util.get(string(owner), js)?.to_object(js)?, js::registered_symbol(name, js)?);
        js::set(&owner, "custom", symbol, js)?;
    }
    Ok(())
}
