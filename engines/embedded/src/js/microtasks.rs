//! The microtask queue.

use std::collections::VecDeque;

use boa_engine::{Context, JsResult, job::PromiseJob};
use loopcheck_core::{End, Rule};
use loopcheck_model::Stop;

use super::{
    kernel::{kernel, state},
    recording,
    stop::{check_running, stop},
};

type HostJob = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

enum Work {
    Promise(PromiseJob),
    Host(HostJob),
}

struct Microtask {
    work: Work,
    /// Its number in a recording.
    serial: usize,
}

#[derive(Default)]
struct Microtasks {
    queue: VecDeque<Microtask>,
    /// Ticks and microtasks run in the current command.
    in_a_row: usize,
    inherited: u32,
}

fn microtasks(js: &mut Context) -> &mut Microtasks {
    state(js)
}

pub(super) fn command_started(js: &mut Context) {
    let microtasks = microtasks(js);
    microtasks.in_a_row = 0;
    microtasks.inherited = 0;
}

/// A token of the host's that passes from running code to the promise reactions that it makes.
/// It is 0 when a command starts.
pub(crate) fn inherited(js: &mut Context) -> u32 {
    microtasks(js).inherited
}

pub(crate) fn set_inherited(js: &mut Context, token: u32) -> u32 {
    std::mem::replace(&mut microtasks(js).inherited, token)
}

pub(crate) fn has_microtasks(js: &mut Context) -> bool {
    !microtasks(js).queue.is_empty()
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
    microtasks(js).queue.push_back(microtask);
    recording::microtask_queued(js, serial);
}

/// Counts a tick or microtask against the limit on starvation.
pub(crate) fn count_microtask(js: &mut Context) -> JsResult<()> {
    let limit = kernel(js).limits.microtasks;
    let microtasks = microtasks(js);
    microtasks.in_a_row += 1;
    if microtasks.in_a_row > limit {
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
    let Some(Microtask { work, serial }) = microtasks(js).queue.pop_front() else { return Ok(false) };
    recording::microtask_started(js, serial);
    match work {
        Work::Promise(job) => job.call(js).map(drop)?,
        Work::Host(job) => job(js)?,
    }
    check_running(js)?;
    recording::microtask_ended(js);
    Ok(true)
}

/// Runs the microtask that was queued last, out of its turn.
pub(super) fn run_newest_microtask(js: &mut Context) -> JsResult<()> {
    let queue = &mut microtasks(js).queue;
    if let Some(newest) = queue.pop_back() {
        queue.push_front(newest);
    }
    run_microtask(js).map(drop)
}
