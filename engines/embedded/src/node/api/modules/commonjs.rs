//! `require`.

use std::path::Path;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use loopcheck_core::SyntaxError;

use super::{Format, Found, builtins, errors, esm, file_url_to_path, find, node, read, unparsed};
use crate::js::{self, string};

/// On the source's first line, so that line numbers hold.
const WRAPPER: &str = "(function (exports, require, module, __filename, __dirname) {";

pub(super) fn wrap(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}');
    let (comment, source) = source.strip_prefix("#!").map_or(("", source), |rest| ("//", rest));
    format!("{WRAPPER}{comment}{source}\n}})")
}

pub(in crate::node) fn check_commonjs(source: &str) -> Result<(), SyntaxError> {
    // Boa misses a name declared twice in a function's body, so the source is tried bare first.
    match js::check_script(source) {
        Err(error) if !error.message.contains("declared") => {}
        checked => return checked,
    }
    js::check_script(&wrap(source)).map_err(|error| {
        let last_line = source.trim_end().lines().count().max(1) as u32;
        match error.line {
            1 => SyntaxError { column: error.column.saturating_sub(WRAPPER.len() as u32).max(1), ..error },
            // The parser has run into the wrapper's end.
            line if line > last_line => {
                SyntaxError { message: "unexpected end of input".to_owned(), line: last_line, column: 1 }
            }
            _ => error,
        }
    })
}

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
    node(js).modules.running.push(path.to_owned());
    let result = js::call(&body, &exports, &args, js);
    node(js).modules.running.pop();
    result.inspect_err(|_| drop(node(js).modules.commonjs.remove(path)))?;
    module.get(string("exports"), js)
}

fn register(path: &Path, exports: JsValue, js: &mut Context) -> JsResult<JsObject> {
    let module = js::new_object(js);
    js::set(&module, "exports", exports, js)?;
    js::guard(&module, "Module.prototype", js);
    node(js).modules.commonjs.insert(path.to_owned(), module.clone());
    Ok(module)
}

fn require_function(referrer: &Path, js: &mut Context) -> JsResult<JsValue> {
    let require = js::closure(js, referrer.to_owned(), |_, args, referrer, js| {
        let specifier = args.get_or_undefined(0).as_string().ok_or_else(|| errors::wrong_type(js))?;
        let found = find(&specifier.to_std_string_lossy(), referrer, false, js)?;
        exports_of(&found, js)
    });
    let state = node(js);
    let main = state.modules.commonjs.get(&state.disk.entry).cloned();
    js::set(&require, "main", main.map(JsValue::from).unwrap_or_default(), js)?;
    js::guard(&require, "require", js);
    Ok(require.into())
}

pub(in crate::node) fn create_require(
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let mut name = args.get_or_undefined(0).to_string(js)?;
    if !name.to_std_string_lossy().starts_with('/') {
        name = file_url_to_path(this, args, js)?.to_string(js)?;
    }
    require_function(Path::new(&name.to_std_string_lossy()), js)
}

/// What `require` gives.
pub(super) fn exports_of(found: &Found, js: &mut Context) -> JsResult<JsValue> {
    let Found { key, format } = found;
    if let Some(module) = node(js).modules.commonjs.get(key).cloned() {
        return module.get(string("exports"), js);
    }
    match format {
        Format::Builtin => builtins::builtin(&key.to_string_lossy()["node:".len()..], js),
        Format::CommonJs => run(&read(key, js)?, key, js),
        Format::Json => {
            let (json, text) = (js.intrinsics().objects().json().into(), read(key, js)?);
            let value = js::call(
                &js::get(&json, "parse", js)?,
                &json,
                &[string(text.trim_start_matches('\u{feff}')).into()],
                js,
            )?;
            register(key, value.clone(), js).map(|_| value)
        }
        Format::Module | Format::Data if node(js).version.requires_es_modules => esm::require(found, js),
        Format::Module | Format::Data if node(js).version.has_es_modules => {
            Err(errors::misuse(JsNativeError::error(), "ERR_REQUIRE_ESM", js))
        }
        Format::Module | Format::Data => Err(js::refuse(js, "ES modules on Node 10")),
    }
}
