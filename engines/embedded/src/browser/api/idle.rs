//! `requestIdleCallback`.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, IDLE_PERIOD_MS},
};

use super::scheduler;
use crate::{
    browser::{
        bindings::{
            idl::{DONE, callback_argument, option},
            store::{Fields, create, field, inside, own},
            tasks,
        },
        events::callbacks::invoke_reporting,
    },
    js::{Class, Method, advance_clock_to, by_variant, clock_now, pass_time, performance_now},
};

const PERIOD_MS: u64 = IDLE_PERIOD_MS as u64;

#[derive(Default)]
struct Requests {
    /// By handle, from 1.
    jobs: Vec<JobId>,
    is_timing_out: bool,
}

/// When an idle period ends, by [`clock_now`].
struct Deadline(u64);

pub(super) static IDLE_DEADLINE: Class = Class {
    name: "IdleDeadline",
    methods: &[("timeRemaining", |this, _, js| {
        let Deadline(end) = *inside(this, js)?;
        performance_now(js)?;
        Ok(end.saturating_sub(clock_now(js)).into())
    })],
    accessors: &[field!("didTimeout")],
    ..Class::EMPTY
};

pub(super) const GLOBALS: &[Method] = &[("requestIdleCallback", request), ("cancelIdleCallback", cancel)];

fn request(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback = callback_argument(args)?;
    let timeout =
        option(args.get_or_undefined(1), "timeout", js)?.map_or(Ok(0), |timeout| timeout.to_u32(js))?;
    let due = clock_now(js) + u64::from(timeout);
    let label = || "the idle callback".to_owned();
    let job = tasks::add(
        js,
        Rule::IdleCallbacks,
        label,
        |job| Effect::RequestIdle { job, timeout },
        move |js| {
            let timed_out = std::mem::take(&mut own::<Requests>(js).is_timing_out);
            if timed_out {
                advance_clock_to(js, due);
            } else {
                pass_time(js, [0, 0, PERIOD_MS]);
            }
            let left = if timed_out { 0 } else { by_variant(js, [PERIOD_MS, 0, PERIOD_MS / 4]) };
            let deadline = create(&IDLE_DEADLINE, Deadline(clock_now(js) + left), js);
            Fields::set(&deadline, "didTimeout", timed_out, js);
            scheduler::enter_background(js);
            invoke_reporting(&callback, &JsValue::undefined(), &[deadline.into()], js)
        },
    );
    let jobs = &mut own::<Requests>(js).jobs;
    jobs.push(job);
    Ok(jobs.len().into())
}

fn cancel(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let handle = args.get_or_undefined(0).to_u32(js)? as usize;
    if let Some(&job) = own::<Requests>(js).jobs.get(handle.wrapping_sub(1)) {
        tasks::cancel(job, js);
    }
    DONE
}

pub(super) fn time_out(job: JobId, js: &mut Context) -> JsResult<()> {
    own::<Requests>(js).is_timing_out = true;
    tasks::run(job, js)
}
