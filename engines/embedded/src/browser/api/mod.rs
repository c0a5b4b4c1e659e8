//! The browser's side of JavaScript: its globals, and what each command does.

mod dialogs;
mod fetch;
mod frames;
mod globals;
mod idle;
mod input;
mod intersection;
mod keyboard;
mod messages;
mod module_fetches;
mod module_map;
mod modules;
mod parser;
mod resize;
mod scheduler;
mod scripts;
mod timers;

use std::sync::Arc;

use boa_engine::{Context, JsResult};
use loopcheck_model::browser::Command;

use super::{
    bindings::tasks,
    dom,
    events::{callbacks, rejections},
    interests::Interests,
    page::Page,
};
use crate::js::{HostHooks, incomplete, insert_state, refuse_reflection, state, trust_global};

pub(super) fn install(page: Arc<Page>, interests: Interests, js: &mut Context) -> JsResult<()> {
    insert_state(js, page);
    insert_state(js, interests);
    dom::install(scripts::prepare, js);
    let hooks = HostHooks {
        global: globals::build,
        unlisted_global: globals::unlisted,
        track_rejection: rejections::track,
        load_module: module_map::load,
        import: modules::import,
        import_meta: modules::fill_meta,
    };
    hooks.install(js);
    globals::name_the_window(js);
    timers::GLOBALS.iter().try_for_each(|(name, _)| trust_global(name, js))?;
    refuse_reflection(js)
}

/// Performs a task's steps, and then a microtask checkpoint.
pub(super) fn run(command: &Command, js: &mut Context) -> JsResult<()> {
    match *command {
        Command::Open => parser::open(js)?,
        Command::Task(job) => tasks::run(job, js)?,
        Command::IdleTimeout(job) => idle::time_out(job, js)?,
        Command::LayOut => dom::layout::lay_out(js),
        Command::UpdateTheRendering => frames::update_the_rendering(js)?,
    }
    callbacks::checkpoint(js)?;
    timers::end_task(js);
    frames::report_need(js)?;
    match state::<Interests>(js).widened() {
        Some(_) => Err(incomplete(js, "the question has to be put again".to_owned())),
        None => Ok(()),
    }
}
