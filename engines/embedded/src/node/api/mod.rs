//! Node's JavaScript side: its globals and built-in modules, and what each command runs.

mod abort;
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
mod modules;
mod ports;
mod process;
mod promise_timers;
mod stdio;
mod timeouts;
mod util;

use std::sync::Arc;

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};
use loopcheck_core::{Program, Rule};
use loopcheck_model::node::{Command, Effect, Status};

use super::{disk::Disk, version::Version};
use crate::js::{self, HostHooks, value_global};
pub(super) use modules::{Loader, check_commonjs};

/// All that Node's APIs keep, in one realm.
struct State {
    version: Version,
    disk: Arc<Disk>,
    loader: Arc<Loader>,
    drain: drain::Queues,
    process: process::Process,
    stdio: stdio::Stdio,
    timeouts: timeouts::Timeouts,
    immediates: immediates::Immediates,
    emitters: emitter::Emitters,
    targets: event_target::Targets,
    signals: abort::Signals,
    ports: ports::Ports,
    fs: fs::Files,
    modules: modules::Modules,
}

fn node(js: &mut Context) -> &mut State {
    js::state(js)
}

fn emit(js: &mut Context, effect: Effect) {
    js::emit(js, effect);
}

const UNDEFINED: JsResult<JsValue> = Ok(JsValue::undefined());

/// `object[method](...args)`, so that a method which the program has replaced is the one called.
fn invoke(object: &JsValue, method: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    js::call(&js::get(object, method, js)?, object, args, js)
}

/// Sets the name that `Object.prototype.toString` shows.
fn tag(object: &JsObject, name: &str) {
    let property = PropertyDescriptor::builder().value(js::string(name)).writable(false).enumerable(false);
    object.insert_property(JsSymbol::to_string_tag(), property.configurable(true));
}

/// Adds what `Timeout` and `Immediate` have in common.
fn finish_handle(prototype: &JsObject, clear: js::Native, js: &mut Context) {
    // A real handle is in a linked list, on which `JSON.stringify` may throw.
    prototype.insert_property(js::string("toJSON"), js::refusal("the JSON of a timer".to_owned(), js));
    if js::has_member(js::host(js), "Symbol", "dispose") {
        let dispose = js::closure(js, (), move |this, _, (), js| clear(this, std::slice::from_ref(this), js));
        prototype.create_data_property(JsSymbol::dispose(), dispose, js).ok();
    }
}

pub(super) fn install(version: Version, disk: Arc<Disk>, loader: Arc<Loader>, js: &mut Context) {
    let state = State {
        version,
        disk,
        loader,
        drain: Default::default(),
        process: Default::default(),
        stdio: Default::default(),
        timeouts: Default::default(),
        immediates: Default::default(),
        emitters: Default::default(),
        targets: Default::default(),
        signals: Default::default(),
        ports: Default::default(),
        fs: Default::default(),
        modules: Default::default(),
    };
    js::insert_state(js, state);
    let hooks = HostHooks {
        global,
        unlisted_global: |_, _| None,
        track_rejection: drain::track_rejection,
        load_module: modules::load_imported,
        import: modules::import,
        import_meta: modules::fill_import_meta,
    };
    hooks.install(js);
}

fn global(name: &str, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let class = match name {
        "global" => return value_global(js.global_object()),
        "process" => return value_global(process::object(js)?),
        "queueMicrotask" => return value_global(js::function(js, name, drain::queue_microtask)),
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
        Command::BeforeExit => exit::before_exit(js),
        Command::Exit => exit::natural_exit(js),
    };
    if let Err(thrown) = js::caught(result, js)? {
        emit(js, Effect::Threw);
        exit::uncaught(thrown, "uncaughtException", js)?;
    }
    let status = Status {
        needs_drain: drain::is_needed(js),
        has_referenced_timers: node(js).timeouts.referenced > 0,
        has_referenced_immediates: node(js).immediates.referenced > 0,
        ends_silently: exit::is_silent(js)?,
    };
    if status.needs_drain {
        js::rule(js, Rule::TickDrain);
    }
    emit(js, Effect::Finished(status));
    Ok(())
}
