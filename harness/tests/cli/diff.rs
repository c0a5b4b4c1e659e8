//! `loopcheck diff`, on engines whose logs the test chooses.

use serde_json::{Value, json};

use crate::sandbox::{RACE, Sandbox, TICK};

/// The model refuses this, whichever executor it has.
pub const UNMODELLED: &str = "require('node:child_process').spawn('true');\n";

const DIFF: &str = "diff a.cjs --engine a --engine b --reruns 12";

/// The engines `a` and `b` are these shell scripts. In them, `$run` counts the engine's runs from 1.
pub fn engines(program: &str, a: &str, b: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut config = String::from("engines:\n");
    for (name, script) in [("a", a), ("b", b)] {
        let counter = sandbox.path(&format!("{name}.runs"));
        let count = format!("echo >> '{0}'; run=$(($(wc -l < '{0}')))", counter.display());
        sandbox.write(&format!("{name}.sh"), format!("{count}\n{script}"));
        config += &format!("  {name}: {{command: [sh, ./{name}.sh], host: node@24, version: '1.0'}}\n");
    }
    sandbox.write("engines.yaml", config).write("a.cjs", program);
    sandbox
}

fn compared(sandbox: &Sandbox, code: i32) -> Value {
    sandbox.run(&format!("{DIFF} --format json"), code).json()
}

#[test]
fn a_difference_shows_the_logs_the_diff_and_the_size_of_the_sample() {
    let sandbox = engines(UNMODELLED, "echo x; echo y", "echo y; echo x");
    let text = sandbox.run(DIFF, 1);
    text.says("25 of 25  [x, y]").says("11 of 11  [y, x]  different").says("--- a\n    +++ b\n");
    text.says("sampled, from 11 runs of b and 25 runs of a, 12 of them with its timing disturbed");
    let json = compared(&sandbox, 1);
    let (engine, log) = (&json["engines"][0], &json["engines"][0]["logs"][0]);
    assert_eq!((&json["verdict"], &engine["decided_by"]), (&json!("differs"), &json!("sampling")));
    assert_eq!((&log["log"], &log["standing"]), (&json!(["y", "x"]), &json!("different")));
    assert_eq!(log["diff"].as_array().unwrap().len(), 3);
}

#[test]
fn a_log_that_only_a_rerun_of_the_reference_prints_is_not_different() {
    let sandbox = engines(UNMODELLED, "[ $run = 15 ] && echo rare || echo usual", "echo rare");
    let json = compared(&sandbox, 0);
    assert_eq!(json["reference"]["disturbed_runs"], 5);
    assert_eq!(json["engines"][0]["logs"][0]["standing"], "shared");
}

#[test]
fn a_log_that_comes_once_is_unconfirmed_and_one_that_recurs_is_different() {
    let once = engines(UNMODELLED, "echo usual", "[ $run = 3 ] && echo rare || echo usual");
    once.run(DIFF, 0).says("1 of 22   [rare]  unconfirmed");
    let often = engines(UNMODELLED, "echo usual", "[ $((run % 3)) = 0 ] && echo rare || echo usual");
    often.run("diff a.cjs -e a -e b --reruns 40", 1).says("[rare]  different");
}

#[test]
fn a_number_that_varies_is_left_out_but_its_order_is_not() {
    let alike = engines(UNMODELLED, "echo pid $$; echo done", "echo pid $$; echo done");
    alike.run(DIFF, 0).says("10 of 10  [\"pid <varies>\", done]");
    engines(UNMODELLED, "echo pid $$; echo done", "echo done; echo pid $$").run(DIFF, 1);
}

#[test]
fn the_model_decides_where_it_can() {
    let permitted = compared(&engines(RACE, "echo timer; echo immediate", "echo immediate; echo timer"), 0);
    let forbidden = compared(&engines(TICK, "echo a; echo b", "echo b; echo a"), 1);
    for (json, standing) in [(&permitted, "permitted"), (&forbidden, "different")] {
        assert_eq!(
            (&json["engines"][0]["decided_by"], &json["reference"]["runs"]),
            (&json!("model"), &json!(10))
        );
        assert_eq!(json["engines"][0]["logs"][0]["standing"], standing);
    }
    assert_eq!(forbidden["engines"][0]["logs"][0]["divergence"]["line"], 1);
}

#[test]
fn the_model_does_not_speak_for_a_reference_that_breaks_its_rules() {
    let sandbox = engines(TICK, "echo b; echo a", "echo a; echo b");
    sandbox
        .run(DIFF, 1)
        .says("sampled")
        .says("the reference itself prints a log that the model does not give");
}

#[test]
fn an_end_counts_as_much_as_a_line() {
    engines(UNMODELLED, "echo x", "echo x; exit 3").run(DIFF, 1).says("+ [end: exit 3]");
    let floods = engines(UNMODELLED, "echo x", "yes");
    floods.run(&format!("{DIFF} --max-lines 3 --timeout 600"), 1).says("3 of 3  [y, y, y]");
}

#[test]
fn a_comparison_that_checked_nothing_is_not_a_success() {
    engines(UNMODELLED, "true", "true").run(DIFF, 3).says("nothing to compare");
    engines(UNMODELLED, "echo x", "echo 'loopcheck: lacks spawn' >&2").run(DIFF, 3).says("b lacks spawn");
    engines(UNMODELLED, "yes", "yes")
        .run(&format!("{DIFF} --max-lines 3"), 3)
        .says("the reference was stopped");
    engines(UNMODELLED, "echo x", "kill -KILL $$").run(DIFF, 2).says("was killed");
    engines("let = = 1", "true", "true").run(DIFF, 2).says("a.cjs:1:");
}

#[test]
fn bad_usage_is_explained() {
    let sandbox = engines(TICK, "echo a", "echo a");
    sandbox.run("diff a.cjs -e a", 2).says("name the reference and another engine");
    sandbox.run("diff a.cjs -e a -e model", 2).says("diff compares real runtimes");
    sandbox.run("diff a.cjs missing.js -e a -e b", 2).says("missing.js: cannot be read");
}

#[test]
fn run_points_to_diff_where_runtimes_disagree_on_what_the_model_refuses() {
    let disagreeing = engines(UNMODELLED, "echo x", "echo y");
    let text = disagreeing.run("run a.cjs -e a -e b", 2);
    let command = text.stdout.lines().find_map(|line| line.strip_prefix("  loopcheck ")).unwrap();
    disagreeing.run(&format!("{command} --reruns 10"), 1);
    let agreeing = engines(UNMODELLED, "echo x", "echo x").run("run a.cjs -e a -e b", 2);
    assert!(!agreeing.stdout.contains("loopcheck diff"), "{}", agreeing.stdout);
}
