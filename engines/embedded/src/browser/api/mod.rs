//! The browser's side of JavaScript: its globals, and what each command does.

mod dialogs;
mod fetch;
mod frames;
mod globals;
mod idle;
mod input;
mod intersection;
mod keyboard;
mod load;
mod messages;
mod module_fetches;
mod module_map;
mod modules;
mod parser;
mod resize;
mod scheduler;
mod scripts;
mod timers;
mod user;

use std::sync::Arc;

use boa_engine::{Context, JsResult};
use loopcheck_model::browser::Command;

use super::{
    bindings::{browser_state, realm::BrowserState, tasks},
    dom::{data::layout, interfaces, targets::Targets},
    events::{rejections, stack},
    interests::Interests,
    page::Page,
};
use crate::js::{HostHooks, incomplete, refuse_reflection, trust_global};

pub(super) fn new_state(page: Arc<Page>, interests: Interests) -> BrowserState {
    BrowserState {
        page,
        interests,
        nodes: &Targets,
        create_wrapper: interfaces::create_wrapper,
        prepare_script: scripts::prepare,
    }
}

pub(super) const HOOKS: HostHooks = HostHooks {
    global: globals::build,
    unlisted_global: globals::unlisted,
    track_rejection: rejections::track,
    load_module: module_map::load,
    import: modules::import,
    import_meta: modules::fill_meta,
};

pub(super) fn install(js: &mut Context) -> JsResult<()> {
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
        Command::LayOut => layout::lay_out(js),
        Command::UpdateTheRendering => frames::update_the_rendering(js)?,
    }
    stack::checkpoint(js)?;
    timers::end_task(js);
    frames::report_need(js)?;
    match browser_state(js).interests.widened() {
        Some(_) => Err(incomplete(js, "the question has to be put again".to_owned())),
        None => Ok(()),
    }
}
