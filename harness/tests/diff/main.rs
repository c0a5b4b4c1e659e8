//! `diff`, `new --record` and `fuzz --reference` on real runtimes.

#[path = "../common/mod.rs"]
mod common;

use common::{
    sandbox::Sandbox,
    trials::{Named, named, trial_on},
};
use libtest_mimic::Arguments;

/// Programs whose logs change from run to run.
const RACY: [(&str, &str); 4] = [
    ("children.cjs", include_str!("fixtures/children.cjs")),
    ("sockets.cjs", include_str!("fixtures/sockets.cjs")),
    ("values.cjs", include_str!("fixtures/values.cjs")),
    ("workers.cjs", include_str!("fixtures/workers.cjs")),
];

/// Time to spare on a loaded machine.
const PATIENT: &str = "--timeout 120";

/// Each test gets what `--engine` needs for its engine.
type Tests = Named<fn(&str)>;

const ON_NODE: Tests = named![
    generated_children_and_workers_end_and_never_differ,
    node_never_differs_from_itself,
    a_planted_fault_differs_and_fails_a_recorded_case,
    stalls_change_no_order_that_is_fixed,
    slowed_clocks_keep_their_proportions,
];
const ON_DENO_AND_BUN: Tests =
    named![the_fuzzer_has_nodes_library_for_it, stalls_change_no_order_that_is_fixed];
const ON_CHROMIUM: Tests = named![stalls_change_no_order_that_is_fixed];

fn main() {
    let mut trials = Vec::new();
    for (id, tests) in
        [("node", ON_NODE), ("deno", ON_DENO_AND_BUN), ("bun", ON_DENO_AND_BUN), ("chromium", ON_CHROMIUM)]
    {
        for &(name, test) in tests {
            trials.push(trial_on(id, format!("{id}::{name}"), test));
        }
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}

/// A sandbox with the engine `faulty`: that Node, with a worker's `exit` emitted inside `terminate`.
fn with_faulty_node(node: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let path = node.strip_prefix("node=").unwrap_or("node");
    sandbox.write("fault.cjs", include_str!("fixtures/early-exit.cjs"));
    sandbox.write(
        "engines.yaml",
        format!("engines: {{faulty: {{base: node, path: '{path}', preload: fault.cjs}}}}"),
    );
    sandbox
}

fn node_never_differs_from_itself(node: &str) {
    let sandbox = Sandbox::new();
    for (name, source) in RACY {
        sandbox.write(name, source).run(&format!("diff {name} -e {node} -e {node} --reruns 10 {PATIENT}"), 0);
    }
}

fn a_planted_fault_differs_and_fails_a_recorded_case(node: &str) {
    let sandbox = with_faulty_node(node);
    sandbox.write("a.cjs", include_str!("fixtures/terminate.cjs"));
    let text = sandbox.run(&format!("diff a.cjs -e {node} -e faulty --reruns 10 {PATIENT}"), 1);
    text.says("[exit, returned]  different").says("10 of them with its timing disturbed");
    sandbox.run(&format!("new a.cjs --record {node} {PATIENT}"), 0);
    sandbox.run(&format!("run a.yaml -e {node} {PATIENT}"), 0);
    sandbox.run(&format!("run a.yaml -e faulty {PATIENT}"), 1);
}

fn generated_children_and_workers_end_and_never_differ(node: &str) {
    let fuzz =
        format!("fuzz -e {node} --reference {node} --only children,workers --callbacks 2 --seed 1 --count 6");
    let json = Sandbox::new().run(&format!("{fuzz} {PATIENT} --format json"), 0).json();
    assert_eq!((&json["compared"], &json["unsupported"]), (&6.into(), &0.into()), "{json}");
    assert!(!json["reasons"].to_string().contains("stopped"), "{json}");
}

fn the_fuzzer_has_nodes_library_for_it(spec: &str) {
    let listed = Sandbox::new().run(&format!("fuzz -e {spec} --list-apis"), 0);
    for api in ["streams", "context", "zlib", "sockets", "http", "children", "workers"] {
        listed.says(&format!("\n{api} "));
    }
}

/// The logs of disturbed runs with each of these slowdowns.
fn disturbed_logs(spec: &str, source: &str, slowdowns: &[u32]) -> Vec<String> {
    let engine = loopcheck_runtimes::open(spec, &loopcheck_runtimes::Config::default()).unwrap();
    let limits = loopcheck::Limits { timeout: std::time::Duration::from_secs(120), ..Default::default() };
    let (program, options) =
        (loopcheck::Program::script(source), loopcheck::RunOptions { attempt: 0, limits });
    let run =
        |slowdown: &u32| engine.observe_disturbed(&program, &options, *slowdown).unwrap().result.unwrap();
    slowdowns.iter().map(|slowdown| run(slowdown).log.join(", ")).collect()
}

fn stalls_change_no_order_that_is_fixed(spec: &str) {
    let logs = disturbed_logs(spec, include_str!("fixtures/fixed-order.js"), &[1, 1, 1, 4]);
    assert_eq!(logs, ["script { a: 1 }, microtask, timer, reaction, next timer"; 4]);
}

fn slowed_clocks_keep_their_proportions(node: &str) {
    let logs = disturbed_logs(node, include_str!("fixtures/slowed.cjs"), &[10]);
    assert_eq!(logs, ["the timer was slowed: true, the clocks were slowed: true"]);
}
