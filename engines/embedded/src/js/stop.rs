//! Ending a run before its loop does.
//!
//! The first reason stands, even if the error that carries it is dropped.

use std::path::Path;

use boa_engine::{Context, JsError, JsResult, JsValue, error::PanicError};
use loopcheck_model::Stop;

use super::{kernel::kernel, location, reuse};

/// Ends the run. The error cannot be caught, and nothing that the program does afterwards counts.
pub(crate) fn stop(js: &mut Context, why: Stop) -> JsError {
    kernel(js).stop.get_or_insert(why);
    // Boa need not tidy up after code that is cut off.
    if js.stack_trace().next().is_some() {
        reuse::forbid(js);
    }
    PanicError::new("stopped").into()
}

/// Ends the run at something that is not modelled. `what` names it, such as "`fs.watch`".
pub(crate) fn refuse(js: &mut Context, what: impl AsRef<str>) -> JsError {
    let place = location::describe_current(js);
    stop(js, Stop::Unsupported(format!("{} ({place})", what.as_ref())))
}

/// The same for something at a line of a source that is not running.
pub(crate) fn refuse_at(js: &mut Context, what: impl AsRef<str>, path: &Path, line: u32) -> JsError {
    match location::in_file(path, line, js) {
        Some(place) => stop(js, Stop::Unsupported(format!("{} ({place})", what.as_ref()))),
        None => refuse(js, what),
    }
}

/// Ends the run at a limit.
pub(crate) fn incomplete(js: &mut Context, reason: String) -> JsError {
    stop(js, Stop::Incomplete(reason))
}

/// Fails if the run has been stopped. Boa loses such an error when an async function resumes.
pub(super) fn check_running(js: &mut Context) -> JsResult<()> {
    match kernel(js).stop.clone() {
        Some(why) => Err(stop(js, why)),
        None => Ok(()),
    }
}

/// `try`: gives what was thrown as a value. The end of the run passes through.
pub(crate) fn caught<T>(result: Result<T, JsError>, js: &mut Context) -> JsResult<Result<T, JsValue>> {
    check_running(js)?;
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => error.into_opaque(js).map(Err),
    }
}
