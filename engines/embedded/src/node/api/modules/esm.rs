//! ES modules, and other modules as they look from one.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use boa_engine::{
    Context, JsObject, JsResult, JsString, JsValue, Module,
    builtins::promise::PromiseState,
    module::{ModuleRequest, SyntheticModuleInitializer},
    object::builtins::JsPromise,
};
use loopcheck_core::Rule;
use percent_encoding::percent_decode_str;

use super::{
    commonjs,
    lookup::{Format, Found, exports_in, find, read, unparsed},
    registry::{after_loader_steps, registry},
};
use crate::{
    js::{self, Imported, string},
    node::api::{
        base::{UNDEFINED, node},
        builtins, drain, exit,
    },
};

/// The export that stands for all of `module.exports`.
const MODULE_EXPORTS: &str = "module.exports";

/// Added to a module's path, it names the module that `require` puts in front of that one.
const FACADE_NAME: &str = "(facade)";

pub(in crate::node::api) fn load_imported(
    referrer: &Path,
    request: &ModuleRequest,
    js: &mut Context,
) -> JsResult<Module> {
    registry(js).static_imports += 1;
    if let Some(original) = referrer.parent().filter(|_| referrer.ends_with(FACADE_NAME)) {
        return Ok(registry(js).imported[original].clone());
    }
    let specifier = request.specifier().to_std_string_lossy();
    let found = find(&specifier, referrer, true, js)?;
    let fits = match request.attributes() {
        [] => found.format != Format::Json,
        [_] => {
            found.format == Format::Json && request.get_attribute("type").is_some_and(|kind| *kind == "json")
        }
        _ => false,
    };
    if !fits {
        return Err(js::refuse(js, "an import whose attributes do not fit its file"));
    }
    let imported = js::imported_by(referrer, &specifier, js);
    check_names(&found, &imported, js)?;
    module_of(&found, js)
}

/// Refuses an import that depends on names which Node may or may not give.
pub(super) fn check_names(found: &Found, imported: &Imported, js: &mut Context) -> JsResult<()> {
    let mut names = imported.names.iter().filter(|name| *name != "default");
    let name = found.key.file_name().unwrap_or_default().display();
    match found.format {
        Format::CommonJs => {
            let exports = exports_in(&found.key, js)?;
            if let Some(unknown) = names.find(|name| !exports.names.contains(name)) {
                return Err(js::refuse(
                    js,
                    format!("importing `{unknown}` from {name}, where Node may not find that export"),
                ));
            }
            if imported.is_whole && !exports.is_complete {
                return Err(js::refuse(
                    js,
                    format!("importing all of {name}, where Node may find other exports"),
                ));
            }
        }
        Format::Builtin if names.next().is_some() && builtin_names(found, js).is_empty() => {
            return Err(js::refuse(js, format!("a named import from `{}`", found.key.display())));
        }
        _ => {}
    }
    Ok(())
}

fn builtin_names(found: &Found, js: &mut Context) -> Vec<&'static str> {
    js::member_names(js::host(js), builtins::owner_of(&found.key.to_string_lossy()["node:".len()..]))
}

pub(super) fn module_of(found: &Found, js: &mut Context) -> JsResult<Module> {
    let Found { key, format } = found;
    let modules = registry(js);
    let may_be_evaluating =
        modules.evaluating > 0 && *format == Format::Module && modules.imported.contains_key(key);
    if modules.is_linking_for_require && (may_be_evaluating || modules.running.contains(key)) {
        return Err(js::refuse(js, "`require` of an ES module that may be part of a cycle"));
    }
    if let Some(module) = registry(js).imported.get(key) {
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
            let mut names: Vec<_> = exports_in(key, js)?.names.iter().map(|name| string(name)).collect();
            if node(js).version.exports_module_exports && !names.contains(&string(MODULE_EXPORTS)) {
                names.push(string(MODULE_EXPORTS));
            }
            wrap_exports(found, names, js)
        }
        Format::Builtin => {
            wrap_exports(found, builtin_names(found, js).into_iter().map(string).collect(), js)
        }
    };
    registry(js).imported.insert(key.clone(), module.clone());
    Ok(module)
}

fn parse(source: &str, key: &Path, js: &mut Context) -> JsResult<Module> {
    js::rule(js, Rule::ModuleEvaluation);
    let source = source.trim_start_matches('\u{feff}');
    let module =
        js::parse_module(source, key, js).map_err(|_| unparsed(key, js::check_module(source), js))?;
    registry(js).imported.insert(key.to_owned(), module.clone());
    Ok(module)
}

fn decode_data_url(url: &str) -> Option<String> {
    let (kind, body) = url.strip_prefix("data:")?.split_once(',')?;
    let body: Vec<u8> = percent_decode_str(body).collect();
    let is_script = kind.starts_with("text/javascript") || kind.starts_with("application/javascript");
    let bytes = if kind.ends_with(";base64") { BASE64_STANDARD.decode(body).ok()? } else { body };
    String::from_utf8(bytes).ok().filter(|_| is_script)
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
                    _ if *name == MODULE_EXPORTS => exports.clone(),
                    _ => own_export(&exports, name, js)?,
                };
                module.set_export(name, value)?;
            }
            module.set_export(&string("default"), exports)
        },
        (found.key.clone(), names),
    );
    Module::synthetic(&all, evaluate, None, None, js)
}

/// Node takes only an own property, and ignores what its getter throws.
fn own_export(exports: &JsValue, name: &JsString, js: &mut Context) -> JsResult<JsValue> {
    let Some(exports) = exports.as_object() else { return UNDEFINED };
    if !exports.has_own_property(name.clone(), js)? {
        return UNDEFINED;
    }
    let value = exports.get(name.clone(), js);
    Ok(js::caught(value, js)?.unwrap_or_default())
}

pub(super) fn evaluate(module: &Module, js: &mut Context) -> JsResult<JsPromise> {
    registry(js).evaluating += 1;
    let evaluation = js::evaluate_module(module, js);
    registry(js).evaluating -= 1;
    evaluation
}

/// `require` of an ES module.
pub(super) fn require(found: &Found, js: &mut Context) -> JsResult<JsValue> {
    if let Some(exports) = registry(js).required.get(&found.key) {
        return Ok(exports.clone());
    }
    registry(js).is_linking_for_require = true;
    let linked = module_of(found, js).and_then(|module| js::link_module(&module, js).map(|()| module));
    registry(js).is_linking_for_require = false;
    let namespace = evaluate_at_once(&linked?, js)?;
    let has = |name, js: &mut Context| namespace.has_property(string(name), js);
    let exports = if has(MODULE_EXPORTS, js)? {
        namespace.get(string(MODULE_EXPORTS), js)?
    } else if has("default", js)? && !has("__esModule", js)? {
        let facade = js::parse_module(include_str!("facade.mjs"), &found.key.join(FACADE_NAME), js)?;
        js::link_module(&facade, js)?;
        evaluate_at_once(&facade, js)?.into()
    } else {
        namespace.into()
    };
    registry(js).required.insert(found.key.clone(), exports.clone());
    Ok(exports)
}

/// Gives the module's namespace.
fn evaluate_at_once(module: &Module, js: &mut Context) -> JsResult<JsObject> {
    match evaluate(module, js)?.state() {
        PromiseState::Fulfilled(_) => Ok(module.namespace(js)),
        _ => Err(js::refuse(js, "`require` of an ES module that awaits or throws")),
    }
}

pub(super) fn run_main(source: &str, path: &Path, js: &mut Context) -> JsResult<()> {
    let module = parse(source, path, js)?;
    js::link_module(&module, js)?;
    let evaluation = evaluate(&module, js)?;
    let on_rejected = js::function(js, "", |_, args, js| {
        let (error, steps) = (args[0].clone(), node(js).version.import_steps.to_uncaught);
        let report = |js: &mut Context| exit::uncaught(error, "unhandledRejection", js);
        after_loader_steps(steps - 1, Rule::EntryPoint, js, Box::new(report)).and(UNDEFINED)
    });
    if !matches!(evaluation.state(), PromiseState::Fulfilled(_)) {
        evaluation.then(None, Some(on_rejected), js)?;
    }
    registry(js).main = Some(evaluation);
    // The module ran inside a microtask, so the rest of the queue comes before any tick.
    drain::run_microtasks(js)
}

pub(in crate::node::api) fn main_is_unsettled(js: &mut Context) -> bool {
    registry(js).main.as_ref().is_some_and(|evaluation| evaluation.state() == PromiseState::Pending)
}
