//! The microtask queue.

use std::collections::VecDeque;

use boa_engine::{
    Context, Finalize, JsData, JsResult, JsValue, Trace,
    job::{JobCallback, NativeAsyncJob, PromiseJob},
    js_string,
    native_function::NativeFunctionObject,
    object::builtins::JsFunction,
};
use loopcheck_core::{End, Rule};
use loopcheck_model::Stop;

use super::{
    kernel::{check_running, kernel, stop},
    location::{self, Site},
    objects::own_value,
    recording, runaway, shims,
};

type HostJob = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

enum Work {
    Promise(PromiseJob),
    Host(HostJob),
}

pub(super) struct Microtask {
    work: Work,
    /// Its number in a recording.
    pub serial: usize,
}

#[derive(Default)]
pub(super) struct Microtasks {
    pub queue: VecDeque<Microtask>,
    pub module_loads: VecDeque<NativeAsyncJob>,
    /// Ticks and microtasks run in the current command.
    pub in_a_row: usize,
    inherited: u32,
    /// The call that a `yield*` is about to await, and the reactions to be made until it has.
    pub delegating: Option<(shims::Delegated, u8)>,
}

/// What a promise reaction remembers from when it was made.
#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct Reaction {
    inherited: u32,
    delegated: Option<shims::Delegated>,
    /// Its label in a recording.
    label: Option<usize>,
    /// Where a host's function was handed over, since it has no line of its own.
    origin: Option<Site>,
}

/// A token of the host's that passes from running code to the promise reactions that it makes.
/// It is 0 when a command starts.
pub(crate) fn inherited(js: &mut Context) -> u32 {
    kernel(js).microtasks.inherited
}

pub(crate) fn set_inherited(js: &mut Context, token: u32) -> u32 {
    std::mem::replace(&mut kernel(js).microtasks.inherited, token)
}

pub(crate) fn has_microtasks(js: &mut Context) -> bool {
    !kernel(js).microtasks.queue.is_empty()
}

/// Queues a microtask of the host's. `label` is a noun, such as "the `queueMicrotask` callback".
pub(crate) fn queue_microtask(
    js: &mut Context,
    placed_by: Rule,
    label: &'static str,
    job: impl FnOnce(&mut Context) -> JsResult<()> + 'static,
) {
    kernel(js).rules.insert(placed_by);
    let serial = recording::new_microtask(js, Some((placed_by, label)));
    push(js, Microtask { work: Work::Host(Box::new(job)), serial });
}

pub(super) fn queue_promise_job(job: PromiseJob, js: &mut Context) {
    kernel(js).rules.insert(Rule::PromiseJobs);
    let serial = recording::new_microtask(js, None);
    push(js, Microtask { work: Work::Promise(job), serial });
}

fn push(js: &mut Context, microtask: Microtask) {
    let serial = microtask.serial;
    kernel(js).microtasks.queue.push_back(microtask);
    recording::microtask_queued(js, serial);
}

/// Counts a tick or microtask against the limit on starvation.
pub(crate) fn count_microtask(js: &mut Context) -> JsResult<()> {
    let kernel = kernel(js);
    kernel.microtasks.in_a_row += 1;
    if kernel.microtasks.in_a_row > kernel.limits.microtasks {
        return Err(stop(js, Stop::End(End::Starved)));
    }
    Ok(())
}

/// Runs the oldest microtask. False if there is none.
pub(crate) fn run_microtask(js: &mut Context) -> JsResult<bool> {
    if !has_microtasks(js) {
        return Ok(false);
    }
    count_microtask(js)?;
    let Some(Microtask { work, serial }) = kernel(js).microtasks.queue.pop_front() else { return Ok(false) };
    recording::microtask_started(js, serial);
    match work {
        Work::Promise(job) => job.call(js).map(drop)?,
        Work::Host(job) => job(js)?,
    }
    check_running(js)?;
    recording::microtask_ended(js);
    Ok(true)
}

/// Such as `console.log`. The functions that Boa makes for `await` and for resolving have no name.
fn is_hosts_function(callback: &JsFunction) -> bool {
    callback.is::<NativeFunctionObject>()
        && own_value(callback, js_string!("name"))
            .and_then(|name| name.as_string())
            .is_some_and(|name| !name.is_empty())
}

pub(super) fn make_reaction(callback: JsFunction, js: &mut Context) -> JobCallback {
    let label = recording::reaction_made(js, &callback);
    let origin = if is_hosts_function(&callback) { location::current_site(js) } else { None };
    let microtasks = &mut kernel(js).microtasks;
    let delegated = microtasks.delegating.take().and_then(|(delegated, left)| {
        microtasks.delegating = (left > 1).then_some((delegated, left - 1));
        (left <= shims::REACTIONS_OF_AN_AWAIT).then_some(delegated)
    });
    JobCallback::new(callback, Reaction { inherited: microtasks.inherited, delegated, label, origin })
}

pub(super) fn call_reaction(
    job: &JobCallback,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let reaction = job.host_defined().downcast_ref::<Reaction>().expect("`make_reaction` made it");
    recording::reaction_started(js, reaction.label);
    if reaction.origin.is_some() {
        kernel(js).origins.running.clone_from(&reaction.origin);
    }
    super::text::reword_as_v8(args, js);
    let callback = job.callback();
    let outer = set_inherited(js, reaction.inherited);
    let result = match reaction.delegated {
        Some(delegated) => shims::resume_delegation(delegated, callback, args, js),
        None if callback.is::<NativeFunctionObject>() => {
            runaway::without_limits(js, |js| callback.call(this, args, js))
        }
        None => callback.call(this, args, js),
    };
    set_inherited(js, outer);
    result
}
