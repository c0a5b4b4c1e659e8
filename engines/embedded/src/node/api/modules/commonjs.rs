//! `require`.

use std::path::Path;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::{
    esm,
    lookup::{Format, Found, find, read, unparsed},
    registry::registry,
    wrapper::{check_commonjs, wrap},
};
use crate::{
    js::{self, invoke, string},
    node::api::{base::node, builtins, errors, file_url::file_url_to_path, library::once},
};

/// Runs a file, and gives its exports.
pub(super) fn run(source: &str, path: &Path, js: &mut Context) -> JsResult<JsValue> {
    let body =
        js::run_script(&wrap(source), path, js).map_err(|_| unparsed(path, check_commonjs(source), js))?;
    let exports = JsValue::from(js::new_object(js));
    let module = register(path, exports.clone(), js)?;
    let (name, folder) = (path.to_string_lossy(), path.parent().unwrap_or(path).to_string_lossy());
    let args = [
        exports.clone(),
        require_function(path, js)?,
        module.clone().into(),
        string(&name).into(),
        string(&folder).into(),
    ];
    registry(js).running.push(path.to_owned());
    let result = js::call(&body, &exports, &args, js);
    registry(js).running.pop();
    if let Err(error) = result {
        // A file that throws is run again by the next `require`.
        registry(js).commonjs.remove(path);
        return Err(error);
    }
    module.get(string("exports"), js)
}

fn register(path: &Path, exports: JsValue, js: &mut Context) -> JsResult<JsObject> {
    let module = js::new_object(js);
    js::set(&module, "exports", exports, js)?;
    js::guard(&module, "Module.prototype", js);
    registry(js).commonjs.insert(path.to_owned(), module.clone());
    Ok(module)
}

fn require_function(referrer: &Path, js: &mut Context) -> JsResult<JsValue> {
    let require = js::closure(js, referrer.to_owned(), |_, args, referrer, js| {
        let specifier = args.get_or_undefined(0).as_string().ok_or_else(|| errors::wrong_type(js))?;
        let found = find(&specifier.to_std_string_lossy(), referrer, false, js)?;
        exports_of(&found, js)
    });
    let entry = node(js).disk.entry.clone();
    let main = registry(js).commonjs.get(&entry).cloned();
    js::set(&require, "main", main.map(JsValue::from).unwrap_or_default(), js)?;
    js::hide_length(&require, js);
    js::guard(&require, "require", js);
    Ok(require.into())
}

/// `node:module`
fn loader_builtin(js: &mut Context) -> JsResult<JsValue> {
    let module = js::new_object(js);
    js::add_methods(&module, Some("module"), &[("createRequire", create_require)], js);
    js::namespace(module, "module", &[], js).map(Into::into)
}

fn create_require(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let mut name = args.get_or_undefined(0).to_string(js)?;
    if !name.to_std_string_lossy().starts_with('/') {
        name = file_url_to_path(this, args, js)?.to_string(js)?;
    }
    require_function(Path::new(&name.to_std_string_lossy()), js)
}

/// What `require` gives.
pub(super) fn exports_of(found: &Found, js: &mut Context) -> JsResult<JsValue> {
    let Found { key, format } = found;
    if let Some(module) = registry(js).commonjs.get(key).cloned() {
        return module.get(string("exports"), js);
    }
    match format {
        Format::Builtin if key == Path::new("node:module") => once("module", js, loader_builtin),
        Format::Builtin => builtins::builtin(&key.to_string_lossy()["node:".len()..], js),
        Format::CommonJs => run(&read(key, js)?, key, js),
        Format::Json => {
            let (json, text) = (js.intrinsics().objects().json().into(), read(key, js)?);
            let value = invoke(&json, "parse", &[string(text.trim_start_matches('\u{feff}')).into()], js)?;
            register(key, value.clone(), js).map(|_| value)
        }
        Format::Module | Format::Data if node(js).version.requires_es_modules => esm::require(found, js),
        Format::Module | Format::Data if node(js).version.has_es_modules => {
            Err(errors::misuse(JsNativeError::error(), "ERR_REQUIRE_ESM", js))
        }
        Format::Module | Format::Data => Err(js::refuse(js, "ES modules on Node 10")),
    }
}
