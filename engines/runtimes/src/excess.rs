//! The reasons for stopping a run at a limit, in the same words for every engine.

use loopcheck_core::Limits;

/// The most that one run may print.
pub(crate) const MOST_OUTPUT_MB: u64 = 64;

pub(crate) fn output() -> String {
    format!("it printed more than {MOST_OUTPUT_MB} MiB")
}

pub(crate) fn lines(limits: &Limits) -> String {
    format!("it printed more than {} lines; raise `--max-lines`", limits.lines)
}

pub(crate) fn memory(limits: &Limits) -> String {
    format!("it used more than {} MiB; raise `--memory`", limits.memory_mb)
}

/// `state` says what the program was doing.
pub(crate) fn time(limits: &Limits, state: &str) -> String {
    format!("after {:?} {state}; raise `--timeout`", limits.timeout)
}
