//! Runaways, and programs that only look like them, which get the same answer from every engine.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits};

use super::{Check, assert_end, checks, log_at_limit, patient};

/// For every engine.
pub const CHECKS: &[Check] = checks![awaiting_for_ever_is_starved, an_interval_is_endless];

/// For one engine of each kind.
pub const ON_ONE: &[Check] = checks![
    a_loop_with_no_way_out_is_hung,
    time_alone_never_makes_a_runaway,
    a_program_that_counts_past_the_limits_finishes,
    an_interval_that_prints_is_stopped_early,
    an_interval_that_a_far_timer_clears_is_not_endless,
    endless_output_is_cut,
];

fn awaiting_for_ever_is_starved(engine: &dyn Engine) {
    let source = "setTimeout(async () => {
        console.log('a'); setTimeout(() => console.log('never')); for (;;) await null;
    }, 5);";
    assert_end(engine, source, patient(), &["a"], End::Starved);
}

fn an_interval_is_endless(engine: &dyn Engine) {
    let source = "setInterval(() => {}, 10); setTimeout(() => console.log('late'), 800);";
    assert_end(engine, source, Limits { tasks: 500, ..patient() }, &["late"], End::Endless);
}

fn a_loop_with_no_way_out_is_hung(engine: &dyn Engine) {
    let source = "let done = false, turns = 0; setTimeout(() => (done = true));
        (async () => { await null; new Promise(() => { console.log('a'); while (!done) { turns++; } }); })();";
    assert_end(engine, source, patient(), &["a"], End::Hung);
}

/// Each of these would end, given years. The open loops and the `await`s are there to mislead.
fn time_alone_never_makes_a_runaway(engine: &dyn Engine) {
    let limits = Limits { timeout: Duration::from_millis(1500), ..Limits::default() };
    for source in [
        "let n = 1e15; while (n) n--;",
        "let n = 1e15; do { n--; } while (n);",
        "(async () => { for (let n = 0; n < 100; n++) await await await n; /^(a+)+$/.test('a'.repeat(60) + '!'); })()",
    ] {
        log_at_limit(engine, source, limits, "--timeout");
    }
}

fn a_program_that_counts_past_the_limits_finishes(engine: &dyn Engine) {
    let limits = Limits { tasks: 200, microtasks: 1000, ..patient() };
    let source = "const { port1, port2 } = new MessageChannel();
        let n = 0;
        const microtask = () => (++n < 9000 ? queueMicrotask(microtask) : setTimeout(() => console.log('done'), 1200));
        port1.onmessage = () => (++n < 900 ? port2.postMessage('') : (port1.close(), microtask()));
        port2.postMessage('');";
    assert_end(engine, source, limits, &["done"], End::Idle);
}

fn an_interval_that_prints_is_stopped_early(engine: &dyn Engine) {
    let limits = Limits { tasks: 500, ..patient() };
    log_at_limit(engine, "setInterval(() => console.log('tick'), 100)", limits, "never stop printing");
}

fn an_interval_that_a_far_timer_clears_is_not_endless(engine: &dyn Engine) {
    let source = "const t = setInterval(() => {}, 50); setTimeout(() => clearInterval(t), 2e9);";
    let limits = Limits { timeout: Duration::from_secs(2), tasks: 500, ..Limits::default() };
    log_at_limit(engine, source, limits, "--timeout");
}

fn endless_output_is_cut(engine: &dyn Engine) {
    let limits = Limits { lines: 5_000, ..patient() };
    let log = log_at_limit(engine, "for (let n = 0;; n++) console.log(n)", limits, "5000 lines");
    assert!(log.into_iter().eq((0..5_000).map(|n| n.to_string())));
}
