//! Programs that never end in a browser, and those that only look so.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits};

use crate::common::{Check, assert_end, checks, log_at_limit, patient};

pub const CHECKS: &[Check] = checks![
    frames_and_messages_can_be_endless,
    a_long_program_is_not_a_runaway,
    a_hung_callback_keeps_all_that_it_printed,
];
pub const ON_CHROMIUM: &[Check] = checks![
    a_closed_loop_counts_only_where_it_is_run,
    a_computation_that_was_taken_for_stuck_finishes,
    a_timer_may_end_a_chain_of_messages,
    counted_microtasks_are_starved,
    a_runaway_after_a_hurried_loop_keeps_its_lines,
    endless_allocation_hits_the_limit,
    a_far_timer_hits_the_limit_at_once,
];

fn frames_and_messages_can_be_endless(engine: &dyn Engine) {
    for source in [
        "(function frame() { requestAnimationFrame(frame) })(); console.log('line')",
        "onmessage = () => postMessage(''); postMessage(''); console.log('line')",
    ] {
        assert_end(engine, source, Limits { tasks: 500, ..patient() }, &["line"], End::Endless);
    }
}

fn a_long_program_is_not_a_runaway(engine: &dyn Engine) {
    let source = "const end = Date.now() + 8 * 100;
        (function poll() { Date.now() < end ? setTimeout(poll, 10) : count() })();
        async function count() { for (let n = 0; n < 100 * 100; n++) await null; console.log('done'); }";
    assert_end(engine, source, patient(), &["done"], End::Idle);
}

pub fn a_hung_callback_keeps_all_that_it_printed(engine: &dyn Engine) {
    let source =
        "onmessage = () => { for (let n = 0; n < 2000; n++) console.log('x'.repeat(200)); while (true); };
        postMessage('')";
    assert_end(engine, source, patient(), &["x".repeat(200).as_str(); 2000], End::Hung);
}

fn a_closed_loop_counts_only_where_it_is_run(engine: &dyn Engine) {
    assert_end(engine, "console.log('done'); if (!window) for (;;);", patient(), &["done"], End::Idle);
    let limits = Limits { timeout: Duration::from_secs(2), ..Limits::default() };
    assert_eq!(
        log_at_limit(engine, "console.log('for (;;);'); for (;;);", limits, "--timeout"),
        ["for (;;);"]
    );
}

/// An event's time stamp is a clock that the runner does not see.
fn a_computation_that_was_taken_for_stuck_finishes(engine: &dyn Engine) {
    let source = "const now = () => new Event('').timeStamp, start = now();
        while (true) if (now() - start > 25 * 100) break;
        Promise.resolve('done').then(console.log);";
    assert_end(engine, source, patient(), &["done"], End::Idle);
}

fn a_timer_may_end_a_chain_of_messages(engine: &dyn Engine) {
    let source = "let done; setTimeout(() => console.log((done = 'done')), 700);
        onmessage = () => done || postMessage(''); postMessage('')";
    assert_end(engine, source, Limits { tasks: 50, ..patient() }, &["done"], End::Idle);
}

fn counted_microtasks_are_starved(engine: &dyn Engine) {
    let limits = Limits { microtasks: 5_000, ..patient() };
    let chain = |test| {
        format!("let n = 0; (function next() {{ {test} ? queueMicrotask(next) : console.log('done') }})()")
    };
    assert_end(engine, &chain("n++ < 49 * 100"), limits, &["done"], End::Idle);
    assert_end(engine, &chain("true"), limits, &[], End::Starved);
}

fn a_runaway_after_a_hurried_loop_keeps_its_lines(engine: &dyn Engine) {
    let source = "let n = 0; const spin = () => queueMicrotask(spin);
        setInterval(() => { if (++n === 20) { console.log('last'); spin(); } }, 50)";
    assert_end(engine, source, Limits { microtasks: 5_000, ..patient() }, &["last"], End::Starved);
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
