//! Programs that reach a limit in a browser, and long ones that do not.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits};

use crate::common::{Check, assert_end, checks, log_at_limit, patient, runaways::brief};

pub const CHECKS: &[Check] = checks![
    frames_and_messages_can_be_endless,
    a_long_program_is_not_a_runaway,
    a_hung_callback_keeps_all_that_it_printed,
];
pub const ON_CHROMIUM: &[Check] = checks![
    a_timer_may_end_a_chain_of_messages,
    endless_microtasks_are_starved,
    endless_allocation_hits_the_limit,
    a_far_timer_hits_the_limit_at_once,
];

fn frames_and_messages_can_be_endless(engine: &dyn Engine) {
    for source in [
        "(function frame() { requestAnimationFrame(frame) })(); console.log('line')",
        "onmessage = () => postMessage(''); postMessage(''); console.log('line')",
    ] {
        assert_end(engine, source, brief(), &["line"], End::Endless);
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
    assert_end(engine, source, brief(), &["x".repeat(200).as_str(); 2000], End::Hung);
}

fn a_timer_may_end_a_chain_of_messages(engine: &dyn Engine) {
    let source = "let done; setTimeout(() => console.log((done = 'done')), 700);
        onmessage = () => done || postMessage(''); postMessage('')";
    assert_end(engine, source, Limits { tasks: 50, ..patient() }, &["done"], End::Idle);
}

fn endless_microtasks_are_starved(engine: &dyn Engine) {
    let source = "console.log('last'); (function spin() { queueMicrotask(spin) })()";
    assert_end(engine, source, brief(), &["last"], End::Starved);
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
