//! Compiling scripts and modules.

use std::{
    cell::RefCell,
    collections::VecDeque,
    path::{Path, PathBuf},
    pin::pin,
    rc::Rc,
    sync::Arc,
    task::{self, Waker},
};

use boa_engine::{
    Context, JsError, JsResult, JsValue, Module, Script, Source, builtins::promise::PromiseState,
    job::NativeAsyncJob, object::builtins::JsPromise,
};

use super::{
    compiled::{Compiled, source_at, sources},
    dialect::Dialect,
    facts::{Facts, Imported},
    globals,
    kernel::{kernel, state},
    location::{self, is_internal},
    objects::{call, closure},
    observer,
    precautions::{self, Precaution},
    recording::is_recording,
    reuse,
    rewrite::{self, Options, Refusal, Rejection, Rewritten},
    stop::{check_running, refuse, refuse_at},
    text_watch,
};

/// The loads that Boa has asked for, and that [`load_module`] has yet to carry out.
#[derive(Default)]
struct ModuleLoads(VecDeque<NativeAsyncJob>);

fn options(is_module: bool, js: &mut Context) -> Options {
    let host = kernel(js).host;
    Options {
        is_observed: observer::is_observed(js),
        is_module,
        dialect: Dialect::of(host),
        precautions: precautions::taken(js),
        traced_on: is_recording(js).then_some(host),
    }
}

/// Gives the text for Boa, and readies the realm for it.
fn prepare(text: &str, path: &Path, is_module: bool, js: &mut Context) -> JsResult<Rc<Compiled>> {
    let mut options = options(is_module, js);
    options.dialect.lacks_new_syntax &= !is_internal(path);
    let Rewritten { text, facts, unobserved, body_starts } = match rewrite::apply(text, options) {
        Ok(rewritten) => rewritten,
        // Boa throws the error itself.
        Err(Rejection::Invalid) => Rewritten {
            text: text.into(),
            facts: Arc::default(),
            unobserved: None,
            body_starts: Arc::default(),
        },
        Err(Rejection::Refused(Refusal { what, line })) => return Err(refuse_at(js, what, path, line)),
    };
    if !is_internal(path) {
        ready_for(&facts, path, js)?;
    }
    Ok(Rc::new(Compiled { path: path.to_owned(), text, is_module, facts, unobserved, body_starts }))
}

/// Readies the realm for what a source can do.
fn ready_for(facts: &Facts, path: &Path, js: &mut Context) -> JsResult<()> {
    // A subclass can add private fields to any object.
    if facts.has_private_members && facts.has_subclasses {
        reuse::forbid(js);
    }
    if facts.reshapes_objects {
        precautions::take(Precaution::UncachedReads, js)?;
    }
    if facts.takes_error_text_unseen {
        text_watch::start_watching(js)?;
    }
    check_patterns(facts, path, js)?;
    globals::build_all_if_inspected(facts, js)
}

/// What the sources so far have of the two things that together give a stale read.
#[derive(Default)]
struct StaleRead {
    cached_pattern: Option<(PathBuf, u32)>,
    has_prototypes_or_getters: bool,
}

/// Refuses a pattern that escapes [`Precaution::UncachedReads`], once that could matter.
fn check_patterns(facts: &Facts, path: &Path, js: &mut Context) -> JsResult<()> {
    let found = state::<StaleRead>(js);
    found.has_prototypes_or_getters |= facts.has_prototypes_or_getters;
    if let Some(line) = facts.cached_pattern {
        found.cached_pattern = Some((path.to_owned(), line));
    }
    match found.cached_pattern.clone() {
        Some((path, line)) if found.has_prototypes_or_getters => {
            let what = "a default or a nested pattern in an arrow's parameters or an assignment, \
                        in a program that may delete or redefine a getter or a prototype's property";
            Err(refuse_at(js, what, &path, line))
        }
        _ => Ok(()),
    }
}

/// Refuses code for `eval` or `Function` that would need a rewrite, which Boa gives no chance for.
pub(super) fn check_dynamic(text: &str, is_direct_eval: bool, js: &mut Context) -> JsResult<()> {
    observer::lose_track(js);
    match rewrite::apply(text, Options { traced_on: None, is_observed: false, ..options(false, js) }) {
        Ok(rewritten) if *rewritten.text == *text && !rewritten.facts.has_unclosed_yield => {
            ready_for(&rewritten.facts, Path::new("(eval)"), js)
        }
        Ok(_) => Err(refuse(js, "`eval` or `Function` of code that Boa may run wrongly")),
        // It may use the `super` or `new.target` of the code around it, which Boa gets wrong.
        Err(Rejection::Invalid) if is_direct_eval => {
            Err(refuse(js, "a direct `eval` of code that is not a script by itself"))
        }
        Err(Rejection::Invalid) => Ok(()),
        Err(Rejection::Refused(Refusal { what, .. })) => {
            Err(refuse(js, format!("in `eval` or `Function`, {what}")))
        }
    }
}

/// Runs a classic script. A trace shows the lines of the path whose file name is the entry point's.
pub(crate) fn run_script(text: &str, path: &Path, js: &mut Context) -> JsResult<JsValue> {
    let compiled = prepare(text, path, false, js)?;
    let source = Source::from_bytes(&*compiled.text).with_path(path);
    let script = reuse::script(&compiled.text, path, js, |js| Script::parse(source, None, js))?;
    sources(js).push(compiled);
    script.evaluate(js)
}

pub(crate) fn parse_module(text: &str, path: &Path, js: &mut Context) -> JsResult<Module> {
    let compiled = prepare(text, path, true, js)?;
    let module = Module::parse(Source::from_bytes(&*compiled.text).with_path(path), None, js)?;
    sources(js).push(compiled);
    Ok(module)
}

/// What the module at `path` takes from `specifier`, besides a default.
pub(crate) fn imported_by(path: &Path, specifier: &str, js: &mut Context) -> Imported {
    source_at(path, js).and_then(|source| source.facts.imports.get(specifier).cloned()).unwrap_or_default()
}

/// Has refusals name the line of an import. Boa's tree has none, so it is the first to quote the specifier.
pub(super) fn note_import(path: &Path, specifier: &str, js: &mut Context) {
    let Some(source) = source_at(path, js) else { return };
    let quoted = [format!("'{specifier}'"), format!("\"{specifier}\"")];
    if let Some((_, line)) =
        source.text.lines().zip(1..).find(|(text, _)| quoted.iter().any(|it| text.contains(it)))
    {
        location::set_origin(path, line, js);
    }
}

/// Loads and links all that a module imports, at once. When that may happen is the host's to model.
pub(crate) fn link_module(module: &Module, js: &mut Context) -> JsResult<()> {
    load_module(module, js)?;
    in_own_frame(module, js, |module, js| module.link(js).map(|()| JsValue::undefined())).map(drop)
}

pub(crate) fn evaluate_module(module: &Module, js: &mut Context) -> JsResult<JsPromise> {
    let evaluation = in_own_frame(module, js, |module, js| module.evaluate(js).map(Into::into))?;
    JsPromise::from_object(evaluation.to_object(js)?)
}

/// Boa leaves values on its stack when it links or runs a module. A call that is waiting for its
/// arguments, as in `f(import("a"))`, would take those. A frame in between drops them.
fn in_own_frame(
    module: &Module,
    js: &mut Context,
    act: fn(&Module, &mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    if js.stack_trace().next().is_none() {
        return act(module, js);
    }
    let frame = run_script("(act) => act()", Path::new("node:/frame"), js)?;
    let act = closure(js, module.clone(), move |_, _, module, js| act(module, js));
    call(&frame, &JsValue::undefined(), &[act.into()], js)
}

pub(super) fn queue_module_load(job: NativeAsyncJob, js: &mut Context) {
    state::<ModuleLoads>(js).0.push_back(job);
}

/// Loads all that a module imports, at once.
pub(crate) fn load_module(module: &Module, js: &mut Context) -> JsResult<()> {
    let track_rejection = std::mem::replace(&mut kernel(js).hooks.track_rejection, |_, _, _| ());
    let loaded = module.load(js);
    while let Some(job) = state::<ModuleLoads>(js).0.pop_front() {
        let cell = RefCell::new(&mut *js);
        // The loader never waits, so one poll finishes it.
        let _ = pin!(job.call(&cell)).poll(&mut task::Context::from_waker(Waker::noop()));
    }
    kernel(js).hooks.track_rejection = track_rejection;
    check_running(js)?;
    match loaded.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => Ok(()),
    }
}
