//! The steps of the tasks that wait in the loop.

use boa_engine::{Context, JsResult};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, Source},
};
use rustc_hash::FxHashMap;

use super::{realm::emit, store::own};
use crate::js::{end_job, new_job};

type Boxed = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

pub(crate) trait Steps: FnOnce(&mut Context) -> JsResult<()> + 'static {}
impl<T: FnOnce(&mut Context) -> JsResult<()> + 'static> Steps for T {}

#[derive(Default)]
struct Tasks {
    /// Each with the rule that placed it.
    waiting: FxHashMap<JobId, (Rule, Boxed)>,
    running: Option<Rule>,
}

/// Makes a task, and tells the loop of it by the effect that `place` gives.
pub(crate) fn add(
    js: &mut Context,
    rule: Rule,
    label: impl FnOnce() -> String,
    place: impl FnOnce(JobId) -> Effect,
    steps: impl Steps,
) -> JobId {
    let job = new_job(js, rule, label);
    emit(js, place(job));
    own::<Tasks>(js).waiting.insert(job, (rule, Box::new(steps)));
    job
}

/// "Queue a task"
pub(crate) fn queue(js: &mut Context, source: Source, rule: Rule, label: &str, steps: impl Steps) -> JobId {
    add(js, rule, || label.to_owned(), |job| Effect::Queue(source, job), steps)
}

/// Runs `steps` when something has come from the network.
pub(crate) fn on_arrival(
    js: &mut Context,
    rule: Rule,
    label: impl FnOnce() -> String,
    steps: impl Steps,
) -> JobId {
    add(js, rule, label, |job| Effect::Queue(Source::Network(job), job), steps)
}

/// Withdraws a task, unless it has started already.
pub(crate) fn cancel(job: JobId, js: &mut Context) {
    if own::<Tasks>(js).waiting.remove(&job).is_some() {
        end_job(js, job);
        emit(js, Effect::Cancel(job));
    }
}

pub(crate) fn run(job: JobId, js: &mut Context) -> JsResult<()> {
    end_job(js, job);
    let Some((rule, steps)) = own::<Tasks>(js).waiting.remove(&job) else { return Ok(()) };
    own::<Tasks>(js).running = Some(rule);
    let result = steps(js);
    own::<Tasks>(js).running = None;
    result
}

/// The rule that placed the running task.
pub(crate) fn running_rule(js: &mut Context) -> Option<Rule> {
    own::<Tasks>(js).running
}
