//! Programs that reach a limit, and long ones that do not, which get the same answer from every engine.

use std::time::Duration;

use loopcheck_core::{End, Engine, Limits};

use super::{Check, assert_end, checks, log_at_limit, patient};

/// For every engine.
pub const CHECKS: &[Check] = checks![a_callback_that_outlasts_the_timeout_is_hung];

/// For one engine of each kind.
pub const ON_ONE: &[Check] = checks![only_time_limits_a_long_program, endless_output_is_cut];

/// A timeout that is long enough to start a program on a loaded machine.
pub fn brief() -> Limits {
    Limits { timeout: Duration::from_secs(4), ..Limits::default() }
}

fn a_callback_that_outlasts_the_timeout_is_hung(engine: &dyn Engine) {
    let source = "const step = () => {}; setTimeout(() => { console.log('a'); while (true) step(); });";
    assert_end(engine, source, brief(), &["a"], End::Hung);
}

/// Its counts are products of small numbers, and a throw leaves its loop.
fn only_time_limits_a_long_program(engine: &dyn Engine) {
    let limits = Limits { tasks: 200, microtasks: 1000, iterations: 1000, ..patient() };
    let source = "const { port1, port2 } = new MessageChannel();
        let n = 0;
        function next() { if (++n > 30 * 30 * 30) throw 'done'; }
        function loop() { try { while (true) next(); } catch (word) { console.log(word); } }
        const microtask = () => (++n < 90 * 90 ? queueMicrotask(microtask) : loop());
        port1.onmessage = () => (++n < 30 * 30 ? port2.postMessage('') : (port1.close(), microtask()));
        port2.postMessage('');";
    assert_end(engine, source, limits, &["done"], End::Idle);
}

fn endless_output_is_cut(engine: &dyn Engine) {
    let limits = Limits { lines: 5_000, ..patient() };
    let log = log_at_limit(engine, "for (let n = 0;; n++) console.log(n)", limits, "5000 lines");
    assert!(log.into_iter().eq((0..5_000).map(|n| n.to_string())));
}
