//! Module scripts and `import()`.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, Module, module::ModuleRequest};
use loopcheck_core::Rule;
use rustc_hash::FxHashMap;

use crate::{
    browser::{
        bindings::{
            idl::{DONE, text, text_argument, type_error},
            page,
            promises::{Settler, promising},
            store::own,
            tasks,
        },
        events::callbacks::{report, with_script},
        page::resolve,
    },
    js::{
        caught, closure, function, link_module, parse_module, queue_microtask, refuse, rule, set, stand_in,
        unknowable,
    },
};

#[derive(Default)]
struct Modules {
    map: FxHashMap<PathBuf, Module>,
    /// Whether the graph being loaded lacks a file.
    lacks_file: bool,
    /// The calls of `import()` whose modules are being evaluated.
    imports: Vec<(Settler, Module)>,
}

/// "Resolve a module specifier"
fn locate(specifier: &str, referrer: &Path, js: &mut Context) -> JsResult<PathBuf> {
    let is_plain = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start))
        && !specifier.contains(['?', '#']);
    let file = resolve(specifier, referrer).filter(|_| is_plain);
    file.ok_or_else(|| refuse(js, format!("importing `{specifier}`, which is not a file beside the page")))
}

/// "Fetch a single module script"
pub(super) fn fetch(file: &Path, js: &mut Context) -> JsResult<Module> {
    if let Some(module) = own::<Modules>(js).map.get(file) {
        return Ok(module.clone());
    }
    let Some(source) = page(js).read(file) else {
        own::<Modules>(js).lacks_file = true;
        return Err(type_error());
    };
    if !file.extension().is_some_and(|extension| extension == "js" || extension == "mjs") {
        return Err(refuse(
            js,
            format!("`{}` as a module: its name must end in `.js` or `.mjs`", file.display()),
        ));
    }
    let module = parse_module(&source, file, js)?;
    own::<Modules>(js).map.insert(file.to_owned(), module.clone());
    Ok(module)
}

pub(super) fn load(referrer: &Path, request: &ModuleRequest, js: &mut Context) -> JsResult<Module> {
    if !request.attributes().is_empty() {
        return Err(refuse(js, "import attributes"));
    }
    fetch(&locate(&request.specifier().to_std_string_lossy(), referrer, js)?, js)
}

pub(super) fn fill_meta(_: &Path, meta: &JsObject, js: &mut Context) -> JsResult<()> {
    set(meta, "url", text(&unknowable("`import.meta.url`")), js)?;
    set(meta, "resolve", stand_in("`import.meta.resolve`", true, js)?, js)
}

fn link(module: JsResult<Module>, js: &mut Context) -> JsResult<Result<Module, JsValue>> {
    rule(js, Rule::ModuleEvaluation);
    caught(module.and_then(|module| link_module(&module, js).map(|()| module)), js)
}

/// "Run a module script". False if a file of its graph is missing, so that nothing runs.
pub(super) fn run(js: &mut Context, get: impl FnOnce(&mut Context) -> JsResult<Module>) -> JsResult<bool> {
    own::<Modules>(js).lacks_file = false;
    let linked = link(get(js), js)?;
    if own::<Modules>(js).lacks_file {
        return Ok(false);
    }
    with_script(js, |js| {
        let evaluation = match linked {
            Ok(module) => module.evaluate(js)?,
            Err(error) => return report(error, js),
        };
        let on_rejection =
            function(js, "", |_, args, js| report(args.get_or_undefined(0).clone(), js).and(DONE));
        evaluation.then(None, Some(on_rejection), js).map(drop)
    })?;
    Ok(true)
}

/// `import()`. Even a module that is loaded already takes a task.
pub(super) fn import(referrer: &Path, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    promising(js, |settler, js| {
        if !args.get_or_undefined(1).is_undefined() {
            return Err(refuse(js, "`import()` with options"));
        }
        let specifier = text_argument(args, 0, js)?;
        let file = locate(&specifier, referrer, js)?;
        tasks::on_arrival(
            js,
            Rule::ScriptOrder,
            || format!("the import of `{specifier}`"),
            move |js| {
                match link(fetch(&file, js), js)? {
                    Ok(module) => queue_microtask(js, Rule::ModuleEvaluation, "the imported module", |js| {
                        continue_import(module, settler, js)
                    }),
                    Err(error) => settler.settle(Err(error), js)?,
                }
                Ok(())
            },
        );
        Ok(())
    })
}

/// `ContinueDynamicImport`
fn continue_import(module: Module, settler: Settler, js: &mut Context) -> JsResult<()> {
    let evaluation = module.evaluate(js)?;
    let imports = &mut own::<Modules>(js).imports;
    imports.push((settler, module));
    let at = imports.len() - 1;
    let [fulfilled, rejected] = [true, false].map(|succeeded| {
        closure(js, (), move |_, args, (), js| {
            let (settler, module) = own::<Modules>(js).imports[at].clone();
            let result = if succeeded {
                Ok(module.namespace(js).into())
            } else {
                Err(args.get_or_undefined(0).clone())
            };
            settler.settle(result, js).and(DONE)
        })
    });
    evaluation.then(Some(fulfilled), Some(rejected), js).map(drop)
}
