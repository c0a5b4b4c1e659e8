//! The warm process agrees with a fresh one.

use loopcheck_core::{Engine, Program};

use crate::{
    common::{Check, checks},
    patient,
};

pub const CHECKS: &[Check] = checks![screening_agrees_with_a_run, screening_shares_one_process];

/// Each has one log. Those that leave something behind come before others, which must not notice.
const SCRIPTS: [&str; 12] = [
    "",
    "setImmediate(() => console.log('i')); queueMicrotask(() => console.log('m')); process.nextTick(console.log, 't');",
    "setInterval(() => console.log('never'), 60_000); new MessageChannel().port1.onmessage = () => {}; throw new Error();",
    "setTimeout(() => { setTimeout(() => console.log('never')); console.log('a'); process.exit(2); });",
    "setTimeout(() => console.log('never'), 60_000).unref(); process.exitCode = 5;",
    "process.on('uncaughtException', (e) => console.log(e)); setImmediate(() => { throw 'caught'; });",
    "process.on('exit', (code) => console.log('exit', code));",
    "Promise.reject(new Error());",
    "let n = 0; process.on('beforeExit', () => { console.log(n); if (n++ < 2) setTimeout(() => {}); });",
    "require('fs').promises.stat(__filename).then(() => console.log('stat'));",
    "console.log(typeof require('os').EOL);",
    "syntax error",
];

const MODULE: &str = "import { setTimeout as sleep } from 'node:timers/promises';
    queueMicrotask(() => console.log('m')); await sleep(1); console.log('slept');";

fn screening_agrees_with_a_run(engine: &dyn Engine) {
    for program in SCRIPTS.map(Program::script).into_iter().chain([Program::module(MODULE)]) {
        assert_eq!(
            engine.screen(&program, &patient()),
            engine.run(&program, &patient()),
            "{}",
            program.source
        );
    }
}

fn screening_shares_one_process(engine: &dyn Engine) {
    let program = Program::script("console.log(__filename); setTimeout(() => { throw new Error(); });");
    let file = || engine.screen(&program, &patient()).unwrap().log;
    // A loaded machine may lose a worker to its deadline now and then.
    assert!((0..10).any(|_| file() == file()));
}
