//! Finding and running modules.
//!
//! `commonjs` and `esm` call each other, since each kind of module can load the other.

mod commonjs;
mod esm;
mod import;
mod lookup;
mod registry;
mod wrapper;

use std::path::Path;

use boa_engine::{Context, JsObject, JsResult};
use loopcheck_core::{Program, Rule, SourceKind};

use super::{base::node, file_url::url_of};
use crate::js::{self, string};
pub(super) use esm::{load_imported, main_is_unsettled};
pub(super) use import::import;
pub(in crate::node) use wrapper::check_commonjs;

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
