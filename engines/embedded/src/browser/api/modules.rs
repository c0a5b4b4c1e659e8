//! Module scripts and `import()`.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, Module};
use loopcheck_core::Rule;

use super::{module_fetches, module_map};
use crate::{
    browser::{
        bindings::{
            idl::{DONE, text, text_argument},
            promises::{Settler, promising},
            store::own,
        },
        events::{
            dispatch::report,
            stack::{checkpoint, with_script},
        },
        page::{Code, resolve},
    },
    js::{
        caught, closure, function, host, link_module, parse_module, queue_microtask, refuse, refuse_left_out,
        rule, set, stand_in, unknowable,
    },
};

/// The calls of `import()` whose modules are being evaluated.
#[derive(Default)]
struct Imports(Vec<(Settler, Module)>);

pub(super) fn fill_meta(_: &Path, meta: &JsObject, js: &mut Context) -> JsResult<()> {
    set(meta, "url", text(&unknowable("`import.meta.url`")), js)?;
    set(meta, "resolve", stand_in("`import.meta.resolve`", true, js)?, js)
}

fn link(module: Module, js: &mut Context) -> JsResult<Result<Module, JsValue>> {
    rule(js, Rule::ModuleEvaluation);
    caught(link_module(&module, js).map(|()| module), js)
}

/// The file that a script element's `src` names.
pub(super) fn file_at(address: &str, js: &mut Context) -> JsResult<PathBuf> {
    let file = resolve(address, Path::new(""));
    file.ok_or_else(|| refuse(js, format!("the script `{address}`, which is not a file beside the page")))
}

/// The module of a script element or its error, and the files that the element fetches first.
fn open(code: &Code, js: &mut Context) -> JsResult<(Result<Module, JsValue>, Vec<PathBuf>)> {
    match code {
        Code::External(address) => {
            let file = file_at(address, js)?;
            Ok((caught(module_map::get(&file, js), js)?, vec![file]))
        }
        Code::Inline { text, path } => match caught(parse_module(text, path, js), js)? {
            Ok(module) => {
                let imports = module_map::imports_of_inline(&module, path, js)?;
                Ok((Ok(module), imports))
            }
            Err(error) => Ok((Err(error), Vec::new())),
        },
    }
}

/// Starts to fetch the graph of a script element, which is to [`run`] later.
pub(super) fn start(code: &Code, js: &mut Context) -> JsResult<()> {
    module_fetches::start_script(|js| Ok(open(code, js)?.1), js)
}

/// "Run a module script". False if a file of its graph is missing, so that nothing runs.
pub(super) fn run(code: &Code, js: &mut Context) -> JsResult<bool> {
    let (module, roots) = open(code, js)?;
    let graph = module_map::graph(&roots, js)?;
    module_fetches::finish_script(&graph, js)?;
    // An `import()` that waited for the same files goes on in the task that brought them.
    checkpoint(js)?;
    if !graph.iter().all(|file| module_map::exists(file, js)) {
        return Ok(false);
    }
    let linked = match module {
        Ok(module) => link(module, js)?,
        Err(error) => Err(error),
    };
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

/// `import()`. A module that is loaded already needs no task.
pub(super) fn import(referrer: &Path, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    promising(js, |settler, js| {
        if host(js).is_subset() {
            return Err(refuse_left_out(js, "the timing of `import()`"));
        }
        if !args.get_or_undefined(1).is_undefined() {
            return Err(refuse(js, "`import()` with options"));
        }
        let specifier = text_argument(args, 0, js)?;
        let file = module_map::locate(&specifier, referrer, js)?;
        module_fetches::fetch_import(&file.clone(), move |js| continue_import(&file, settler, js), js)
    })
}

/// `ContinueDynamicImport`
fn continue_import(file: &Path, settler: Settler, js: &mut Context) -> JsResult<()> {
    let module = match caught(module_map::get(file, js), js)? {
        Ok(module) => module,
        Err(error) => return settler.settle(Err(error), js),
    };
    queue_microtask(js, Rule::ModuleEvaluation, "the imported module", |js| match link(module, js)? {
        Ok(module) => evaluate_import(module, settler, js),
        Err(error) => settler.settle(Err(error), js),
    });
    Ok(())
}

fn evaluate_import(module: Module, settler: Settler, js: &mut Context) -> JsResult<()> {
    let evaluation = module.evaluate(js)?;
    let Imports(imports) = own(js);
    imports.push((settler, module));
    let at = imports.len() - 1;
    let [fulfilled, rejected] = [true, false].map(|succeeded| {
        closure(js, (), move |_, args, (), js| {
            let (settler, module) = own::<Imports>(js).0[at].clone();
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
