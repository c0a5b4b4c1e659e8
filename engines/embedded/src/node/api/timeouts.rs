//! `setTimeout`, `setInterval` and `Timeout`.

use boa_engine::{Context, Finalize, JsArgs, JsData, JsObject, JsResult, JsSymbol, JsValue, Trace};
use indexmap::IndexSet;
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    node::{Effect, TimerEffect},
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    base::{UNDEFINED, emit, finish_handle, node},
    errors, warnings,
};
use crate::js::{self, Class};

const MAX_DELAY: f64 = 2_147_483_647.0;

#[derive(Default)]
struct Timeouts {
    all: FxHashMap<JobId, Timeout>,
    /// Those that the program has turned into numbers, which count from 1.
    numbered: IndexSet<JobId, FxBuildHasher>,
    /// How many live timers keep the loop alive.
    referenced: usize,
    warned: Vec<&'static str>,
}

struct Timeout {
    object: JsObject,
    /// `None` once it is cleared.
    callback: Option<JsObject>,
    args: Vec<JsValue>,
    duration: u32,
    repeats: bool,
    referenced: bool,
    /// It has fired or been cleared.
    destroyed: bool,
    in_list: bool,
    /// When it is due on the program's clock.
    due: u64,
}

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct Handle(JobId);

pub(super) static TIMEOUT: Class = Class {
    name: "Timeout",
    methods: &[
        ("ref", |this, _, js| set_referenced(job_of(this, js)?, true, js).map(|()| this.clone())),
        ("unref", |this, _, js| set_referenced(job_of(this, js)?, false, js).map(|()| this.clone())),
        ("hasRef", |this, _, js| Ok(timeout(job_of(this, js)?, js).referenced.into())),
        ("refresh", |this, _, js| refresh(job_of(this, js)?, js).map(|()| this.clone())),
        ("close", |this, _, js| clear_timeout(this, std::slice::from_ref(this), js).map(|_| this.clone())),
    ],
    finish: |_, prototype, js| {
        if !node(js).version.has_old_timers {
            let to_number = js::function(js, "[Symbol.toPrimitive]", to_number);
            prototype.create_data_property(JsSymbol::to_primitive(), to_number, js).ok();
        }
        finish_handle(prototype, clear_timeout, js);
    },
    ..Class::EMPTY
};

fn timeouts(js: &mut Context) -> &mut Timeouts {
    js::state(js)
}

pub(super) fn any_referenced(js: &mut Context) -> bool {
    timeouts(js).referenced > 0
}

fn job_of(this: &JsValue, js: &mut Context) -> JsResult<JobId> {
    this.as_object()
        .and_then(|object| Some(object.downcast_ref::<Handle>()?.0))
        .ok_or_else(|| errors::wrong_this(js))
}

fn timeout(job: JobId, js: &mut Context) -> &mut Timeout {
    timeouts(js).all.get_mut(&job).expect("timers are kept for the whole run")
}

/// Changes a timer, and keeps the count of those that hold the loop.
fn update<T>(job: JobId, js: &mut Context, change: impl FnOnce(&mut Timeout) -> T) -> T {
    let holds = |timeout: &Timeout| usize::from(timeout.referenced && !timeout.destroyed);
    let timeout = timeout(job, js);
    let before = holds(timeout);
    let result = change(timeout);
    let after = holds(timeout);
    let count = &mut timeouts(js).referenced;
    *count = *count + after - before;
    result
}

/// The `Timeout` constructor's rule for a delay.
fn duration(delay: &JsValue, js: &mut Context) -> JsResult<u32> {
    let delay = if delay.is_undefined() { 1.0 } else { delay.to_number(js)? };
    if delay < 1.0 || delay.fract() != 0.0 || delay > MAX_DELAY {
        js::rule(js, Rule::TimerDelay);
    }
    if (1.0..=MAX_DELAY).contains(&delay) {
        let keeps_fraction = node(js).version.has_old_timers && delay.fract() != 0.0;
        return if keeps_fraction {
            Err(js::refuse(js, "a fractional delay on Node 10"))
        } else {
            Ok(delay as u32)
        };
    }
    if delay > MAX_DELAY {
        warnings::warn("TimeoutOverflowWarning", js);
    } else if delay < 0.0 {
        warn_of_odd_delay("TimeoutNegativeWarning", js);
    } else if delay.is_nan() {
        warn_of_odd_delay("TimeoutNaNWarning", js);
    }
    Ok(1)
}

/// Gives each warning once.
fn warn_of_odd_delay(warning: &'static str, js: &mut Context) {
    if node(js).version.warns_of_odd_delays && !timeouts(js).warned.contains(&warning) {
        timeouts(js).warned.push(warning);
        warnings::warn(warning, js);
    }
}

/// Sets a timer, and gives its `Timeout`.
pub(super) fn start(
    callback: JsObject,
    delay: &JsValue,
    args: Vec<JsValue>,
    repeats: bool,
    js: &mut Context,
) -> JsResult<JsObject> {
    let duration = duration(delay, js)?;
    let (rule, noun) =
        if repeats { (Rule::IntervalRestart, "interval") } else { (Rule::TimerLists, "timer") };
    let is_zero = delay.is_undefined() || delay.as_number() == Some(0.0);
    let job = js::new_job(js, rule, || match is_zero {
        true => format!("the 0 ms {noun}, raised to 1 ms"),
        false => format!("the {duration} ms {noun}"),
    });
    let object = TIMEOUT.instance(Handle(job), js);
    js::hide_keys(&object, "a timer");
    let timeout = Timeout {
        object: object.clone(),
        callback: Some(callback),
        args,
        duration,
        repeats,
        referenced: true,
        destroyed: true,
        in_list: false,
        due: 0,
    };
    timeouts(js).all.insert(job, timeout);
    insert(job, js);
    Ok(object)
}

fn insert(job: JobId, js: &mut Context) {
    let now = js::clock_now(js);
    let duration = update(job, js, |timeout| {
        (timeout.destroyed, timeout.in_list, timeout.due) = (false, true, now + u64::from(timeout.duration));
        timeout.duration
    });
    emit(js, Effect::Timer(TimerEffect::Insert { job, duration }));
}

fn leave_list(job: JobId, may_delete_list: bool, js: &mut Context) {
    let duration = timeout(job, js).duration;
    emit(js, Effect::Timer(TimerEffect::Remove { job, duration, may_delete_list }));
}

pub(super) fn set_timer<const REPEATS: bool>(
    _: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let callback = errors::callback(args.get_or_undefined(0), js)?;
    start(callback, args.get_or_undefined(1), args.get(2..).unwrap_or_default().to_vec(), REPEATS, js)
        .map(Into::into)
}

fn refresh(job: JobId, js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::TimerHandles);
    let is_old = node(js).version.has_old_timers;
    let Timeout { callback, referenced, .. } = timeout(job, js);
    match (callback.is_some(), *referenced) {
        (true, false) if is_old => return Err(js::refuse(js, "refreshing an unreferenced timer on Node 10")),
        (true, _) => leave_list(job, false, js),
        // Only a timer that fired before it was cleared still has its duration. It then waits for nothing.
        (false, _) if timeout(job, js).duration == 0 => return Ok(()),
        (false, _) => {}
    }
    insert(job, js);
    Ok(())
}

pub(super) fn set_referenced(job: JobId, referenced: bool, js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::TimerHandles);
    let is_old = node(js).version.has_old_timers;
    let Timeout { duration, repeats, in_list, referenced: was, .. } = *timeout(job, js);
    if is_old && was != referenced {
        if repeats || referenced {
            return Err(js::refuse(js, "`ref()`, and `unref()` of an interval, on Node 10"));
        }
        if in_list {
            emit(js, Effect::Timer(TimerEffect::Detach { job, duration }));
        }
    }
    update(job, js, |timeout| timeout.referenced = referenced);
    Ok(())
}

pub(super) fn unref(timeout: &JsObject, js: &mut Context) -> JsResult<()> {
    set_referenced(job_of(&timeout.clone().into(), js)?, false, js)
}

fn to_number(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let job = job_of(this, js)?;
    let numbered = &mut timeouts(js).numbered;
    let (at, _) = numbered.insert_full(job);
    Ok(js::arbitrary_id(at + 1, js).into())
}

/// The live timer that [`to_number`] gave this number for.
fn with_number(number: f64, js: &mut Context) -> Option<JobId> {
    let at = (0..timeouts(js).numbered.len()).find(|at| js::arbitrary_id(at + 1, js) == number)?;
    let job = timeouts(js).numbered[at];
    (!timeout(job, js).destroyed).then_some(job)
}

pub(super) fn clear_timeout(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let handle = args.get_or_undefined(0);
    let job = if handle.is_number() || handle.is_string() {
        with_number(handle.to_number(js)?, js)
    } else {
        job_of(handle, js).ok()
    };
    let Some(job) = job else { return UNDEFINED };
    let callback = timeout(job, js).callback.take();
    if callback.is_none() {
        return UNDEFINED;
    }
    js::rule(js, Rule::TimerHandles);
    js::end_job(js, job);
    if !timeout(job, js).destroyed {
        update(job, js, |timeout| timeout.destroyed = true);
        leave_list(job, timeout(job, js).referenced, js);
        emit(js, Effect::Timer(TimerEffect::Cancel(job)));
        let timeout = timeout(job, js);
        (timeout.duration, timeout.in_list) = (0, false);
    }
    UNDEFINED
}

/// The body of the loop in `listOnTimeout`.
pub(super) fn fire(job: JobId, js: &mut Context) -> JsResult<()> {
    let Timeout { object, callback, args, repeats, in_list, due, .. } = timeout(job, js);
    *in_list = false;
    let (this, callback, args, repeats, due) =
        (object.clone().into(), callback.clone(), args.clone(), *repeats, *due);
    js::advance_clock_to(js, due);
    let start = js::clock_now(js);
    if repeats {
        emit(js, Effect::Timer(TimerEffect::Restart));
    }
    let result = callback.as_ref().map_or(UNDEFINED, |callback| callback.call(&this, &args, js));
    let gives_up = result.is_err() && node(js).version.has_old_timers;
    let Timeout { duration, in_list, destroyed, .. } = *timeout(job, js);
    if repeats && !destroyed && !gives_up {
        if in_list {
            leave_list(job, false, js);
        }
        update(job, js, |timeout| (timeout.in_list, timeout.due) = (true, start + u64::from(duration)));
        emit(js, Effect::Timer(TimerEffect::Reinsert { job, duration }));
    } else if !in_list {
        update(job, js, |timeout| timeout.destroyed = true);
        js::end_job(js, job);
    }
    result.map(drop)
}
