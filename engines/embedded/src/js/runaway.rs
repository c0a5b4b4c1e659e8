//! Code that runs too long or too deep.

use boa_engine::{
    Context, JsError,
    error::{EngineError, RuntimeLimitError},
    vm::RuntimeLimits,
};
use loopcheck_core::{End, Limits};
use loopcheck_model::Stop;

/// V8 overflows its stack at about 11,000 calls.
const MAX_CALL_DEPTH: usize = 8_000;

pub(super) fn limit(js: &mut Context, limits: Limits) {
    let engine = js.runtime_limits_mut();
    engine.set_loop_iteration_limit(limits.iterations);
    engine.set_recursion_limit(MAX_CALL_DEPTH);
    engine.set_stack_size_limit(usize::MAX);
}

/// Boa drops a limit's error when it resumes an async function, as if the function had ended.
/// Such code therefore runs unlimited, and only the bounds on the whole process hold it.
pub(super) fn without_limits<T>(js: &mut Context, run: impl FnOnce(&mut Context) -> T) -> T {
    let limits: RuntimeLimits = js.runtime_limits();
    js.runtime_limits_mut().disable_loop_iteration_limit();
    js.runtime_limits_mut().set_recursion_limit(usize::MAX);
    let result = run(js);
    js.set_runtime_limits(limits);
    result
}

/// What an error that ended a command means.
pub(super) fn stop_for(error: &JsError) -> Stop {
    match error.as_engine() {
        Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => Stop::End(End::Hung),
        Some(EngineError::RuntimeLimit(_)) => {
            Stop::Incomplete(format!("its calls nest more than {MAX_CALL_DEPTH} deep"))
        }
        _ => Stop::Incomplete(format!("the embedded executor failed: {error}")),
    }
}
