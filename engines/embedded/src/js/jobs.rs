//! Naming the callbacks that wait in the loop.

use std::hash::BuildHasher;

use boa_engine::Context;
use loopcheck_core::Rule;
use loopcheck_model::JobId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    kernel::{kernel, state},
    location, recording,
};

#[derive(Default)]
struct Jobs {
    next_id: u64,
    /// How often each job that waits has run.
    runs: FxHashMap<JobId, u32>,
}

/// Starts a command for `job`. The jobs that it makes are named after it, so that they get the same
/// ids in every schedule, whatever else has run before.
pub(super) fn job_started(job: JobId, js: &mut Context) {
    let jobs = state::<Jobs>(js);
    let hash = match jobs.runs.get_mut(&job) {
        Some(runs) => {
            *runs += 1;
            FxBuildHasher.hash_one((job, Some(*runs), None::<u64>))
        }
        None => FxBuildHasher.hash_one((job, None::<u32>, Some(jobs.next_id))),
    };
    // Halved, so that counting on from it cannot overflow.
    jobs.next_id = hash >> 1;
    location::job_started(job, js);
}

/// Names a callback for the loop. `label` is a noun, such as "the 5 ms timer".
/// The next effect emitted should be the one that queues it.
pub(crate) fn new_job(js: &mut Context, placed_by: Rule, label: impl FnOnce() -> String) -> JobId {
    kernel(js).rules.insert(placed_by);
    let job = new_quiet_job(js, placed_by, label);
    recording::job_queued(js, job);
    job
}

/// The same for a callback that is not queued yet, and may never be.
pub(crate) fn new_quiet_job(js: &mut Context, placed_by: Rule, label: impl FnOnce() -> String) -> JobId {
    let jobs = state::<Jobs>(js);
    jobs.next_id += 1;
    let job = JobId(jobs.next_id);
    jobs.runs.insert(job, 0);
    location::job_made(job, js);
    recording::job_made(js, job, placed_by, label);
    job
}

/// A job has run for the last time, or was cancelled.
pub(crate) fn end_job(js: &mut Context, job: JobId) {
    state::<Jobs>(js).runs.remove(&job);
    location::job_ended(job, js);
}
