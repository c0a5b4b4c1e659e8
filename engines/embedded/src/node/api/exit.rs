//! Uncaught exceptions, `process.exit`, and the exit code.

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};
use loopcheck_core::{End, Rule, StepKind};
use loopcheck_model::Stop;

use super::{
    base::{UNDEFINED, node},
    immediates, process_state,
};
use crate::js::{self, string};

const UNCAUGHT: i32 = 1;
const HANDLER_THREW: i32 = 7;
/// `process.exitCode`, if it is set.
pub(super) fn exit_code(js: &mut Context) -> JsResult<Option<i32>> {
    let Some(process) = process_state::get(js).object.clone() else { return Ok(None) };
    let code = js::get(&process.into(), "exitCode", js)?;
    if code.is_null_or_undefined() {
        return Ok(None);
    }
    code.as_i32().map(Some).ok_or_else(|| js::refuse(js, "an exit code that is not a whole number"))
}

pub(super) fn set_exit_code(code: JsValue, js: &mut Context) -> JsResult<()> {
    js::set(&process_state::object(js)?, "exitCode", code, js)
}

pub(super) fn end(end: End, js: &mut Context) -> JsError {
    js::flush(js).err().unwrap_or_else(|| js::stop(js, Stop::End(end)))
}

/// Ends the run with `process.exitCode`, or else with `default`.
pub(super) fn exit_with(default: i32, js: &mut Context) -> JsError {
    match exit_code(js) {
        Ok(code) => end(End::Exit { code: code.unwrap_or(default) & 0xff }, js),
        Err(error) => error,
    }
}

/// `createOnGlobalUncaughtException`. It returns only if a handler takes the exception.
pub(super) fn uncaught(error: JsValue, origin: &str, js: &mut Context) -> JsResult<()> {
    js::threw(js, &error, origin == "unhandledRejection");
    js::announce_event(js, StepKind::Task, Rule::UncaughtExceptions, "uncaughtException");
    let args = [error.clone(), string(origin).into()];
    let monitored = node(js).version.monitors_exceptions;
    let monitor =
        if monitored { process_state::emit("uncaughtExceptionMonitor", &args, js) } else { Ok(false) };
    let handled = monitor.and_then(|_| process_state::emit("uncaughtException", &args, js));
    match js::caught(handled, js)? {
        Ok(true) => {
            // This makes sure of one more turn, in which a missed drain can happen.
            let nothing = js::function(js, "noop", |_, _, _| UNDEFINED);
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
    if process_state::start_exiting(js) {
        set_exit_code(UNCAUGHT.into(), js)?;
        let emitted = emit_exit(UNCAUGHT, js);
        js::caught(emitted, js)?.ok();
    }
    Err(exit_with(UNCAUGHT, js))
}

fn emit_exit(code: i32, js: &mut Context) -> JsResult<bool> {
    js::announce_event(js, StepKind::Task, Rule::ProcessExit, "exit");
    process_state::emit("exit", &[code.into()], js)
}

pub(super) fn process_exit(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.get_or_undefined(0).is_undefined() {
        set_exit_code(args[0].clone(), js)?;
    }
    if process_state::start_exiting(js) {
        emit_exit(exit_code(js)?.unwrap_or(0), js)?;
    }
    Err(exit_with(0, js))
}
