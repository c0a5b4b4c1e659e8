//! How a process ends when its loop has nothing left to do.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopcheck_core::{End, Rule};

use super::{
    base::node,
    drain, emitter,
    exit::{end, exit_code, exit_with, set_exit_code, uncaught},
    modules, process_state, stdio,
};
use crate::js::{self, string};

const UNSETTLED_AWAIT: i32 = 13;

/// Whether the process could end now without running or changing anything.
pub(super) fn is_silent(js: &mut Context) -> JsResult<bool> {
    let unchanged = |process: &JsObject| {
        let own = |name: &str| js::own_property(process, string(name));
        own("emit").is_none()
            && own("exitCode").is_none_or(|code| code.value().is_some_and(JsValue::is_undefined))
    };
    Ok(process_state::get(js).object.as_ref().is_none_or(unchanged)
        && !stdio::has_written_to_stdout(js)
        && !process_state::is_emit_replaced(js)
        && !emitter::process_listens("beforeExit", js)?
        && !emitter::process_listens("exit", js)?
        && !modules::main_is_unsettled(js))
}

pub(super) fn before_exit(js: &mut Context) -> JsResult<()> {
    js::rule(js, Rule::ProcessExit);
    process_state::emit("beforeExit", &[exit_code(js)?.unwrap_or(0).into()], js).map(drop)
}

pub(super) fn natural_exit(js: &mut Context) -> JsResult<()> {
    process_state::get(js).exiting = true;
    let mut announced = exit_code(js)?;
    if announced.is_none() && modules::main_is_unsettled(js) {
        set_exit_code(UNSETTLED_AWAIT.into(), js)?;
        announced = node(js).version.announces_unsettled_await.then_some(UNSETTLED_AWAIT);
    }
    let result =
        process_state::emit("exit", &[announced.unwrap_or(0).into()], js).and_then(|_| drain::drain(js));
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
