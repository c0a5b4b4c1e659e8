//! The modules that a run has loaded.

use std::path::PathBuf;

use boa_engine::{Context, JsObject, JsResult, JsValue, Module, object::builtins::JsPromise};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use crate::{
    js,
    node::api::{base::node, ticks},
};

#[derive(Default)]
pub(super) struct Registry {
    /// The `module` object of each CommonJS file.
    pub commonjs: FxHashMap<PathBuf, JsObject>,
    /// Everything that has been imported, by its path or URL.
    pub imported: FxHashMap<PathBuf, Module>,
    pub static_imports: usize,
    /// The evaluation of an entry point that is an ES module.
    pub main: Option<JsPromise>,
    /// The CommonJS files that are being run, outermost first.
    pub running: Vec<PathBuf>,
    /// How many evaluations of ES modules are on the stack.
    pub evaluating: usize,
    /// Whether the modules being linked are for a `require`.
    pub is_linking_for_require: bool,
    /// What `require` gave for each ES module.
    pub required: FxHashMap<PathBuf, JsValue>,
}

pub(super) fn registry(js: &mut Context) -> &mut Registry {
    js::state(js)
}

/// Runs `then` after so many of the loader's microtasks. In a release whose counts are not known,
/// that can be followed only if no other microtask races them.
pub(super) fn after_loader_steps(steps: u8, rule: Rule, js: &mut Context, then: ticks::Tick) -> JsResult<()> {
    if node(js).version.has_known_import_steps {
        ticks::after_microtasks(steps, rule, js, then)
    } else {
        ticks::after_unknown_microtasks(1, rule, "this release's module loader", js, then)
    }
}
