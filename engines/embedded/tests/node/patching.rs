//! Programs that replace parts of Node, and so see what Node itself calls.

use loopcheck_core::Completeness;

use crate::common::*;

#[test]
fn console_writes_through_the_programs_write() {
    let source = "const seen = [], write = process.stdout.write;
        process.stdout.write = process.stderr.write = (text) => seen.push(text);
        console.log('a', 1); console.error('b');
        process.stdout.write = (text, done) => write.call(process.stdout, '> ' + text, done);
        console.log(JSON.stringify(seen))";
    assert_eq!(logs(source, "node"), [r#"> ["a 1\n","b\n"]"#]);
}

#[test]
fn console_calls_its_own_replaced_methods() {
    let source = "const real = console; real.warn = real.log; globalThis.console = {};
        real.assert(true, 'no'); real.assert(false, 'is %d', 1); real.count()";
    assert_eq!(logs(source, "node"), ["Assertion failed: is 1,default: 1"]);
}

#[test]
fn what_would_show_nodes_own_calls_is_refused() {
    for (source, what) in [
        ("process.nextTick = () => {}; console.log(1)", "`process.nextTick` is replaced"),
        ("process.nextTick = () => {}; process.emitWarning('w')", "`process.nextTick` is replaced"),
        ("console.error = console.log; process.emitWarning('w')", "the text of a warning"),
        ("console.error = console.log; console.trace()", "a stack trace"),
    ] {
        let status = status(source, "node");
        assert!(
            matches!(&status, Completeness::Unsupported(it) if it.contains(what)),
            "{source}: {status:?}"
        );
    }
}

#[test]
fn node_keeps_to_the_real_promise() {
    let source =
        "Promise = undefined; require('util').promisify((done) => done(null, 1))().then(console.log)";
    assert_eq!(logs(source, "node"), ["1"]);
}

#[test]
fn callbackify_names_its_result_after_the_original() {
    let source =
        "const f = require('util').callbackify(async function load(a) {}); console.log(f.name, f.length)";
    assert_eq!(logs(source, "node"), ["loadCallbackified 2"]);
    assert_eq!(logs(source, "node@10"), ["load 1"]);
}

#[test]
fn the_emit_of_all_emitters_is_that_of_process() {
    let source = "require('events').prototype.emit = (name) => console.log(name)";
    assert_eq!(logs(source, "node"), ["beforeExit,exit"]);
}

#[test]
fn the_members_that_a_patch_goes_through_are_all_there() {
    let leaks = "const before = Object.keys(global); setTimeout(() => {}); leak = 1;
        console.log(Object.keys(global).filter((name) => !before.includes(name)))";
    assert_eq!(logs(leaks, "node"), ["[ 'leak' ]"]);
    assert_eq!(logs("for (const name in console) if (name == 'table') console.log(name)", "node"), ["table"]);
    let promisified =
        "console.log(require('util').promisify(setTimeout) === require('timers/promises').setTimeout)";
    assert_eq!(logs(promisified, "node"), ["true"]);
}

#[test]
fn a_hosts_function_can_be_bound_and_wrapped_although_its_length_is_unknown() {
    let source = "const { promisify, callbackify } = require('util'), log = console.log.bind(console, 'a');
        setTimeout.bind(null)(log, 0, setTimeout.name);
        promisify(setTimeout)(50, 'b').then(log).then(() => callbackify(promisify(setImmediate))('c', log));
        process.nextTick.bind(process)(log, typeof process.hrtime.bind(process), typeof process.hrtime.bigint)";
    assert_eq!(logs(source, "node"), ["a function function,a setTimeout,a b,a null c"]);
}
