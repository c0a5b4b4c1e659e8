//! Finding and running modules.

mod commonjs;
mod esm;
mod exports;
mod import;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsValue, Module, object::builtins::JsPromise,
};
use loopcheck_core::{Program, Rule, SourceKind, SyntaxError};
use oxc_resolver::FileSystem;
use rustc_hash::FxHashMap;

use super::{
    builtins, drain, errors,
    file_url::{file_url_to_path, url_of},
    node,
};
use crate::{
    js::{self, string},
    node::resolution::{Declared, Resolver, Unresolved},
};
pub(in crate::node) use commonjs::check_commonjs;
pub(super) use commonjs::create_require;
pub(super) use esm::{load_imported, main_is_unsettled};
use exports::Exports;
pub(super) use import::import;

#[derive(Default)]
pub(super) struct Modules {
    pub builtins: FxHashMap<String, JsValue>,
    /// The `module` object of each CommonJS file.
    commonjs: FxHashMap<PathBuf, JsObject>,
    /// Everything that has been imported, by its path or URL.
    imported: FxHashMap<PathBuf, Module>,
    static_imports: usize,
    /// The modules that `import()` has asked for.
    dynamic: FxHashMap<PathBuf, import::Loading>,
    /// The evaluation of an entry point that is an ES module.
    main: Option<JsPromise>,
    /// The CommonJS files that are being run, outermost first.
    running: Vec<PathBuf>,
    /// How many evaluations of ES modules are on the stack.
    evaluating: usize,
    /// Whether the modules being linked are for a `require`.
    is_linking_for_require: bool,
    /// What `require` gave for each ES module.
    required: FxHashMap<PathBuf, JsValue>,
}

/// What every run finds the same about the program's files.
pub(in crate::node) struct Loader {
    resolver: Resolver,
    exports: Mutex<FxHashMap<PathBuf, Arc<Exports>>>,
    has_module_syntax: Mutex<FxHashMap<PathBuf, bool>>,
}

impl Loader {
    pub fn new(resolver: Resolver) -> Loader {
        Loader { resolver, exports: Mutex::default(), has_module_syntax: Mutex::default() }
    }
}

/// Works something out from a file's source once, and not in every run.
fn remembered<T: Clone>(
    known: &Mutex<FxHashMap<PathBuf, T>>,
    path: &Path,
    js: &mut Context,
    work_out: impl FnOnce(&str) -> T,
) -> JsResult<T> {
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    if !known.contains_key(path) {
        known.insert(path.to_owned(), work_out(&read(path, js)?));
    }
    Ok(known[path].clone())
}

fn exports_in(path: &Path, js: &mut Context) -> JsResult<Arc<Exports>> {
    let loader = node(js).loader.clone();
    remembered(&loader.exports, path, js, |source| Arc::new(Exports::of(&commonjs::wrap(source))))
}

fn has_module_syntax(path: &Path, js: &mut Context) -> JsResult<bool> {
    let loader = node(js).loader.clone();
    remembered(&loader.has_module_syntax, path, js, |source| {
        check_commonjs(source).is_err() && js::check_module(source).is_ok()
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    Builtin,
    CommonJs,
    Json,
    Module,
    /// A module in a `data:` URL.
    Data,
}

/// What a specifier means. The key is a path, a `node:` name or a `data:` URL.
struct Found {
    key: PathBuf,
    format: Format,
}

fn find(specifier: &str, referrer: &Path, is_import: bool, js: &mut Context) -> JsResult<Found> {
    if let Some(name) = builtins::builtin_name(specifier, js) {
        return Ok(Found { key: format!("node:{name}").into(), format: Format::Builtin });
    }
    js::rule(js, Rule::ModuleLoading);
    if is_import && specifier.starts_with("data:") {
        return Ok(Found { key: specifier.into(), format: Format::Data });
    }
    let (key, declared) = match node(js).loader.resolver.resolve(specifier, referrer, is_import) {
        Ok(found) => found,
        Err(Unresolved::Missing) => {
            let code = if is_import { "ERR_MODULE_NOT_FOUND" } else { "MODULE_NOT_FOUND" };
            let error = errors::unworded(JsNativeError::error(), code, js);
            js::hide_keys(&error, "the error for a missing module");
            for name in ["requireStack", "url"] {
                error.insert_property(string(name), js::refusal(format!("a missing module's `{name}`"), js));
            }
            return Err(errors::thrown(error));
        }
        Err(Unresolved::Unknown(why)) => {
            return Err(js::refuse(js, format!("resolving `{specifier}`: {why}")));
        }
    };
    let format = match declared {
        Declared::Module => Format::Module,
        Declared::Json => Format::Json,
        Declared::Nothing if node(js).version.detects_modules && has_module_syntax(&key, js)? => {
            Format::Module
        }
        Declared::CommonJs | Declared::Nothing => Format::CommonJs,
    };
    Ok(Found { key, format })
}

/// Runs `then` after so many of the loader's microtasks. In a release whose counts are not known,
/// that can be followed only if no other microtask races them.
fn after_loader_steps(steps: u8, rule: Rule, js: &mut Context, then: drain::Tick) -> JsResult<()> {
    if node(js).version.has_known_import_steps {
        drain::after_microtasks(steps, rule, js, then)
    } else {
        drain::after_unknown_microtasks(1, rule, "this release's module loader", js, then)
    }
}

fn read(path: &Path, js: &mut Context) -> JsResult<String> {
    let source = node(js).disk.files.read_to_string(path);
    source.map_err(|error| js::refuse(js, format!("the module {} ({error})", path.display())))
}

/// Node's message and the moment that it comes are not known, so this is never the program's error.
fn unparsed(path: &Path, checked: Result<(), SyntaxError>, js: &mut Context) -> JsError {
    match checked {
        Err(SyntaxError { message, line, .. }) => {
            js::refuse_at(js, format!("a module whose syntax Boa rejects: {message}"), path, line)
        }
        Ok(()) => js::refuse(js, format!("the syntax of {}", path.file_name().unwrap_or_default().display())),
    }
}

pub(super) fn run_main(program: &Program, js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::EntryPoint);
    let path = node(js).disk.entry.clone();
    match program.kind {
        SourceKind::Module => esm::run_main(&program.source, &path, js),
        _ => commonjs::run(&program.source, &path, js).map(drop),
    }
}

pub(super) fn fill_import_meta(path: &Path, meta: &JsObject, js: &mut Context) -> JsResult<()> {
    let name = path.to_string_lossy();
    let url = if path.is_absolute() { url_of(path) } else { name.to_string() };
    js::set(meta, "url", string(&url), js)?;
    js::set(meta, "resolve", js::stand_in("`import.meta.resolve`", true, js)?, js)?;
    if node(js).version.has_meta_main {
        js::set(meta, "main", path == node(js).disk.entry, js)?;
    }
    if node(js).version.has_meta_paths && path.is_absolute() {
        js::set(meta, "filename", string(&name), js)?;
        js::set(meta, "dirname", string(&path.parent().unwrap_or(path).to_string_lossy()), js)?;
    }
    Ok(())
}
