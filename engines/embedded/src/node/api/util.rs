//! The parts of `util` that are not in `lib/`.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::library::Library;
use crate::js::{self, Method, string};

pub(super) const PROMISIFY_CUSTOM: &str = "nodejs.util.promisify.custom";

pub(super) const METHODS: &[Method] = &[
    ("format", |_, args, js| Ok(string(&js::format_arguments(args, js)?).into())),
    ("inspect", |_, args, js| {
        let text = js::inspect_with(args.get_or_undefined(0), args.get(1..).unwrap_or_default(), true, js)?;
        Ok(string(&text).into())
    }),
    ("promisify", |_, args, js| Library::Util.call("promisify", args, js)),
    ("callbackify", |_, args, js| Library::Util.call("callbackify", args, js)),
    ("inherits", |_, args, js| Library::Util.call("inherits", args, js)),
    ("isDeepStrictEqual", |_, args, js| Library::Assert.call("isDeepStrictEqual", args, js)),
];

pub(super) fn types(js: &mut Context) -> JsResult<JsValue> {
    let types = js::new_object(js);
    let is_promise: Method = ("isPromise", |_, args, _| Ok(args.get_or_undefined(0).is_promise().into()));
    js::add_methods(&types, None, &[is_promise], js);
    js::guard(&types, "util.types", js);
    Ok(types.into())
}

pub(super) fn add_symbols(util: &JsObject, js: &mut Context) -> JsResult<()> {
    for (owner, name) in [("promisify", PROMISIFY_CUSTOM), ("inspect", js::CUSTOM_INSPECT)] {
        let (owner, symbol) = (util.get(string(owner), js)?.to_object(js)?, js::registered_symbol(name, js)?);
        js::set(&owner, "custom", symbol, js)?;
    }
    Ok(())
}
