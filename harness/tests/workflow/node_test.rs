//! `export --format node-test`, under `node --test`.

use std::process::Command;

use crate::{
    common::trials::{Named, named},
    sandbox::{Finished, RACE, Sandbox, TICK},
};

pub const TESTS: Named<fn()> = named![
    node_passes_and_a_broken_node_fails,
    every_permitted_log_is_accepted_and_no_other,
    what_cannot_be_exported_is_named,
];

/// Runs one test. `fault` is a script that runs ahead of its program, and not in the runner.
#[track_caller]
fn run(sandbox: &Sandbox, id: &str, fault: &str, status: i32) -> Finished {
    sandbox.write("fault.cjs", format!("if (/main[.].js$/.test(process.argv[1])) {{ {fault} }}"));
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=tap", &format!("out/{id}.test.mjs")])
        .current_dir(sandbox.path(""))
        .env("TMPDIR", sandbox.path("tmp"))
        .env("NODE_OPTIONS", format!("--require {:?}", sandbox.path("fault.cjs")));
    let finished = Finished::from(node.output().unwrap());
    assert_eq!(finished.code, Some(status), "{id} with `{fault}`: {finished:#?}");
    finished
}

fn node_passes_and_a_broken_node_fails() {
    let sandbox = Sandbox::new();
    let ids = ["basics/queue-microtask-shares-queue", "modules/cycle"];
    sandbox.run(&format!("export --case {} --case {} --format node-test --out out", ids[0], ids[1]), 0);
    for id in ids {
        run(&sandbox, id, "", 0).says("# pass 1");
    }
    run(&sandbox, ids[0], "globalThis.queueMicrotask = setImmediate", 1).says("promise-jobs");
    assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0);
}

fn every_permitted_log_is_accepted_and_no_other() {
    let sandbox = Sandbox::new();
    let timers = |ms: u32| format!("setTimeout(console.log, {ms}, 'b'); setTimeout(console.log, 0, 'a')");
    sandbox
        .case("c/race.yaml", RACE, "{any_of: [[timer, immediate], [immediate, timer]]}")
        .case("c/any.yaml", RACE, "{any_permitted: true}")
        .case("c/orders.yaml", TICK, "{before: [[a, b]]}")
        .case("c/exit.yaml", "console.log('a'); process.exit(3)", "{log: [a], end: exit, code: 3}")
        .case("c/late.yaml", &timers(20), "[a, b]")
        .case("c/never-so-late.yaml", &timers(3_000_000), "[a, b]")
        .run("export c --format node-test --out out", 0);
    for (id, lines, program_status, result) in [
        ("race", r"timer\nimmediate", 0, "# pass 1"),
        ("race", r"immediate\ntimer", 0, "# pass 1"),
        ("race", r"timer\nimmediate\ntimer", 0, "# fail 1"),
        ("any", r"immediate\ntimer", 0, "# pass 1"),
        ("any", "immediate", 0, "# fail 1"),
        ("orders", r"a\nb", 0, "# pass 1"),
        ("orders", r"b\na", 0, "# fail 1"),
        ("orders", "b", 0, "# fail 1"),
        ("exit", "a", 3, "# pass 1"),
        ("exit", "a", 0, "# fail 1"),
        ("late", r"b\na", 0, "# skipped 1"),
        ("never-so-late", r"b\na", 0, "# fail 1"),
    ] {
        // The runtime stalls for 25 ms, prints these lines, and never gets to the program.
        let stall = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25)";
        let fault = format!("{stall}; console.log('{lines}'); process.exit({program_status})");
        run(&sandbox, id, &fault, i32::from(result == "# fail 1")).says(result);
    }
}

fn what_cannot_be_exported_is_named() {
    let sandbox = Sandbox::new();
    sandbox
        .case("c/tick.yaml", TICK, "[a, b]")
        .case("c/narrow.yaml", RACE, "[timer, immediate]")
        .case("c/hang.yaml", "for (;;);", "{log: [], end: hung}")
        .write("c/bare.js", TICK)
        .write("c/page.yaml", "source: f()\nexpect: {browser: []}");
    let exported = sandbox.run("export c --format node-test --out out", 0);
    exported.says("narrow: the rules permit an ordinary log").says("hang: it does not end by itself");
    exported.says("bare: it is a bare program").says("wrote 1 test for node@");

    sandbox.run("export c/hang.yaml --format node-test --out none", 2).says("none of the chosen cases can");
    sandbox.run("export c/page.yaml --format node-test --out none", 2).says("is for node@");
    sandbox.run("export c --format wpt --host node --out none", 2).says("wpt is for browsers");
    sandbox.run("export c --format node-test --host node@10 --out none", 2).says("Node 18 and later");
    sandbox.run("export c --format node-test --out c/bare.js", 2).says("must be a folder");
    assert!(!sandbox.path("none").exists());
}
