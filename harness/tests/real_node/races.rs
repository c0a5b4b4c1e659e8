//! Requests that race for a file, and the reductions that keep the other requests cheap.

use std::collections::BTreeMap;

use loopcheck::{Executor, Limits, Program};
use loopcheck_core::{Completeness, MaxStall};
use loopcheck_hosted::node::{self as hosted, Environment, Invocation};
use loopcheck_model::{ExploreOptions, Model, Subject};

use crate::support::{Node, patient, set_of};

const FS: &str = "const fs = require('node:fs'); const { promises } = fs;";

pub fn a_request_takes_effect_at_any_moment_before_its_callback(node: &Node) {
    let logs = |source: &str| node.logs(&format!("{FS} fs.writeFileSync('f', 'old'); {source}"));
    // Before the open, between the open and the write, and after the write.
    assert_eq!(
        logs(
            "fs.writeFile('f', 'new', () => {}); setImmediate(() => console.log(`<${fs.readFileSync('f')}>`));"
        ),
        set_of(&["<old>", "<>", "<new>"])
    );
    assert_eq!(
        logs("fs.unlink('f', () => {}); console.log(fs.existsSync('f'), fs.existsSync('f'));"),
        set_of(&["true true", "true false", "false false"])
    );
    // Node reads text until it gets no more, so it never has just the start of a longer one.
    assert_eq!(
        logs(
            "fs.writeFile('f', 'longer', () => {}); setImmediate(() => console.log(`<${fs.readFileSync('f', 'utf8')}>`));"
        ),
        set_of(&["<old>", "<>", "<longer>", "<oldger>"])
    );
    // Check, then act.
    assert_eq!(
        logs(
            "const make = () => fs.access('d', (absent) => absent ? fs.mkdir('d', (error) => error && console.log(error.code)) : 0); make(); make();"
        ),
        set_of(&["", "EEXIST"])
    );
    // Both truncate before either writes, and the shorter text then overwrites the start of the longer.
    assert_eq!(
        logs(
            "Promise.all([promises.writeFile('f', 'aaa'), promises.writeFile('f', 'b')]).then(() => console.log(`${fs.readFileSync('f')}`));"
        ),
        set_of(&["aaa", "b", "baa"])
    );
    // Another writer cannot make a request end sooner, but a removal can. Node 26 reads in one trip.
    if node.host.major_only() < "node@26".parse().unwrap() {
        let race = |rival: &str| {
            logs(&format!(
                "{rival}; fs.readFile('f', () => console.log('read')); setImmediate(() => console.log('immediate'));"
            ))
        };
        assert_eq!(race("fs.appendFile('f', 'a', () => {})"), set_of(&["immediate,read"]));
        assert_eq!(race("fs.unlink('f', () => {})"), set_of(&["immediate,read", "read,immediate"]));
    }
    // What has called back has taken effect.
    assert_eq!(
        logs("fs.writeFile('f', 'new', () => console.log(`${fs.readFileSync('f')}`));"),
        set_of(&["new"])
    );
}

#[track_caller]
fn assert_whole_within(node: &Node, schedules: usize, source: &str, logs: usize) {
    let model = node.pool(Executor::Real, Limits { schedules, ..patient() });
    let exploration = model.ordinary_logs(&Program::script(format!("{FS} {source}")), node.host, 1).unwrap();
    assert_eq!((exploration.status, exploration.outcomes.len()), (Completeness::Complete, logs), "{source}");
}

pub fn the_steps_of_one_request_do_not_multiply_the_orders(node: &Node) {
    let calls = "
        fs.readFile(__filename, () => console.log(1));
        fs.writeFile('a', 'text', () => console.log(2));
        promises.readFile(__filename).then(() => console.log(3));
        promises.appendFile('b', 'text').then(() => console.log(4));";
    assert_whole_within(node, 24, calls, 24);
}

pub fn fifty_reads_under_promise_all_take_one_schedule(node: &Node) {
    for (combinator, call) in [
        ("all", "readFile(__filename)"),
        ("allSettled", "stat(`absent${n}`)"),
        ("all", "writeFile(`f${n}`, 'x')"),
    ] {
        let source = format!(
            "Promise.{combinator}(Array.from({{ length: 50 }}, (_, n) => promises.{call})).then((all) => console.log(all.length));"
        );
        assert_whole_within(node, 1, &source, 1);
    }
}

fn ask<T>(node: &Node, executor: &hosted::Node, source: &str, question: impl Fn(Model) -> T) -> T {
    let subject = Subject { program: &Program::script(source), host: node.host, limits: patient() };
    executor.ask(subject, Environment::Plain, &Invocation::default(), question).unwrap()
}

/// Requests are joined only if they come in an array, so a set gives the unreduced search.
pub fn joining_requests_loses_no_log(node: &Node) {
    const REQUESTS: &[&str] = &[
        "promises.readFile('f', 'utf8')",
        "promises.readFile('f', 'utf8')",
        "promises.readFile('g', 'utf8')",
        "promises.readFile('absent')",
        "promises.readdir('.', { recursive: true }).then((names) => names.length)",
        "promises.access('g')",
        "promises.access('absent')",
        "promises.unlink('g')",
    ];
    // Brute force gives up on a loop that turns several times with no callback, as `readFile` makes it.
    const OF_ONE_TRIP: &[&str] = &[
        "promises.readlink('to-f')",
        "promises.readlink('to-g')",
        "promises.access('g')",
        "promises.access('absent')",
    ];
    const BESIDE: &[&str] = &[
        "",
        "setImmediate(() => console.log('immediate'));",
        "setImmediate(() => setImmediate(() => { each[0].then(() => console.log('first'), () => {}); queueMicrotask(() => console.log('now')); }));",
        "let won; Promise.race(each.map((one, at) => one.then(() => at))).then((at) => { won = at; }, () => {}); process.on('exit', () => console.log(won));",
        "let won; setImmediate(() => Promise.race(each).then((value) => { won = value; }, () => {})); process.on('exit', () => console.log(won));",
        "let won; Promise.race([...each].reverse()).then((value) => { won = value; }, () => {}); setTimeout(() => console.log(won), 100);",
        "setImmediate(() => { fs.writeFileSync('f', 'changed'); console.log('changed'); });",
    ];
    let executor = hosted::Node::start(node.installed.binary.clone()).unwrap();
    let least_stalls = |source: &str| -> BTreeMap<_, _> {
        let options = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: 1 };
        let exploration = ask(node, &executor, source, |model| model.explore(options));
        assert_eq!(exploration.status, Completeness::Complete, "{source}");
        exploration.outcomes.into_iter().map(|permitted| (permitted.outcome, permitted.stall_ms)).collect()
    };
    let (mut random, mut racing) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..44 {
        let is_enumerated = round >= 30;
        let (requests, most) = if is_enumerated { (OF_ONE_TRIP, 2) } else { (REQUESTS, 3) };
        let each: Vec<_> = (0..random.usize(2..=most)).map(|_| *random.choice(requests).unwrap()).collect();
        let (combinator, beside) =
            (random.choice(["all", "allSettled"]).unwrap(), random.choice(BESIDE).unwrap());
        // The model refuses to list a tree that has links, on a Node that does so in C++.
        let links =
            if is_enumerated { "fs.symlinkSync('f', 'to-f'); fs.symlinkSync('g', 'to-g');" } else { "" };
        let program = |given: &str| {
            format!(
                "{FS} fs.writeFileSync('f', 'F'); fs.writeFileSync('g', 'G');
                {links} const each = [{}];
                Promise.{combinator}({given}).then((all) => console.log(JSON.stringify(all)), (error) => console.log(error.message));
                {beside}",
                each.join(", ")
            )
        };
        let (joined, apart) = (program("each"), program("new Set(each)"));
        let logs = least_stalls(&joined);
        assert_eq!(logs, least_stalls(&apart), "{joined}");
        racing += usize::from(logs.len() > 1);
        if is_enumerated {
            let by_brute_force = ask(node, &executor, &apart, |model| model.enumerate(MaxStall::ORDINARY));
            assert_eq!(Vec::from_iter(logs.into_keys()), Vec::from_iter(by_brute_force.unwrap()), "{joined}");
        }
    }
    assert!(racing > 10, "too easy: {racing}");
}
