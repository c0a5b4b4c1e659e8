//! Node's JavaScript side: its globals and built-in modules, and what each command runs.
//!
//! Imports go one way: from `base`, through `process_state`, `ticks` and `listeners`, to the APIs that
//! a program sees, and then to `builtins` and `modules`.

mod abort;
mod base;
mod buffer;
mod builtins;
mod crypto;
mod drain;
mod emitter;
mod errors;
mod event;
mod event_target;
mod exit;
mod file_url;
mod fs;
mod immediates;
mod library;
mod listeners;
mod modules;
mod ports;
mod process;
mod process_state;
mod promise_timers;
mod shutdown;
mod signals;
mod stdio;
mod ticks;
mod timeouts;
mod util;
mod warnings;

use std::sync::Arc;

use boa_engine::{Context, JsResult, property::PropertyDescriptor};
use loopcheck_core::{Program, Rule};
use loopcheck_model::node::{Command, Effect, Status};

use super::{disk::Disk, loader::Loader, version::Version};
use crate::js::{self, HostHooks, value_global};
pub(super) use base::NodeState;
use base::emit;
pub(super) use modules::check_commonjs;

pub(super) const HOOKS: HostHooks = HostHooks {
    global,
    unlisted_global: |_, _| None,
    track_rejection: drain::track_rejection,
    load_module: modules::load_imported,
    import: modules::import,
    import_meta: modules::fill_import_meta,
};

pub(super) fn new_state(version: Version, disk: Arc<Disk>, loader: Arc<Loader>) -> NodeState {
    NodeState { version, disk, loader, internals: builtins::INTERNALS, build_process: process::build }
}

fn global(name: &str, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let class = match name {
        "global" => return value_global(js.global_object()),
        "process" => return value_global(process_state::object(js)?),
        "queueMicrotask" => return value_global(js::host_function(js, name, drain::queue_microtask)),
        "AbortController" => &abort::CONTROLLER,
        "AbortSignal" => &abort::SIGNAL,
        "BroadcastChannel" => &ports::BROADCAST_CHANNEL,
        "Buffer" => &buffer::BUFFER,
        "CustomEvent" => &event::CUSTOM_EVENT,
        "DOMException" => &errors::DOM_EXCEPTION,
        "Event" => &event::EVENT,
        "EventTarget" => &event_target::EVENT_TARGET,
        "MessageChannel" => &ports::CHANNEL,
        "MessageEvent" => &event::MESSAGE_EVENT,
        "MessagePort" => &ports::PORT,
        "URL" => &file_url::URL,
        _ => return builtins::timer_function(name, js)?.map_or(Ok(None), value_global),
    };
    value_global(class.constructor(js))
}

pub(super) fn run(command: Command, program: &Program, js: &mut Context) -> JsResult<()> {
    let result = match command {
        Command::Main => modules::run_main(program, js),
        Command::Drain => drain::drain(js),
        Command::Timer(job) => timeouts::fire(job, js),
        Command::Immediate(job) => immediates::fire(job, js),
        Command::Done(job) => fs::complete(job, js),
        Command::Message(port, _) => ports::deliver(port, js),
        Command::Closed(port) => ports::report_closed(port, js),
        Command::Pick(_) => unreachable!("this executor refuses racing writes, and so asks for no choice"),
        Command::Stream(..) => unreachable!("this executor has no sockets"),
        Command::BeforeExit => shutdown::before_exit(js),
        Command::Exit => shutdown::natural_exit(js),
    };
    if let Err(thrown) = js::caught(result, js)? {
        emit(js, Effect::Threw);
        exit::uncaught(thrown, "uncaughtException", js)?;
    }
    let status = Status {
        needs_drain: drain::is_needed(js),
        has_referenced_timers: timeouts::any_referenced(js),
        has_referenced_immediates: immediates::any_referenced(js),
        ends_silently: shutdown::is_silent(js)?,
    };
    if status.needs_drain {
        js::rule(js, Rule::TickDrain);
    }
    emit(js, Effect::Finished(status));
    Ok(())
}
