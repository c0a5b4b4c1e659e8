//! `setImmediate` and `Immediate`.

use boa_engine::{Context, Finalize, JsArgs, JsData, JsObject, JsResult, JsValue, Trace};
use loopcheck_core::Rule;
use loopcheck_model::{JobId, node::Effect};
use rustc_hash::FxHashMap;

use super::{
    base::{UNDEFINED, emit, finish_handle},
    errors,
};
use crate::js::{self, Class};

#[derive(Default)]
struct Immediates {
    waiting: FxHashMap<JobId, Immediate>,
    /// How many of them keep the loop alive.
    referenced: usize,
}

struct Immediate {
    object: JsObject,
    callback: JsObject,
    args: Vec<JsValue>,
    referenced: bool,
}

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct Handle(JobId);

static IMMEDIATE: Class = Class {
    name: "Immediate",
    methods: &[
        ("ref", |this, _, js| Ok(set_referenced(this, true, js))),
        ("unref", |this, _, js| Ok(set_referenced(this, false, js))),
        ("hasRef", |this, _, js| Ok(waiting(this, js).is_some_and(|immediate| immediate.referenced).into())),
    ],
    finish: |_, prototype, js| finish_handle(prototype, clear_immediate, js),
    ..Class::EMPTY
};

fn immediates(js: &mut Context) -> &mut Immediates {
    js::state(js)
}

pub(super) fn any_referenced(js: &mut Context) -> bool {
    immediates(js).referenced > 0
}

fn job_of(handle: &JsValue) -> Option<JobId> {
    Some(handle.as_object()?.downcast_ref::<Handle>()?.0)
}

fn waiting<'a>(handle: &JsValue, js: &'a mut Context) -> Option<&'a mut Immediate> {
    immediates(js).waiting.get_mut(&job_of(handle)?)
}

pub(super) fn set_referenced(handle: &JsValue, referenced: bool, js: &mut Context) -> JsValue {
    js::rule(js, Rule::TimerHandles);
    if let Some(immediate) = waiting(handle, js) {
        let was = std::mem::replace(&mut immediate.referenced, referenced);
        let count = &mut immediates(js).referenced;
        *count = *count + usize::from(referenced) - usize::from(was);
    }
    handle.clone()
}

fn take(job: JobId, js: &mut Context) -> Option<Immediate> {
    js::end_job(js, job);
    let immediates = immediates(js);
    let immediate = immediates.waiting.remove(&job)?;
    immediates.referenced -= usize::from(immediate.referenced);
    Some(immediate)
}

pub(super) fn start(callback: JsObject, args: Vec<JsValue>, label: &str, js: &mut Context) -> JsObject {
    let job = js::new_job(js, Rule::Immediates, || label.to_owned());
    let object = IMMEDIATE.instance(Handle(job), js);
    js::hide_keys(&object, "an immediate");
    let immediates = immediates(js);
    immediates.waiting.insert(job, Immediate { object: object.clone(), callback, args, referenced: true });
    immediates.referenced += 1;
    emit(js, Effect::QueueImmediate(job));
    object
}

pub(super) fn set_immediate(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback = errors::callback(args.get_or_undefined(0), js)?;
    Ok(start(callback, args[1..].to_vec(), "the immediate", js).into())
}

pub(super) fn clear_immediate(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let handle = args.get_or_undefined(0);
    match job_of(handle) {
        Some(job) if take(job, js).is_some() => emit(js, Effect::ClearImmediate(job)),
        None if handle.is_object() => {
            return Err(js::refuse(js, "`clearImmediate` of an object that is not an immediate"));
        }
        _ => {}
    }
    UNDEFINED
}

pub(super) fn fire(job: JobId, js: &mut Context) -> JsResult<()> {
    let Immediate { object, callback, args, .. } =
        take(job, js).expect("the loop runs only waiting immediates");
    callback.call(&object.into(), &args, js).map(drop)
}
