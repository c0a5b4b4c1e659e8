//! The browser's side of JavaScript: its globals, and what each command does.

pub(super) mod abort;
pub(super) mod callbacks;
pub(super) mod event;
pub(super) mod event_kinds;
pub(super) mod exception;
mod fetch;
mod frames;
mod globals;
pub(super) mod handlers;
pub(super) mod idl;
mod idle;
mod input;
mod intersection;
mod keyboard;
mod listeners;
mod messages;
mod modelled_events;
mod modules;
pub(super) mod parser;
mod promises;
mod rejections;
mod resize;
mod scheduler;
pub(super) mod scripts;
pub(super) mod store;
pub(super) mod target;
mod tasks;
mod timers;

use std::sync::Arc;

use boa_engine::{Context, JsResult};
use loopcheck_model::browser::Command;

use super::{
    interests::{Interest, Interests},
    page::Page,
};
use crate::js::{HostHooks, incomplete, insert_state, state};

pub(super) fn install(page: Arc<Page>, interests: Interests, js: &mut Context) -> JsResult<()> {
    insert_state(js, page);
    insert_state(js, interests);
    let hooks = HostHooks {
        global: globals::build,
        unlisted_global: globals::unlisted,
        track_rejection: rejections::track,
        load_module: modules::load,
        import: modules::import,
        import_meta: modules::fill_meta,
    };
    hooks.install(js);
    globals::name_the_window(js);
    Ok(())
}

/// Performs a task's steps, and then a microtask checkpoint.
pub(super) fn run(command: &Command, js: &mut Context) -> JsResult<()> {
    match *command {
        Command::Open => parser::open(js)?,
        Command::Task(job) => tasks::run(job, js)?,
        Command::IdleTimeout(job) => idle::time_out(job, js)?,
        Command::LayOut => super::dom::layout::lay_out(js),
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

pub(super) fn page(js: &mut Context) -> Arc<Page> {
    state::<Arc<Page>>(js).clone()
}

/// Whether the tasks behind `interest` are being run.
pub(super) fn attends_to(interest: Interest, js: &mut Context) -> bool {
    state::<Interests>(js).has(interest)
}

/// The program has done something that depends on the tasks behind `interest`.
pub(super) fn notice(interest: Interest, js: &mut Context) {
    state::<Interests>(js).notice(interest);
}
