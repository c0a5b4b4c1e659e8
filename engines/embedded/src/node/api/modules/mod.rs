//! Finding and running modules.

mod commonjs;
mod esm;
mod import;

use std::path::{Path, PathBuf};

use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsValue, Module, object::builtins::JsPromise,
};
use loopcheck_core::{Program, Rule, SourceKind};
use oxc_resolver::{FileSystem, ModuleType, ResolveError};
use rustc_hash::FxHashMap;

use super::{
    builtins, errors,
    file_url::{file_url_to_path, url_of},
    node,
};
use crate::js::{self, string};
pub(in crate::node) use commonjs::check_commonjs;
pub(super) use commonjs::create_require;
pub(super) use esm::{load_imported, main_is_unsettled};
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
    /// Whether named exports of CommonJS were looked for, which is done more simply than in Node.
    guessed_exports: bool,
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
    let resolution = match node(js).disk.resolve(specifier, referrer, is_import) {
        Ok(resolution) => resolution,
        Err(ResolveError::NotFound(_)) => {
            let code = if is_import { "ERR_MODULE_NOT_FOUND" } else { "MODULE_NOT_FOUND" };
            let error = errors::unworded(JsNativeError::error(), code, js);
            js::hide_keys(&error, "the error for a missing module");
            for name in ["requireStack", "url"] {
                error.insert_property(string(name), js::refusal(format!("a missing module's `{name}`"), js));
            }
            return Err(errors::thrown(error));
        }
        Err(error) => return Err(js::refuse(js, format!("resolving `{specifier}` ({error})"))),
    };
    if resolution.query().is_some() || resolution.fragment().is_some() {
        return Err(js::refuse(js, format!("the query or fragment in `{specifier}`")));
    }
    let declared = resolution.module_type();
    let key = resolution.into_path_buf();
    let format = match declared {
        Some(ModuleType::Module) => Format::Module,
        Some(ModuleType::CommonJs) => Format::CommonJs,
        Some(ModuleType::Json) => Format::Json,
        Some(_) => return Err(js::refuse(js, format!("the native or WebAssembly module `{specifier}`"))),
        None if node(js).modules.commonjs.contains_key(&key) => Format::CommonJs,
        None => {
            let source = read(&key, js)?;
            let has_module_syntax =
                (source.contains("import") || source.contains("export")) && check_commonjs(&source).is_err();
            if has_module_syntax && node(js).version.requires_es_modules {
                Format::Module
            } else {
                Format::CommonJs
            }
        }
    };
    Ok(Found { key, format })
}

fn read(path: &Path, js: &mut Context) -> JsResult<String> {
    let source = node(js).disk.files.read_to_string(path);
    source.map_err(|error| js::refuse(js, format!("the module {} ({error})", path.display())))
}

/// A file that Boa cannot parse may be one that Node can, so this is never the program's error.
fn unparsed(path: &Path, js: &mut Context) -> JsError {
    js::refuse(js, format!("the syntax of {}", path.file_name().unwrap_or_default().display()))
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
