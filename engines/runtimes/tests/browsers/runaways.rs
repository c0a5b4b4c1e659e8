//! Programs that never end, and those that only look so.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits, Outcome, Program, RunError, RunOptions};

use crate::{Check, assert_log, checks, patient};

pub const CHECKS: &[Check] = checks![
    tasks_that_never_end_are_endless,
    a_long_program_is_not_a_runaway,
    awaiting_for_ever_is_starved,
    a_hung_callback_keeps_all_that_it_printed,
];
pub const ON_CHROMIUM: &[Check] = checks![
    a_finite_busy_wait_is_not_hung,
    a_loop_inside_a_microtask_is_hung,
    counted_microtasks_are_starved,
    endless_output_hits_the_limit,
    endless_allocation_hits_the_limit,
    a_far_timer_hits_the_limit_at_once,
];

fn run(engine: &dyn Engine, source: &str, limits: Limits) -> Result<Outcome, RunError> {
    engine.run(&Program::script(source), &RunOptions { attempt: 0, limits })
}

#[track_caller]
fn assert_end(engine: &dyn Engine, source: &str, limits: Limits, log: &[&str], end: End) {
    assert_eq!(
        run(engine, source, limits),
        Ok(Outcome { end, ..Outcome::idle(log.iter().copied()) }),
        "{source}"
    );
}

/// The log of a run that must hit the limit that `flag` raises.
#[track_caller]
fn log_at_limit(engine: &dyn Engine, source: &str, limits: Limits, flag: &str) -> Vec<String> {
    match run(engine, source, limits) {
        Err(RunError::Limit { reason, log }) if reason.contains(flag) => log,
        other => panic!("expected the limit of {flag}, got {other:?}"),
    }
}

fn tasks_that_never_end_are_endless(engine: &dyn Engine) {
    let limits = Limits { tasks: 500, ..patient() };
    for source in [
        "(function frame() { requestAnimationFrame(frame) })(); console.log('line')",
        "setInterval(() => {}, 10); setTimeout(() => console.log('line'), 800)",
        "onmessage = () => postMessage(''); postMessage(''); console.log('line')",
    ] {
        assert_end(engine, source, limits, &["line"], End::Endless);
    }
}

fn a_long_program_is_not_a_runaway(engine: &dyn Engine) {
    let source = "const end = Date.now() + 800;
        (function poll() { Date.now() < end ? setTimeout(poll, 10) : count() })();
        async function count() { for (let n = 0; n < 1e6; n++) await null; console.log('done'); }";
    assert_log(engine, &Program::script(source), &["done"]);
}

fn awaiting_for_ever_is_starved(engine: &dyn Engine) {
    let source = "console.log('script'); setTimeout(async () => { for (;;) await null; }); setTimeout(console.log, 50)";
    assert_end(engine, source, Limits::default(), &["script"], End::Starved);
}

pub fn a_hung_callback_keeps_all_that_it_printed(engine: &dyn Engine) {
    let source = "Promise.resolve().then(() => {});
        onmessage = () => { for (let n = 0; n < 2000; n++) console.log('x'.repeat(200)); while (true); };
        postMessage('')";
    let outcome = run(engine, source, Limits::default()).unwrap();
    assert_eq!((outcome.log.len(), outcome.end), (2000, End::Hung));
}

/// It takes longer than the two seconds after which a silent loop is hung.
fn a_finite_busy_wait_is_not_hung(engine: &dyn Engine) {
    let source =
        "const start = new Date(); while (true) if (new Date() - start > 3000) break; console.log('done')";
    assert_end(engine, source, Limits::default(), &["done"], End::Idle);
}

fn a_loop_inside_a_microtask_is_hung(engine: &dyn Engine) {
    let source = "(async () => { await null; await null; new Promise(() => { for (;;); }); })(); console.log('script')";
    assert_end(engine, source, Limits::default(), &["script"], End::Hung);
}

fn counted_microtasks_are_starved(engine: &dyn Engine) {
    let limits = Limits { microtasks: 5_000, ..patient() };
    let chain = |length| {
        format!(
            "let n = 0; (function next() {{ n++ < {length} ? queueMicrotask(next) : console.log('done') }})()"
        )
    };
    assert_end(engine, &chain(4_900), limits, &["done"], End::Idle);
    assert_end(engine, &chain(9_000), limits, &[], End::Starved);
}

fn endless_output_hits_the_limit(engine: &dyn Engine) {
    let log = log_at_limit(
        engine,
        "for (let n = 0;; n++) console.log(n)",
        Limits { lines: 5_000, ..patient() },
        "--max-lines",
    );
    assert!(log.into_iter().eq((0..5_000).map(|n| n.to_string())));
}

fn endless_allocation_hits_the_limit(engine: &dyn Engine) {
    let source = "console.log('start'); const kept = []; for (;;) kept.push(new Array(100_000).fill(0.5))";
    assert_eq!(log_at_limit(engine, source, Limits { memory_mb: 400, ..patient() }, "--memory"), ["start"]);
}

/// Waiting for the timeout would outlast any test run.
fn a_far_timer_hits_the_limit_at_once(engine: &dyn Engine) {
    let limits = Limits { timeout: Duration::from_secs(86_400), ..Limits::default() };
    let source =
        "setTimeout(() => console.log('weeks away'), 2e9); setTimeout(() => console.log('soon'), 20)";
    assert_eq!(log_at_limit(engine, source, limits, "--timeout"), ["soon"]);
}
