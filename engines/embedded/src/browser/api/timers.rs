//! `setTimeout` and `setInterval`.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps>

use std::{path::Path, rc::Rc};

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, TimerKind},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scripts;
use crate::{
    browser::{
        bindings::{
            idl::{DONE, to_text, type_error},
            store::own,
            tasks,
        },
        events::callbacks::invoke_reporting,
    },
    js::{
        Method, advance_clock_to, clock_now, is_observed, is_result_dropped, note_accesses,
        note_unknown_access, observe_callback, rule,
    },
};

/// Past this nesting level, a delay is at least [`CLAMP_MS`].
const UNCLAMPED_LEVELS: u32 = 5;
const CLAMP_MS: u32 = 4;

/// What an observed run calls the count of timers. The program reads that through their ids.
const LAST_ID: &str = "the last timer's id";

#[derive(Default)]
struct Timers {
    last_id: i32,
    /// "The map of active timers"
    active: FxHashMap<i32, JobId>,
    /// The nesting level of the running task. HTML would reset it in a microtask. No engine does.
    nesting: u32,
    /// In an observed run, the ids that the program may have kept.
    known_ids: FxHashSet<i32>,
}

struct Timer {
    id: i32,
    /// A function, or the text of a script.
    handler: JsValue,
    args: Vec<JsValue>,
    repeats: bool,
}

pub(super) const GLOBALS: &[Method] = &[
    ("setTimeout", |_, args, js| set(args, false, js)),
    ("setInterval", |_, args, js| set(args, true, js)),
    ("clearTimeout", clear),
    ("clearInterval", clear),
];

fn set(args: &[JsValue], repeats: bool, js: &mut Context) -> JsResult<JsValue> {
    let keeps_id = is_observed(js) && !is_result_dropped(js);
    // To convert an object calls its methods.
    if !args.get_or_undefined(0).is_callable() || args.get_or_undefined(1).is_object() {
        note_unknown_access(js);
    }
    let handler = args.first().ok_or_else(type_error)?;
    let handler = if handler.is_callable() { handler.clone() } else { handler.to_string(js)?.into() };
    let given = args.get_or_undefined(1);
    let delay = given.to_i32(js)?.max(0);
    if !given.is_undefined() && given.as_number() != Some(f64::from(delay)) {
        rule(js, Rule::TimerConversion);
    }
    let timers = own::<Timers>(js);
    timers.last_id += 1;
    let id = timers.last_id;
    if keeps_id {
        timers.known_ids.insert(id);
    }
    note_accesses(js, |accesses| {
        accesses.writes.insert(LAST_ID.to_owned());
        if keeps_id {
            accesses.reads.insert(LAST_ID.to_owned());
        }
    });
    let timer = Timer { id, handler, args: args.iter().skip(2).cloned().collect(), repeats };
    start(Rc::new(timer), delay.unsigned_abs(), false, js);
    Ok(id.into())
}

/// "The timer initialization steps"
fn start(timer: Rc<Timer>, asked: u32, is_again: bool, js: &mut Context) {
    let nesting = own::<Timers>(js).nesting;
    let delay = if nesting > UNCLAMPED_LEVELS { asked.max(CLAMP_MS) } else { asked };
    let placed_by = match (is_again, delay == asked) {
        (_, false) => Rule::TimerNesting,
        (true, true) => Rule::IntervalRearm,
        (false, true) => Rule::TimerOrder,
    };
    let Timer { id, repeats, .. } = *timer;
    let due = clock_now(js) + u64::from(delay);
    let noun = if repeats { "interval" } else { "timer" };
    let label = || {
        if delay == asked {
            format!("the {delay} ms {noun}")
        } else {
            format!("the {asked} ms {noun}, clamped to {delay} ms")
        }
    };
    let place = |job| match (is_again, repeats) {
        (true, _) => Effect::Repeat { job, delay },
        (false, true) => Effect::SetInterval { job, delay },
        (false, false) => Effect::SetTimer { job, kind: TimerKind::Callback, delay },
    };
    let job = tasks::add(js, placed_by, label, place, move |js| {
        observe_callback(&timer.handler, js)?;
        note_use_of(id, js);
        advance_clock_to(js, due);
        own::<Timers>(js).nesting = nesting + 1;
        match timer.handler.as_object() {
            Some(callback) => invoke_reporting(&callback, &js.global_object().into(), &timer.args, js)?,
            None => scripts::run_classic(&to_text(&timer.handler, js)?, Path::new("(timer)"), js)?,
        }
        if own::<Timers>(js).active.remove(&id).is_some() && timer.repeats {
            start(timer, delay, true, js);
        }
        Ok(())
    });
    own::<Timers>(js).active.insert(id, job);
}

fn clear(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.get_or_undefined(0).is_object() {
        note_unknown_access(js);
    }
    let id = args.get_or_undefined(0).to_i32(js)?;
    if id > 0 {
        note_use_of(id, js);
        // Which timer has an id that was guessed depends on how many came before it.
        let is_guessed = !own::<Timers>(js).known_ids.contains(&id);
        if is_guessed {
            note_accesses(js, |accesses| {
                accesses.reads.insert(LAST_ID.to_owned());
            });
        }
    }
    if let Some(job) = own::<Timers>(js).active.remove(&id) {
        rule(js, Rule::IntervalRearm);
        tasks::cancel(job, js);
    }
    DONE
}

fn note_use_of(id: i32, js: &mut Context) {
    note_accesses(js, |accesses| accesses.update(&format!("timer {id}")));
}

pub(super) fn end_task(js: &mut Context) {
    own::<Timers>(js).nesting = 0;
}
