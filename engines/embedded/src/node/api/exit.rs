//! Uncaught exceptions, and the ways that a process ends.

use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue};
use loopcheck_core::{End, Rule, StepKind};
use loopcheck_model::Stop;

use super::{drain, emitter, immediates, modules, node, process};
use crate::js::{self, string};

const UNCAUGHT: i32 = 1;
const HANDLER_THREW: i32 = 7;
const UNSETTLED_AWAIT: i32 = 13;

/// `process.exitCode`, if it is set.
fn exit_code(js: &mut Context) -> JsResult<Option<i32>> {
    let Some(process) = node(js).process.object.clone() else { return Ok(None) };
    let code = js::get(&process.into(), "exitCode", js)?;
    if code.is_null_or_undefined() {
        return Ok(None);
    }
    code.as_i32().map(Some).ok_or_else(|| js::refuse(js, "an exit code that is not a whole number"))
}

fn set_exit_code(code: JsValue, js: &mut Context) -> JsResult<()> {
    js::set(&process::object(js)?, "exitCode", code, js)
}

fn end(end: End, js: &mut Context) -> JsError {
    js::flush(js).err().unwrap_or_else(|| js::stop(js, Stop::End(end)))
}

fn exit_with(default: i32, js: &mut Context) -> JsError {
    exit_code(js)
        .map_or_else(|error| error, |code| end(End::Exit { code: code.unwrap_or(default) & 0xff }, js))
}

/// Whether the process could end now without running or changing anything.
pub(super) fn is_silent(js: &mut Context) -> JsResult<bool> {
    let unchanged = |process: &JsObject| {
        let own = |name: &str| js::own_property(process, string(name));
        own("emit").is_none()
            && own("exitCode").is_none_or(|code| code.value().is_some_and(JsValue::is_undefined))
    };
    Ok(node(js).process.object.as_ref().is_none_or(unchanged)
        && !node(js).stdio.wrote_to_stdout
        && !emitter::is_emit_replaced(js)
        && !process::listens("beforeExit", js)?
        && !process::listens("exit", js)?
        && !modules::main_is_unsettled(js))
}

/// `createOnGlobalUncaughtException`. It returns only if a handler takes the exception.
pub(super) fn uncaught(error: JsValue, origin: &str, js: &mut Context) -> JsResult<()> {
    js::threw(js, &error, origin == "unhandledRejection");
    js::announce_event(js, StepKind::Task, Rule::UncaughtExceptions, "uncaughtException");
    let args = [error.clone(), string(origin).into()];
    let monitored = node(js).version.monitors_exceptions;
    let monitor = if monitored { process::emit("uncaughtExceptionMonitor", &args, js) } else { Ok(false) };
    let handled = monitor.and_then(|_| process::emit("uncaughtException", &args, js));
    match js::caught(handled, js)? {
        Ok(true) => {
            // This makes sure of one more turn, in which a missed drain can happen.
            let nothing = js::function(js, "noop", |_, _, _| super::UNDEFINED);
            immediates::start(nothing.into(), Vec::new(), "Node's own empty immediate", js);
            return Ok(());
        }
        Ok(false) => js::note_fatal_error(&error, js),
        Err(thrown) => {
            js::threw(js, &thrown, false);
            js::note_fatal_error(&thrown, js);
            return Err(end(End::Exit { code: HANDLER_THREW }, js));
        }
    }
    if !std::mem::replace(&mut node(js).process.exiting, true) {
        set_exit_code(UNCAUGHT.into(), js)?;
        let emitted = emit_exit(UNCAUGHT, js);
        js::caught(emitted, js)?.ok();
    }
    Err(exit_with(UNCAUGHT, js))
}

fn emit_exit(code: i32, js: &mut Context) -> JsResult<bool> {
    js::announce_event(js, StepKind::Task, Rule::ProcessExit, "exit");
    process::emit("exit", &[code.into()], js)
}

pub(super) fn process_exit(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.get_or_undefined(0).is_undefined() {
        set_exit_code(args[0].clone(), js)?;
    }
    if !std::mem::replace(&mut node(js).process.exiting, true) {
        emit_exit(exit_code(js)?.unwrap_or(0), js)?;
    }
    Err(exit_with(0, js))
}

pub(super) fn before_exit(js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::ProcessExit);
    process::emit("beforeExit", &[exit_code(js)?.unwrap_or(0).into()], js).map(drop)
}

pub(super) fn natural_exit(js: &mut Context) -> JsResult<()> {
    node(js).process.exiting = true;
    let mut announced = exit_code(js)?;
    if announced.is_none() && modules::main_is_unsettled(js) {
        set_exit_code(UNSETTLED_AWAIT.into(), js)?;
        announced = node(js).version.announces_unsettled_await.then_some(UNSETTLED_AWAIT);
    }
    let result = process::emit("exit", &[announced.unwrap_or(0).into()], js).and_then(|_| drain::drain(js));
    if let Err(thrown) = js::caught(result, js)? {
        uncaught(thrown, "uncaughtException", js)?;
        return Err(js::refuse(js, "handling an exception from an `exit` listener"));
    }
    Err(if exit_code(js)?.is_some_and(|code| code & 0xff != 0) {
        exit_with(0, js)
    } else {
        end(End::Idle, js)
    })
}
