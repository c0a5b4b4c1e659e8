//! Code that runs too long or too deep.

mod counting;
mod loops;

use boa_engine::{
    Context, JsError,
    error::{EngineError, RuntimeLimitError},
    vm::RuntimeLimits,
};
use loopcheck_core::{End, Limits};
use loopcheck_model::Stop;

use super::kernel::kernel;
use loops::is_in_endless_loop;

/// V8 overflows its stack at about 11,000 calls.
const MAX_CALL_DEPTH: usize = 8_000;

/// After this many tasks, or microtasks in a row, a program that cannot count will never stop.
const ENOUGH_WITHOUT_COUNTING: usize = 5_000;

/// What to say after `count` tasks (for [`End::Endless`]) or microtasks in a row, if anything.
pub(super) fn judge(count: usize, end: End, js: &mut Context) -> Option<Stop> {
    let kernel = kernel(js);
    let (limit, what, flag) = match end {
        End::Endless => (kernel.limits.tasks, "callbacks", "tasks"),
        _ => (kernel.limits.microtasks, "microtasks in a row", "microtasks"),
    };
    if count <= limit && count != ENOUGH_WITHOUT_COUNTING {
        return None;
    }
    let may_be_stopped = end == End::Endless && kernel.jobs.has_long_waiter();
    if !may_be_stopped && !kernel.sources.iter().any(|source| counting::can_count(source)) {
        return Some(Stop::End(end));
    }
    let can_count_far = || kernel.sources.iter().any(|source| counting::can_count_far(source));
    (count > limit).then(|| match may_be_stopped || can_count_far() {
        true => Stop::Incomplete(format!("it runs more than {limit} {what} (raise --max-{flag})")),
        false => Stop::Presumed(end),
    })
}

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
pub(super) fn stop_for(error: &JsError, js: &mut Context) -> Stop {
    Stop::Incomplete(match error.as_engine() {
        Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => {
            if is_in_endless_loop(error, js) {
                return Stop::End(End::Hung);
            }
            let most = kernel(js).limits.iterations;
            format!("a loop turns more than {most} times (raise --max-iterations)")
        }
        Some(EngineError::RuntimeLimit(_)) => format!("its calls nest more than {MAX_CALL_DEPTH} deep"),
        _ => format!("the JavaScript engine failed: {error}"),
    })
}
