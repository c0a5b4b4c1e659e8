//! ES modules, and other modules as they look from one.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{
    Context, JsError, JsResult, JsString, JsValue, Module,
    builtins::promise::PromiseState,
    module::{ModuleRequest, SyntheticModuleInitializer},
};
use loopcheck_core::Rule;
use percent_encoding::percent_decode_str;

use super::{Format, Found, builtins, commonjs, find, node, read, unparsed};
use crate::{
    js::{self, string},
    node::api::{UNDEFINED, drain, exit},
};

pub(in crate::node) fn load_imported(
    referrer: &Path,
    request: &ModuleRequest,
    js: &mut Context,
) -> JsResult<Module> {
    node(js).modules.static_imports += 1;
    let found = find(&request.specifier().to_std_string_lossy(), referrer, true, js)?;
    if request.get_attribute("type").is_some() != (found.format == Format::Json) {
        return Err(js::refuse(js, "an import whose attributes do not fit its file"));
    }
    module_of(&found, js)
}

pub(super) fn module_of(found: &Found, js: &mut Context) -> JsResult<Module> {
    let Found { key, format } = found;
    if let Some(module) = node(js).modules.imported.get(key) {
        return Ok(module.clone());
    }
    let name = key.to_string_lossy();
    let module = match format {
        Format::Module => return parse(&read(key, js)?, key, js),
        Format::Data => {
            return parse(
                &decode_data_url(&name).ok_or_else(|| js::refuse(js, "this kind of `data:` URL"))?,
                key,
                js,
            );
        }
        Format::Json => wrap_exports(found, Vec::new(), js),
        Format::CommonJs => {
            node(js).modules.guessed_exports = true;
            wrap_exports(found, export_names(&read(key, js)?), js)
        }
        Format::Builtin => {
            let names = js::member_names(js::host(js), builtins::owner_of(&name["node:".len()..]));
            node(js).modules.guessed_exports |= names.is_empty();
            wrap_exports(found, names.into_iter().map(string).collect(), js)
        }
    };
    node(js).modules.imported.insert(key.clone(), module.clone());
    Ok(module)
}

fn parse(source: &str, key: &Path, js: &mut Context) -> JsResult<Module> {
    js::rule(js, Rule::ModuleEvaluation);
    let module =
        js::parse_module(source.trim_start_matches('\u{feff}'), key, js).map_err(|_| unparsed(key, js))?;
    node(js).modules.imported.insert(key.to_owned(), module.clone());
    Ok(module)
}

fn decode_data_url(url: &str) -> Option<String> {
    let (kind, body) = url.strip_prefix("data:")?.split_once(',')?;
    let body: Vec<u8> = percent_decode_str(body).collect();
    let is_script = kind.starts_with("text/javascript") || kind.starts_with("application/javascript");
    let bytes = if kind.ends_with(";base64") { BASE64_STANDARD.decode(body).ok()? } else { body };
    String::from_utf8(bytes).ok().filter(|_| is_script)
}

/// The names that a CommonJS source plainly exports.
fn export_names(source: &str) -> Vec<JsString> {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    let first_name = |text: &str| {
        text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\'' | '"'))
            .split(|c| !is_name(c))
            .next()
            .map(string)
    };
    let mut names = Vec::new();
    for rest in source.split("exports").skip(1).map(str::trim_start) {
        if let Some(name) = rest.strip_prefix(['.', '[', ',']) {
            names.extend(first_name(name));
        } else if let Some(literal) =
            rest.strip_prefix('=').and_then(|value| value.trim_start().strip_prefix('{'))
        {
            names.extend(literal.split('}').next().unwrap_or_default().split(',').filter_map(first_name));
        }
    }
    names.retain(|name| !name.is_empty() && *name != "default");
    names
}

/// A module whose default export is what `require` gives, and whose others are members of that.
fn wrap_exports(found: &Found, names: Vec<JsString>, js: &mut Context) -> Module {
    let (format, all) = (found.format, [&names[..], &[string("default")]].concat());
    let evaluate = SyntheticModuleInitializer::from_copy_closure_with_captures(
        move |module, (key, names), js| {
            let exports = commonjs::exports_of(&Found { key: key.clone(), format }, js)?;
            for name in names {
                let value = match format {
                    Format::Builtin => js::member_or_stand_in(
                        &exports,
                        &key.to_string_lossy(),
                        &name.to_std_string_lossy(),
                        js,
                    )?,
                    _ => exports.as_object().map_or(UNDEFINED, |exports| exports.get(name.clone(), js))?,
                };
                module.set_export(name, value)?;
            }
            module.set_export(&string("default"), exports)
        },
        (found.key.clone(), names),
    );
    Module::synthetic(&all, evaluate, None, None, js)
}

pub(super) fn link(module: &Module, js: &mut Context) -> JsResult<()> {
    let linked = js::link_module(module, js);
    let Err(error) = js::caught(linked, js)? else { return Ok(()) };
    if node(js).modules.guessed_exports && js::get(&error, "name", js)? == string("SyntaxError").into() {
        let problem = js::get(&error, "message", js)?.to_string(js)?.to_std_string_lossy();
        return Err(js::refuse(
            js,
            format!("a named import from CommonJS or from an unmodelled built-in module ({problem})"),
        ));
    }
    Err(JsError::from_opaque(error))
}

/// `require` of an ES module.
pub(super) fn require(found: &Found, js: &mut Context) -> JsResult<JsValue> {
    let module = module_of(found, js)?;
    link(&module, js)?;
    match module.evaluate(js)?.state() {
        PromiseState::Fulfilled(_) => Ok(module.namespace(js).into()),
        _ => Err(js::refuse(js, "`require` of an ES module that awaits or throws")),
    }
}

pub(super) fn run_main(source: &str, path: &Path, js: &mut Context) -> JsResult<()> {
    let module = parse(source, path, js)?;
    link(&module, js)?;
    let evaluation = module.evaluate(js)?;
    let on_rejected = js::function(js, "", |_, args, js| {
        let (error, steps) = (args[0].clone(), node(js).version.import_steps.to_uncaught);
        let report = |js: &mut Context| exit::uncaught(error, "unhandledRejection", js);
        drain::after_microtasks(steps - 1, Rule::EntryPoint, js, Box::new(report)).and(UNDEFINED)
    });
    if !matches!(evaluation.state(), PromiseState::Fulfilled(_)) {
        evaluation.then(None, Some(on_rejected), js)?;
    }
    node(js).modules.main = Some(evaluation);
    // The module ran inside a microtask, so the rest of the queue comes before any tick.
    drain::run_microtasks(js)
}

pub(in crate::node) fn main_is_unsettled(js: &mut Context) -> bool {
    node(js).modules.main.as_ref().is_some_and(|evaluation| evaluation.state() == PromiseState::Pending)
}
