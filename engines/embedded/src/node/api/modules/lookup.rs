//! Finding the module that a specifier means, and reading it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use boa_engine::{Context, JsError, JsNativeError, JsResult};
use loopcheck_core::{Rule, SyntaxError};
use oxc_resolver::FileSystem;
use rustc_hash::FxHashMap;

use super::wrapper::{check_commonjs, wrap};
use crate::{
    js::{self, string},
    node::{
        api::{base::node, builtins, errors, fs},
        exports::Exports,
        resolution::{Declared, Unresolved},
    },
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Format {
    Builtin,
    CommonJs,
    Json,
    Module,
    /// A module in a `data:` URL.
    Data,
}

/// What a specifier means. The key is a path, a `node:` name or a `data:` URL.
pub(super) struct Found {
    pub key: PathBuf,
    pub format: Format,
}

pub(super) fn find(specifier: &str, referrer: &Path, is_import: bool, js: &mut Context) -> JsResult<Found> {
    if let Some(name) = builtins::builtin_name(specifier, js) {
        return Ok(Found { key: format!("node:{name}").into(), format: Format::Builtin });
    }
    js::rule(js, Rule::ModuleLoading);
    if is_import && specifier.starts_with("data:") {
        return Ok(Found { key: specifier.into(), format: Format::Data });
    }
    let resolved = node(js).loader.resolver.resolve(specifier, referrer, is_import);
    if may_be_outdated(resolved.as_ref().ok().map(|(path, _)| path.as_path()), js) {
        return Err(js::refuse(
            js,
            format!("loading `{specifier}`, which the program may have written itself"),
        ));
    }
    let (key, declared) = match resolved {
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

/// Whether the program's own writes could change what a specifier leads to. The resolver sees only
/// the files that the program started with.
fn may_be_outdated(found: Option<&Path>, js: &mut Context) -> bool {
    fs::changed_paths(js).any(|changed| match found {
        Some(found) => {
            changed.with_extension("") == found.with_extension("") || changed.ends_with("package.json")
        }
        None => true,
    })
}

pub(super) fn read(path: &Path, js: &mut Context) -> JsResult<String> {
    let source = node(js).disk.files.read_to_string(path);
    source.map_err(|error| js::refuse(js, format!("the module {} ({error})", path.display())))
}

/// Node's message and the moment that it comes are not known, so this is never the program's error.
pub(super) fn unparsed(path: &Path, checked: Result<(), SyntaxError>, js: &mut Context) -> JsError {
    match checked {
        Err(SyntaxError { message, line, .. }) => {
            js::refuse_at(js, format!("a module whose syntax Boa rejects: {message}"), path, line)
        }
        Ok(()) => js::refuse(js, format!("the syntax of {}", path.file_name().unwrap_or_default().display())),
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

pub(super) fn exports_in(path: &Path, js: &mut Context) -> JsResult<Arc<Exports>> {
    let loader = node(js).loader.clone();
    remembered(&loader.exports, path, js, |source| Arc::new(Exports::of(&wrap(source))))
}

fn has_module_syntax(path: &Path, js: &mut Context) -> JsResult<bool> {
    let loader = node(js).loader.clone();
    remembered(&loader.has_module_syntax, path, js, |source| {
        check_commonjs(source).is_err() && js::check_module(source).is_ok()
    })
}
