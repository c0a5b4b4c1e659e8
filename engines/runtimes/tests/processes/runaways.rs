//! Programs that reach a limit in Node, and slow ones that do not.

use loopcheck_core::{End, Engine, Limits};

use crate::common::{Check, assert_end, checks, log_at_limit, patient, runaways::brief};

pub const ON_NODE: &[Check] = checks![
    starving_ticks_look_hung_from_outside,
    a_process_that_waits_is_not_hung,
    slow_programs_finish,
    endless_errors_are_cut,
    endless_allocation_is_stopped,
];

fn starving_ticks_look_hung_from_outside(engine: &dyn Engine) {
    let source =
        "require('fs').stat('.', () => console.log('never')); (function f() { process.nextTick(f); })();";
    assert_end(engine, source, brief(), &[], End::Hung);
}

fn a_process_that_waits_is_not_hung(engine: &dyn Engine) {
    let source = "const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => console.log(data); port2.postMessage('heard');";
    assert_eq!(log_at_limit(engine, source, brief(), "still waiting"), ["heard"]);
}

fn slow_programs_finish(engine: &dyn Engine) {
    let programs = [
        "const end = Date.now() + 30 * 100; while (Date.now() < end) {}",
        "const end = performance.now() + 20 * 100; (async () => { while (performance.now() < end) await null; })();",
        "let done; setTimeout(() => (done = true), 2500); (function f() { if (!done) setImmediate(f); })();",
        "let n = 0; const t = setInterval(() => ++n === 25 && clearInterval(t), 100);",
        "const t = setInterval(() => {}, 1); require('child_process').exec('sleep 2', () => clearInterval(t));",
        "const { port1 } = new MessageChannel(); port1.onmessage = () => {}; setTimeout(() => port1.close(), 2500).unref();",
    ];
    std::thread::scope(|scope| {
        for source in programs {
            scope.spawn(move || assert_end(engine, source, patient(), &[], End::Idle));
        }
    });
}

fn endless_errors_are_cut(engine: &dyn Engine) {
    log_at_limit(engine, "for (;;) console.error('x'.repeat(1e6))", patient(), "64 MiB");
}

fn endless_allocation_is_stopped(engine: &dyn Engine) {
    let source = "console.log('a'); const all = []; for (;;) all.push(Buffer.alloc(1e6, 1));";
    assert_eq!(log_at_limit(engine, source, Limits { memory_mb: 150, ..patient() }, "150 MiB"), ["a"]);
}
