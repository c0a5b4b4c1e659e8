//! Programs that need Node's own library, loader and engine.

use std::time::Duration;

use loopcheck::{End, Executor, Limits, Outcome, Program};
use loopcheck_core::{Completeness, StepKind};
use serde_json::Value;

use crate::support::{Node, files_in, patient};

/// Each fixture has one order, and between them they use every part of Node that the driver touches.
pub fn what_node_prints_is_the_only_ordinary_log(node: &Node) {
    for program in files_in("real_node/fixtures") {
        let answer = node.loopcheck(&[
            "explore",
            program.to_str().unwrap(),
            "--host",
            &node.host.to_string(),
            "--format=json",
        ]);
        let answer: Value = serde_json::from_str(&answer.exits_with(0).says("complete").stdout).unwrap();
        let plain = node.run_plainly(&program);
        assert!(plain.code == Some(0) && !plain.stdout.is_empty(), "{}: {}", program.display(), plain.stderr);
        let [only] = answer["outcomes"].as_array().unwrap().as_slice() else { panic!("{answer:#}") };
        let log: Vec<&str> =
            only["log"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        assert_eq!(log.len(), plain.stdout.lines().count(), "{}: {only:#}", program.display());
        for (modelled, real) in log.iter().zip(plain.stdout.lines()) {
            assert_eq!(*modelled, real, "{}", program.display());
        }
    }
}

pub fn a_printed_stack_is_permitted_and_never_forbidden(node: &Node) {
    let source = "
        function fail(where) { console.log(new RangeError(where)); }
        fail('main');
        setTimeout(() => { fail('timer'); setImmediate(fail, 'immediate'); });";
    let program = node.write("stacks.cjs", source);
    node.allows_plain_run(&program).exits_with(0).says("permitted");

    // Which of Node's frames lie under a tick depends on how the loop got there.
    let program = node.write("tick.cjs", "process.nextTick(() => console.log(new Error('tick')));");
    node.allows_plain_run(&program).exits_with(3).says("inconclusive");
}

pub fn a_value_that_varies_never_forbids_a_log(node: &Node) {
    let values = [
        "crypto.randomUUID()",
        "require('node:crypto').randomBytes(8)",
        "require('node:crypto').generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' }).x",
        "new Intl.DateTimeFormat('en', { timeStyle: 'medium', dateStyle: 'short' }).format()",
        "require('node:vm').runInNewContext('Math.random()')",
        "process.hrtime.bigint(), performance.mark('now').startTime, process.uptime()",
        "new Event('now').timeStamp",
        "performance.nodeTiming.bootstrapComplete",
        "void setTimeout(() => console.log(performance.eventLoopUtilization().active))",
        "void require('node:async_hooks').createHook({ init: (id) => fs.writeSync(1, `${id}\\n`) }).enable()",
        "process.pid",
        "process.memoryUsage().heapUsed",
        "Number(setTimeout(() => {}))",
        "fs.openSync(__filename)",
        "fs.mkdtempSync('made-')",
        "(fs.writeFileSync('made', ''), fs.statSync('made').mtimeMs)",
        "fs.fstatSync(fs.openSync('made', 'w')).mtimeMs",
        "new File([], 'empty').lastModified",
        "new Event('now')",
        "setTimeout(() => {})",
        "setImmediate(() => {})",
        "void setTimeout(() => console.log(require('node:async_hooks').executionAsyncId()))",
        "new Headers({ now: { toString: () => console.log(Date.now()) ?? '' } }).has('now')",
    ];
    for value in values {
        let program =
            node.write("value.cjs", &format!("const fs = require('node:fs');\nconsole.log({value});"));
        let answer = node.allows_plain_run(&program);
        // The value that the model tries may be the real one, by chance or because it seldom varies.
        let is_open = answer.stdout.starts_with("inconclusive") && answer.stdout.contains("value.cjs:2");
        assert!(is_open || answer.code == Some(0), "{value}: {}{}", answer.stdout, answer.stderr);
    }
    let distinct = "console.log(new Set(Array.from({ length: 300 }, () => crypto.randomUUID())).size);";
    node.allows_plain_run(&node.write("distinct.cjs", distinct)).exits_with(0).says("permitted");
}

/// `readline` keeps its own copy of `Date.now`, which must not be the machine's.
pub fn a_late_line_feed_is_a_line_break_of_its_own(node: &Node) {
    let exploration = node.explore(
        r"const input = new (require('node:stream').PassThrough)();
        require('node:readline').createInterface({ input }).on('line', (line) => console.log(`<${line}>`));
        input.write('a\r');
        setTimeout(() => input.write('\nb\n'), 60_000);",
    );
    let logs: Vec<_> = exploration.outcomes.iter().map(|permitted| permitted.outcome.log.join(",")).collect();
    assert_eq!(logs, ["<a>,<>,<b>"]);
}

pub fn an_uncaught_error_has_its_file_and_line(node: &Node) {
    node.write("lib/work.cjs", "exports.work = () => {\n  null.length;\n};");
    node.write("main.cjs", "setTimeout(require('./lib/work.cjs').work);");
    node.loopcheck(&["explore", "main.cjs"])
        .exits_with(0)
        .says("end: exit 1")
        .says("TypeError: Cannot read properties of null (reading 'length') (lib/work.cjs:2)");
}

pub fn only_an_entry_point_that_does_not_parse_is_bad_input(node: &Node) {
    node.write("typo.cjs", "console.log(1);\nconsole.log(2;\n");
    node.loopcheck(&["explore", "typo.cjs"]).exits_with(2).says("typo.cjs:2:");
    node.write("typo.mjs", "await 1;\n\nlet let;\n");
    node.loopcheck(&["explore", "typo.mjs"]).exits_with(2).says("typo.mjs:3:");
    node.write("json.cjs", "JSON.parse('{');");
    node.loopcheck(&["explore", "json.cjs"]).exits_with(0).says("uncaught SyntaxError");
}

pub fn typescript_runs_as_that_node_runs_it(node: &Node) {
    let source = "const say = (what: string): void => console.log(what);\nqueueMicrotask(() => say('microtask'));\nprocess.nextTick(say, 'tick');\n";
    let runs_typescript = node.run_plainly(&node.write("probe.cts", source)).code == Some(0);
    for (name, log) in
        [("a.ts", "[tick, microtask]"), ("b.cts", "[tick, microtask]"), ("c.mts", "[microtask, tick]")]
    {
        node.write(name, source);
        if !runs_typescript {
            node.loopcheck(&["explore", name]).exits_with(3).says("Node 22.18 or later");
            continue;
        }
        node.loopcheck(&["explore", name]).exits_with(0).says(log);
        node.loopcheck(&["lab", name]).exits_with(0).says("line 2");
        node.loopcheck(&["new", name, "--out=case.yaml"]).exits_with(0).says("wrote");
        node.loopcheck(&["run", name, "case.yaml"]).exits_with(0).says("4 pass");
        std::fs::remove_file(node.path("case.yaml")).unwrap();
    }
}

pub fn a_trace_names_files_and_folds_nodes_own_steps(node: &Node) {
    let mut program = Program::script(
        "require('./later.cjs');
        process.nextTick(() => console.log('tick'));
        (async () => {
          await null;
          console.log('await');
        })();",
    );
    program.files.insert("later.cjs".into(), "\nsetTimeout(() => console.log('timer'), 5);".into());
    let log = ["tick", "await", "timer"].map(String::from);
    let trace = node.model.trace(&program, node.host, &log, None).unwrap().unwrap();
    let starts = trace.steps.iter().filter(|step| matches!(step.kind, StepKind::Task | StepKind::Microtask));
    let said: Vec<&str> = starts.map(|step| step.say.as_str()).take(4).collect();
    // `console.log` queues ticks of its own, and none of them shows.
    let expected = [
        "Now running: the main module.",
        "Now running: the `nextTick` callback (line 2).",
        "Now running: the code after `await` (line 4).",
        "Now running: the 5 ms timer (later.cjs:2).",
    ];
    assert_eq!(said, expected);
    let printing = trace.steps.iter().find(|step| step.printed == ["await"]).unwrap();
    assert_eq!(printing.line, Some(5));
}

pub fn runaways_end_at_a_limit_with_what_they_printed(node: &Node) {
    let small = Limits { tasks: 200, microtasks: 1000, ..patient() };
    let runaways = [
        ("(function again() { process.nextTick(again); })()", End::Starved, small),
        ("(function again() { queueMicrotask(again); })()", End::Starved, small),
        ("(async () => { for (;;) await null; })()", End::Starved, small),
        ("(function again() { setImmediate(again); })()", End::Endless, small),
        ("for (;;);", End::Hung, Limits { timeout: Duration::from_secs(6), ..small }),
    ];
    for (source, end, limits) in runaways {
        let program = Program::script(format!("console.log('before'); {source}"));
        let exploration = node.pool(Executor::Real, limits).ordinary_logs(&program, node.host, 1).unwrap();
        let outcomes: Vec<_> = exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect();
        assert_eq!(outcomes, [Outcome { log: vec!["before".into()], end }], "{source}");
    }

    let hoard = Program::script("const kept = []; for (;;) kept.push(Buffer.alloc(1 << 20, 1));");
    let model = node.pool(Executor::Real, Limits { memory_mb: 200, ..patient() });
    let status = model.ordinary_logs(&hoard, node.host, 1).unwrap().status;
    assert!(matches!(&status, Completeness::Incomplete(why) if why.contains("--memory")), "{status:?}");
}
