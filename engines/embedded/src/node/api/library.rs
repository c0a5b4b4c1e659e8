//! The parts of Node that are written in JavaScript, in `lib/`.
//!
//! Their own `await`s and reactions give the right timing. Each is compiled on first use.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::base::node;
use crate::js::{self, invoke};

/// What has been built, by a name of its own.
#[derive(Default)]
struct Built(FxHashMap<String, JsValue>);

#[derive(Debug, Clone, Copy)]
pub(super) enum Library {
    Assert,
    Events,
    Path,
    Timers,
    Util,
}

/// Builds something once in each realm.
pub(super) fn once(
    key: &str,
    js: &mut Context,
    build: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    if let Some(built) = js::state::<Built>(js).0.get(key) {
        return Ok(built.clone());
    }
    let built = build(js)?;
    js::state::<Built>(js).0.insert(key.to_owned(), built.clone());
    Ok(built)
}

impl Library {
    fn name_and_source(self) -> (&'static str, &'static str) {
        match self {
            Library::Assert => ("assert", include_str!("lib/assert.js")),
            Library::Events => ("events", include_str!("lib/events.js")),
            Library::Path => ("path", include_str!("lib/path.js")),
            Library::Timers => ("timers", include_str!("lib/timers.js")),
            Library::Util => ("util", include_str!("lib/util.js")),
        }
    }

    pub fn exports(self, js: &mut Context) -> JsResult<JsValue> {
        let (name, source) = self.name_and_source();
        once(&format!("lib/{name}"), js, |js| run(name, source, js))
    }

    pub fn call(self, function: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
        invoke(&self.exports(js)?, function, args, js)
    }
}

/// Runs a library, and gives its exports.
fn run(name: &str, source: &str, js: &mut Context) -> JsResult<JsValue> {
    let (exports, internals) = (js::new_object(js), js::new_object(js));
    js::add_methods(&internals, None, node(js).internals, js);
    let wrapped = format!("(function (exports, require, Promise) {{{source}\n}})");
    let body = js::run_script(&wrapped, &Path::new("node:").join(name), js)?;
    let require = js::closure(js, internals, |_, _, internals, _| Ok(internals.clone().into()));
    // Programs replace the global.
    let promise = js.intrinsics().constructors().promise().constructor();
    js::call(&body, &JsValue::undefined(), &[exports.clone().into(), require.into(), promise.into()], js)?;
    Ok(exports.into())
}
