//! `scheduler`, `TaskController` and `TaskSignal`.
//!
//! <https://wicg.github.io/scheduling-apis/>

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, Priority},
};

use crate::{
    browser::{
        bindings::{
            emit,
            exception::throw,
            idl::{DONE, callback_argument, enforced_delay, option, text, to_text, type_error},
            promises::{Settled, Settler, promising},
            store::{Fields, inside, own, table},
            tasks,
        },
        events::{
            abort::{self, ABORT_CONTROLLER, ABORT_SIGNAL},
            dispatch::dispatch,
            event::{self, Flags},
            event_kinds::TASK_PRIORITY_CHANGE_EVENT,
            handlers::handler,
            signals,
            stack::invoke,
        },
    },
    js::{Class, advance_clock_to, clock_now, inherited, rule, set_inherited},
};

const PRIORITIES: [(&str, Priority); 3] = [
    ("background", Priority::Background),
    ("user-visible", Priority::UserVisible),
    ("user-blocking", Priority::UserBlocking),
];

/// What `yield` inherits. Without a priority of its own it follows its signal's.
#[derive(Clone, Default)]
struct SchedulingState {
    signal: Option<JsValue>,
    priority: Option<Priority>,
}

/// The states that [`inherited`] counts, from 1.
#[derive(Default)]
struct States(Vec<SchedulingState>);

struct TaskSignal {
    priority: Priority,
    is_changing: bool,
    followers: Vec<JobId>,
}

pub(super) struct Scheduler;

pub(super) static SCHEDULER: Class =
    Class { name: "Scheduler", methods: &[("postTask", post_task), ("yield", yield_)], ..Class::EMPTY };

pub(super) static TASK_CONTROLLER: Class = Class {
    name: "TaskController",
    parent: Some(&ABORT_CONTROLLER),
    construct: |new_target, args, js| {
        let priority = priority_option(args.get_or_undefined(0), js)?.unwrap_or(Priority::UserVisible);
        let signal = abort::new_signal(&TASK_SIGNAL, js);
        table(js).insert(signal.clone(), TaskSignal { priority, is_changing: false, followers: Vec::new() });
        abort::new_controller(new_target, &signal, js)
    },
    methods: &[("setPriority", set_priority)],
    ..Class::EMPTY
};

pub(super) static TASK_SIGNAL: Class = Class {
    name: "TaskSignal",
    parent: Some(&ABORT_SIGNAL),
    accessors: &[
        ("priority", |this, _, js| Ok(text(name_of(inside::<TaskSignal>(this, js)?.priority))), None),
        handler!("prioritychange"),
    ],
    ..Class::EMPTY
};

fn name_of(priority: Priority) -> &'static str {
    PRIORITIES[priority as usize].0
}

fn to_priority(value: &JsValue, js: &mut Context) -> JsResult<Priority> {
    let given = to_text(value, js)?;
    PRIORITIES.iter().find(|(name, _)| *name == given).map(|(_, priority)| *priority).ok_or_else(type_error)
}

fn priority_option(options: &JsValue, js: &mut Context) -> JsResult<Option<Priority>> {
    option(options, "priority", js)?.map(|priority| to_priority(&priority, js)).transpose()
}

fn enter(state: SchedulingState, js: &mut Context) {
    let States(states) = own(js);
    states.push(state);
    let token = states.len() as u32;
    set_inherited(js, token);
}

/// What an idle callback passes on.
pub(super) fn enter_background(js: &mut Context) {
    enter(SchedulingState { signal: None, priority: Some(Priority::Background) }, js);
}

fn post_task(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    rule(js, Rule::SchedulerPriority);
    promising(js, |settler, js| {
        inside::<Scheduler>(this, js)?;
        let (callback, options) = (callback_argument(args)?, args.get_or_undefined(1));
        let delay = option(options, "delay", js)?.map_or(Ok(0), |delay| enforced_delay(&delay, js))?;
        let state = SchedulingState {
            priority: priority_option(options, js)?,
            signal: signals::signal_option(options, js)?,
        };
        schedule(&state.clone(), Some(delay), settler, js, move |js| {
            enter(state, js);
            let result = invoke(&callback, &JsValue::undefined(), &[], js);
            set_inherited(js, 0);
            result
        })
    })
}

fn yield_(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let token = inherited(js) as usize;
    let state = own::<States>(js).0.get(token.wrapping_sub(1)).cloned().unwrap_or_default();
    promising(js, |settler, js| {
        inside::<Scheduler>(this, js)?;
        schedule(&state, None, settler, js, |_| Ok(Ok(JsValue::undefined())))
    })
}

/// Schedules a task with a delay, or a continuation without, and settles its promise.
fn schedule(
    state: &SchedulingState,
    delay: Option<u32>,
    settler: Settler,
    js: &mut Context,
    run: impl FnOnce(&mut Context) -> JsResult<Settled> + 'static,
) -> JsResult<()> {
    if let Some(signal) = &state.signal
        && let Some(reason) = signals::reason(signal, js)?
    {
        return Err(JsError::from_opaque(reason));
    }
    let leader = state.signal.as_ref().filter(|_| state.priority.is_none());
    let followed =
        leader.and_then(|signal| inside::<TaskSignal>(signal, js).ok()).map(|signal| signal.priority);
    let priority = state.priority.or(followed).unwrap_or(Priority::UserVisible);
    let (is_continuation, delay) = (delay.is_none(), delay.unwrap_or(0));
    let due = clock_now(js) + u64::from(delay);
    let label =
        || format!("the {} {}", name_of(priority), if is_continuation { "continuation" } else { "task" });
    let on_completion = settler.clone();
    let place = |job| Effect::PostTask { job, priority, is_continuation, delay };
    let job = tasks::add(js, Rule::SchedulerPriority, label, place, move |js| {
        advance_clock_to(js, due);
        on_completion.settle(run(js)?, js)
    });
    if let Some(signal) = leader.and_then(|signal| inside::<TaskSignal>(signal, js).ok()) {
        signal.followers.push(job);
    }
    let Some(signal) = &state.signal else { return Ok(()) };
    signals::on_abort(signal, js, move |reason, js| {
        tasks::cancel(job, js);
        settler.settle(Err(reason.clone()), js)
    })
}

/// "Signal priority change"
fn set_priority(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    rule(js, Rule::SchedulerPriority);
    let (signal, priority) = (Fields::get(this, "signal", js)?, to_priority(args.get_or_undefined(0), js)?);
    let insides = inside::<TaskSignal>(&signal, js)?;
    if insides.is_changing {
        return Err(throw("NotAllowedError", js));
    }
    let previous = std::mem::replace(&mut insides.priority, priority);
    if previous == priority {
        return DONE;
    }
    insides.is_changing = true;
    for job in insides.followers.clone() {
        emit(js, Effect::SetPriority(job, priority));
    }
    let fields = [("previousPriority", text(name_of(previous)))];
    let event = event::trusted(&TASK_PRIORITY_CHANGE_EVENT, "prioritychange", Flags::NONE, fields, js);
    dispatch(&event, &signal.to_object(js)?, js)?;
    inside::<TaskSignal>(&signal, js)?.is_changing = false;
    DONE
}
