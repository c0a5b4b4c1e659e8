//! The modules of the page's files, and which files each one imports.
//!
//! A file is read whenever it is asked for. When it arrives is the business of `module_fetches`.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsResult, Module, module::ModuleRequest};
use rustc_hash::FxHashMap;

use crate::{
    browser::{
        bindings::{idl::type_error, page, store::own},
        page::resolve,
    },
    js::{caught, load_module, parse_module, refuse},
};

#[derive(Default)]
struct ModuleMap {
    modules: FxHashMap<PathBuf, Module>,
    /// The files that each module imports, in its order.
    imports: FxHashMap<PathBuf, Vec<PathBuf>>,
}

/// "Resolve a module specifier"
pub(super) fn locate(specifier: &str, referrer: &Path, js: &mut Context) -> JsResult<PathBuf> {
    let is_plain = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start))
        && !specifier.contains(['?', '#']);
    let file = resolve(specifier, referrer).filter(|_| is_plain);
    file.ok_or_else(|| refuse(js, format!("importing `{specifier}`, which is not a file beside the page")))
}

pub(super) fn exists(file: &Path, js: &mut Context) -> bool {
    own::<ModuleMap>(js).modules.contains_key(file) || page(js).read(file).is_some()
}

/// The module in `file`. It throws if there is no such file, or if it does not parse.
pub(super) fn get(file: &Path, js: &mut Context) -> JsResult<Module> {
    if let Some(module) = own::<ModuleMap>(js).modules.get(file) {
        return Ok(module.clone());
    }
    let source = page(js).read(file).ok_or_else(type_error)?;
    if !file.extension().is_some_and(|extension| extension == "js" || extension == "mjs") {
        return Err(refuse(
            js,
            format!("`{}` as a module: its name must end in `.js` or `.mjs`", file.display()),
        ));
    }
    let module = parse_module(&source, file, js)?;
    own::<ModuleMap>(js).modules.insert(file.to_owned(), module.clone());
    Ok(module)
}

/// `HostLoadImportedModule`, for a static import.
pub(super) fn load(referrer: &Path, request: &ModuleRequest, js: &mut Context) -> JsResult<Module> {
    if !request.attributes().is_empty() {
        return Err(refuse(js, "import attributes"));
    }
    let file = locate(&request.specifier().to_std_string_lossy(), referrer, js)?;
    let imports = own::<ModuleMap>(js).imports.entry(referrer.to_owned()).or_default();
    if !imports.contains(&file) {
        imports.push(file.clone());
    }
    get(&file, js)
}

/// The files that `file` imports. One that is missing or does not parse has none.
pub(super) fn imports_of(file: &Path, js: &mut Context) -> JsResult<Vec<PathBuf>> {
    let loaded = get(file, js).and_then(|module| load_module(&module, js));
    let _ = caught(loaded, js)?;
    Ok(own::<ModuleMap>(js).imports.get(file).cloned().unwrap_or_default())
}

/// The same for a module that has just been parsed from the page, whose `path` other scripts share.
pub(super) fn imports_of_inline(module: &Module, path: &Path, js: &mut Context) -> JsResult<Vec<PathBuf>> {
    let _ = caught(load_module(module, js), js)?;
    Ok(own::<ModuleMap>(js).imports.remove(path).unwrap_or_default())
}

/// `roots`, and every file that they import, however indirectly.
pub(super) fn graph(roots: &[PathBuf], js: &mut Context) -> JsResult<Vec<PathBuf>> {
    let mut files = roots.to_vec();
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        for import in imports_of(&file, js)? {
            if !files.contains(&import) {
                files.push(import);
            }
        }
        next += 1;
    }
    Ok(files)
}
