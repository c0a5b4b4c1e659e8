//! Programs that never end, and programs that only look like it.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits, Outcome, Program, RunError};

use crate::{Check, checks, limit, patient, run, within};

pub const CHECKS: &[Check] = checks![an_await_loop_starves, an_interval_is_endless];

pub const ON_NODE: &[Check] = checks![
    ticks_starve,
    an_empty_loop_hangs,
    a_chain_of_immediates_is_endless,
    a_catastrophic_pattern_is_stopped,
    slow_programs_finish,
    a_far_timer_is_a_limit,
];

fn assert_ends(engine: &dyn Engine, source: &str, log: &[&str], end: End) {
    assert_eq!(run(engine, source), Outcome { end, ..Outcome::idle(log.iter().copied()) });
}

fn an_await_loop_starves(engine: &dyn Engine) {
    let source = "setTimeout(async () => {
        console.log('a'); setTimeout(() => console.log('never')); for (;;) await null;
    }, 5);";
    assert_ends(engine, source, &["a"], End::Starved);
}

fn ticks_starve(engine: &dyn Engine) {
    let source =
        "require('fs').stat('.', () => console.log('never')); (function f() { process.nextTick(f); })();";
    assert_ends(engine, source, &[], End::Starved);
}

fn an_empty_loop_hangs(engine: &dyn Engine) {
    let source = "let done = false; setTimeout(() => (done = true));
        new Promise(() => { console.log('a'); while (!done) { /* wait */ } }).then(() => {});";
    assert_ends(engine, source, &["a"], End::Hung);
}

fn an_interval_is_endless(engine: &dyn Engine) {
    let source = "setInterval(() => {}, 10); setTimeout(() => console.log('late'), 1500);";
    assert_ends(engine, source, &["late"], End::Endless);
}

fn a_chain_of_immediates_is_endless(engine: &dyn Engine) {
    let source = "setTimeout(() => console.log('timer'), 30); (function f() { setImmediate(f); })();";
    assert_ends(engine, source, &["timer"], End::Endless);
}

fn a_catastrophic_pattern_is_stopped(engine: &dyn Engine) {
    let program = Program::script("/^(a+)+$/.test('a'.repeat(60) + '!')");
    let limits = Limits { timeout: Duration::from_millis(1500), ..Limits::default() };
    // A loaded machine does not grant the processor time that `hung` takes.
    let result = engine.run(&program, &within(limits));
    assert!(matches!(result, Ok(Outcome { end: End::Hung, .. }) | Err(RunError::Limit { .. })), "{result:?}");
}

fn slow_programs_finish(engine: &dyn Engine) {
    let programs = [
        "const end = Date.now() + 3000; while (Date.now() < end) {}",
        "const end = performance.now() + 2000; (async () => { while (performance.now() < end) await null; })();",
        "let n = 0; (function f() { if (++n < 5e6) Promise.resolve(JSON.stringify({ n })).then(f); })();",
        "let done; setTimeout(() => (done = true), 2500); (function f() { if (!done) setImmediate(f); })();",
        "let n = 0; const t = setInterval(() => ++n === 25 && clearInterval(t), 100);",
        "const t = setInterval(() => {}, 1); require('child_process').exec('sleep 2', () => clearInterval(t));",
    ];
    std::thread::scope(|scope| {
        for source in programs {
            let run = move || engine.run(&Program::script(source), &patient());
            scope.spawn(move || assert_eq!(run(), Ok(Outcome::default()), "{source}"));
        }
    });
}

fn a_far_timer_is_a_limit(engine: &dyn Engine) {
    let source = "const t = setInterval(() => {}, 50); setTimeout(() => clearInterval(t), 2e9);";
    let (reason, _) = limit(engine, source, Limits { timeout: Duration::from_secs(2), ..Limits::default() });
    assert!(reason.contains("--timeout"), "{reason}");
}
