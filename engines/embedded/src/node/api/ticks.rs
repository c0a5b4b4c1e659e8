//! The queue of `process.nextTick`, and the microtasks that Node's own code takes.

use std::collections::VecDeque;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_core::Rule;

use super::{base::UNDEFINED, errors, process_state};
use crate::js;

pub(super) type Tick = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

#[derive(Default)]
struct Ticks(VecDeque<Tick>);

pub(super) fn has_ticks(js: &mut Context) -> bool {
    !js::state::<Ticks>(js).0.is_empty()
}

/// Runs ticks until there are none, those that they queue too.
pub(super) fn run_ticks(js: &mut Context) -> JsResult<()> {
    while let Some(tick) = js::state::<Ticks>(js).0.pop_front() {
        js::count_microtask(js)?;
        js::tick_started(js);
        tick(js)?;
    }
    Ok(())
}

/// A tick of Node's own.
pub(super) fn queue_tick(
    js: &mut Context,
    label: &str,
    tick: impl FnOnce(&mut Context) -> JsResult<()> + 'static,
) {
    // A refusal ends the run even if its error is dropped.
    if process_state::check_next_tick(label, js).is_ok() {
        push_tick(js, label, Box::new(tick));
    }
}

fn push_tick(js: &mut Context, label: &str, tick: Tick) {
    if !process_state::get(js).exiting {
        js::state::<Ticks>(js).0.push_back(tick);
        js::tick_queued(js, label);
    }
}

pub(super) fn next_tick(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (callback, args) = (errors::callback(args.get_or_undefined(0), js)?, args[1..].to_vec());
    let tick = move |js: &mut Context| callback.call(&JsValue::undefined(), &args, js).map(drop);
    push_tick(js, "the `nextTick` callback", Box::new(tick));
    UNDEFINED
}

/// Runs `then` in the last of `steps` microtasks, each queued by the one before; at once for 0.
pub(super) fn after_microtasks(steps: u8, rule: Rule, js: &mut Context, then: Tick) -> JsResult<()> {
    if steps == 0 {
        return then(js);
    }
    js::queue_microtask(js, rule, "a step inside Node", move |js| {
        after_microtasks(steps - 1, rule, js, then)
    });
    Ok(())
}

/// The same for an unknown number of steps that is at least `least`. That can be followed only
/// if no other microtask is left to race them.
pub(super) fn after_unknown_microtasks(
    least: u8,
    rule: Rule,
    what: &'static str,
    js: &mut Context,
    then: Tick,
) -> JsResult<()> {
    let unraced = move |js: &mut Context| match js::has_microtasks(js) {
        true => Err(js::refuse(js, format!("a race between other microtasks and those inside {what}"))),
        false => then(js),
    };
    after_microtasks(least, rule, js, Box::new(unraced))
}
