//! `import()`, and the microtasks and trips that it takes.

use std::{
    collections::hash_map::Entry,
    path::{Path, PathBuf},
};

use boa_engine::{
    Context, JsArgs, JsResult, JsValue, Module,
    builtins::promise::ResolvingFunctions,
    object::builtins::{JsFunction, JsPromise},
};
use loopcheck_core::Rule;
use loopcheck_model::node::Trips;
use rustc_hash::FxHashMap;

use super::{
    esm,
    lookup::{Format, Found, find},
    registry::{after_loader_steps, registry},
};
use crate::{
    js,
    node::api::{
        base::{UNDEFINED, node},
        fs::{self, TRIPS_TO_READ},
        ticks,
    },
};

const RULE: Rule = Rule::ModuleLoading;

/// One call of `import()`.
struct Waiter {
    settle: ResolvingFunctions,
    /// Microtasks from the end of the module to a reaction of this call's promise.
    steps: u8,
}

/// The modules that `import()` has asked for.
#[derive(Default)]
struct Requested(FxHashMap<PathBuf, Loading>);

enum Loading {
    Waiting(Vec<Waiter>),
    Started,
}

fn settle_after(steps: u8, settle: JsFunction, value: JsValue, js: &mut Context) -> JsResult<()> {
    after_loader_steps(
        steps,
        RULE,
        js,
        Box::new(move |js| settle.call(&JsValue::undefined(), &[value], js).map(drop)),
    )
}

pub(in crate::node::api) fn import(referrer: &Path, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    js::rule(js, RULE);
    let steps = node(js).version.import_steps;
    let extra = if registry(js).commonjs.contains_key(referrer) { steps.from_commonjs } else { 0 };
    let (promise, settle) = JsPromise::new_pending(js);
    let specifier = args.get_or_undefined(0).to_string(js);
    let specifier = js::caught(specifier, js)?
        .map_err(|_| js::refuse(js, "`import()` of a value that cannot be made a string"))?;
    let specifier = specifier.to_std_string_lossy();
    let found = find(&specifier, referrer, true, js);
    let found = match js::caught(found, js)? {
        Ok(found) if found.format == Format::Json || args.len() > 1 => {
            return Err(js::refuse(js, "`import()` with attributes, or of JSON"));
        }
        Ok(found) => found,
        Err(error) => {
            return settle_after(steps.missing + extra - 1, settle.reject, error, js)
                .map(|()| promise.into());
        }
    };

    esm::check_names(&found, &js::Imported { names: Vec::new(), is_whole: true }, js)?;
    let waiter = Waiter { settle, steps: steps.after + extra };
    let key = found.key.clone();
    if let Entry::Vacant(first) = js::state::<Requested>(js).0.entry(key.clone()) {
        first.insert(Loading::Waiting(vec![waiter]));
        load(&found, extra > 0, js)?;
    } else {
        after_loader_steps(steps.cached - steps.after, RULE, js, Box::new(move |js| waiter.join(&key, js)))?;
    }
    Ok(promise.into())
}

impl Waiter {
    /// Waits for a module that an earlier `import()` has asked for.
    fn join(self, key: &Path, js: &mut Context) -> JsResult<()> {
        if let Some(Loading::Waiting(waiters)) = js::state::<Requested>(js).0.get_mut(key) {
            waiters.push(self);
            return Ok(());
        }
        self.follow(&registry(js).imported[key].clone(), js)
    }

    /// Runs the module unless it has run, and answers when it has finished.
    fn follow(self, module: &Module, js: &mut Context) -> JsResult<()> {
        // The reaction here is the first of the steps, and the program's own is the last.
        let remaining = self.steps - 2;
        let evaluation = esm::evaluate(module, js)?;
        let on_fulfilled = js::closure(
            js,
            (self.settle.resolve.clone(), module.clone()),
            move |_, _, (resolve, module), js| {
                settle_after(remaining, resolve.clone(), module.namespace(js).into(), js).and(UNDEFINED)
            },
        );
        let on_rejected = js::closure(js, self.settle.reject.clone(), move |_, args, reject, js| {
            settle_after(remaining, reject.clone(), args[0].clone(), js).and(UNDEFINED)
        });
        evaluation.then(Some(on_fulfilled), Some(on_rejected), js).map(drop)
    }
}

/// Takes as long as Node does to have the module ready, and then runs it.
fn load(found: &Found, from_old_commonjs: bool, js: &mut Context) -> JsResult<()> {
    let (version, before) = (node(js).version, registry(js).imported.len());
    let (steps, known) = (version.import_steps, registry(js).imported.contains_key(&found.key));
    let imports_before = registry(js).static_imports;
    let module = esm::module_of(found, js)?;
    let linked = js::link_module(&module, js);
    js::caught(linked, js)?.map_err(|_| js::refuse(js, "`import()` of a module whose own imports fail"))?;
    let has_new_imports = registry(js).imported.len() > before + 1;
    let has_imports = registry(js).static_imports > imports_before;
    let key = found.key.clone();
    let evaluate =
        Box::new(move |js: &mut Context| match js::state::<Requested>(js).0.insert(key, Loading::Started) {
            Some(Loading::Waiting(waiters)) => {
                waiters.into_iter().try_for_each(|waiter| waiter.follow(&module, js))
            }
            _ => Ok(()),
        });

    let least = match found.format {
        _ if known => return after_loader_steps(steps.cached - steps.after, RULE, js, evaluate),
        Format::Builtin => steps.to_builtin,
        Format::CommonJs if from_old_commonjs => {
            return Err(js::refuse(js, "`import()` of CommonJS from CommonJS on Node 18"));
        }
        Format::CommonJs if version.reads_commonjs_on_pool => {
            return Err(js::refuse(js, "`import()` of CommonJS before Node 20.19 or 22.10"));
        }
        Format::CommonJs => steps.to_commonjs,
        Format::Module if version.loads_modules_on_pool => {
            let trips =
                Trips { least: TRIPS_TO_READ, most: if has_new_imports { u8::MAX } else { TRIPS_TO_READ } };
            let completion =
                |js: &mut Context| ticks::after_unknown_microtasks(1, RULE, "`import()`", js, evaluate);
            fs::submit("the module that `import()` reads", trips, js, Box::new(completion));
            return Ok(());
        }
        _ => steps.to_source,
    };
    if has_imports {
        return ticks::after_unknown_microtasks(
            least,
            RULE,
            "an `import()` of several modules",
            js,
            evaluate,
        );
    }
    after_loader_steps(least, RULE, js, evaluate)
}
