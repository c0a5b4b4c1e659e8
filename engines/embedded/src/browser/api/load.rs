//! `DOMContentLoaded` and `load`, and the scripts that `load` waits for.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-end>
//!
//! An event that the program cannot notice is no task: its stage is passed as early as it can be.

use boa_engine::{Context, JsResult};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, Source},
};

use super::input;
use crate::{
    browser::{
        bindings::{attends_to, page, store::own, tasks},
        dom::{
            data::readiness::{Stage, progress},
            wrappers,
        },
        events::{
            dispatch::{dispatch, dispatch_as, fire},
            event::{self, EVENT, Flags},
            event_kinds::PAGE_TRANSITION_EVENT,
        },
        interests::Interest,
    },
    js::rule,
};

#[derive(Default)]
struct Load {
    /// How many scripts it waits for.
    delays: usize,
    task: Option<JobId>,
}

pub(super) fn set_stage(stage: Stage, js: &mut Context) -> JsResult<()> {
    progress(js).stage = stage;
    if attends_to(Interest::ReadyState, js) {
        fire("readystatechange", &wrappers::document(js), js)?;
    }
    Ok(())
}

/// The deferred scripts have run. `is_own_task` tells whether this is the moment at which that
/// really happens.
pub(super) fn after_parsing(is_own_task: bool, js: &mut Context) {
    if attends_to(Interest::DomContentLoaded, js) {
        progress(js).stage = Stage::ContentLoading;
        let label = || "the `DOMContentLoaded` event".to_owned();
        let place = |job| {
            if is_own_task { Effect::Queue(Source::DomManipulation, job) } else { Effect::QueueSoon(job) }
        };
        tasks::add(js, Rule::ScriptOrder, label, place, fire_content_loaded);
    } else {
        progress(js).stage = Stage::ContentLoaded;
    }
    queue_when_ready(js);
}

fn fire_content_loaded(js: &mut Context) -> JsResult<()> {
    let event = event::trusted(&EVENT, "DOMContentLoaded", Flags::BUBBLES, [], js);
    dispatch(&event, &wrappers::document(js), js)?;
    progress(js).stage = Stage::ContentLoaded;
    queue_when_ready(js);
    Ok(())
}

/// A script is on its way. Engines wait even for one that a `DOMContentLoaded` listener inserts.
pub(super) fn delay(js: &mut Context) {
    rule(js, Rule::ScriptOrder);
    own::<Load>(js).delays += 1;
    if progress(js).stage == Stage::ContentLoading
        && let Some(job) = own::<Load>(js).task.take()
    {
        tasks::cancel(job, js);
    }
}

pub(super) fn end_delay(js: &mut Context) {
    own::<Load>(js).delays -= 1;
    queue_when_ready(js);
}

fn queue_when_ready(js: &mut Context) {
    let stage = progress(js).stage;
    let &mut Load { delays, task } = own(js);
    if !matches!(stage, Stage::ContentLoading | Stage::ContentLoaded) || delays > 0 || task.is_some() {
        return;
    }
    // Input follows `load`, and so whatever is queued ahead of that.
    let orders_input = page(js).has_input() && attends_to(Interest::Rejections, js);
    if attends_to(Interest::Load, js) || orders_input {
        let label = || "the `load` event".to_owned();
        let task = tasks::add(js, Rule::ScriptOrder, label, Effect::QueueSoon, fire_load);
        own::<Load>(js).task = Some(task);
    } else if stage == Stage::ContentLoaded {
        progress(js).stage = Stage::Complete;
        input::begin(js);
    }
}

fn fire_load(js: &mut Context) -> JsResult<()> {
    set_stage(Stage::Complete, js)?;
    let (window, document) = (js.global_object(), wrappers::document(js));
    dispatch_as(&event::trusted(&EVENT, "load", Flags::NONE, [], js), &window, &document, js)?;
    let flags = Flags { composed: false, ..Flags::ALL };
    let shown = event::trusted(&PAGE_TRANSITION_EVENT, "pageshow", flags, [("persisted", false.into())], js);
    dispatch_as(&shown, &window, &document, js)?;
    input::begin(js);
    Ok(())
}
