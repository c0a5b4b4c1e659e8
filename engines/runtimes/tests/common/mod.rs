//! What the checks on processes and on browsers share.

pub mod runaways;
pub mod waiting;

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits, Outcome, Program, RunError, RunOptions};

/// A check's name, and the check.
pub type Check = (&'static str, fn(&dyn Engine));

/// Lists functions under their own names.
macro_rules! checks {
    ($($check:ident),* $(,)?) => { &[$((stringify!($check), $check)),*] };
}
pub(crate) use checks;

/// How to open the engine, unless its tests are to be ignored.
pub fn spec(id: &str) -> Option<String> {
    loopcheck_runtimes::specs_under_test(id).into_iter().next()
}

/// Limits that a loaded machine does not reach by being slow.
pub fn patient() -> Limits {
    Limits { timeout: Duration::from_secs(40), ..Limits::default() }
}

/// A program's first run.
pub fn run(engine: &dyn Engine, program: &Program, limits: Limits) -> Result<Outcome, RunError> {
    engine.run(program, &RunOptions { attempt: 0, limits })
}

#[track_caller]
pub fn assert_end(engine: &dyn Engine, source: &str, limits: Limits, log: &[&str], end: End) {
    let expected = Outcome { end, ..Outcome::idle(log.iter().copied()) };
    assert_eq!(run(engine, &Program::script(source), limits), Ok(expected), "{source}");
}

/// The log of a run that must hit a limit, with `words` in the reason.
#[track_caller]
pub fn log_at_limit(engine: &dyn Engine, source: &str, limits: Limits, words: &str) -> Vec<String> {
    match run(engine, &Program::script(source), limits) {
        Err(RunError::Limit { reason, log }) if reason.contains(words) => log,
        other => panic!("expected a limit with `{words}`, got {other:?} from {source}"),
    }
}
