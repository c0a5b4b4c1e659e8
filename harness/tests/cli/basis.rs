//! What a verdict rests on: bases, departures from a web standard, and cases that the model refuses.

use serde_json::json;

use crate::sandbox::Sandbox;

/// The engine prints `a`, then `b`: it passes the standard case, and fails the other two.
fn three_bases() -> Sandbox {
    let sandbox = Sandbox::new();
    let source = "source: console.log('b'); console.log('a')\nexpect: {node: [b, a]}";
    sandbox
        .fake("1.0", "echo a; echo b")
        .write("cases/firm.yaml", "rules: [await]\nsource: console.log('a\\nb')\nexpect: {node: [a, b]}")
        .write("cases/stated.yaml", format!("rules: [timer-lists]\nbasis: documented\n{source}"))
        .write("cases/weakest.yaml", format!("rules: [await, timer-lists, tick-drain]\n{source}"));
    sandbox
}

#[test]
fn every_format_scores_by_basis_and_the_headline_leaves_internal_out() {
    let sandbox = three_bases();
    let run = |format: &str| sandbox.run(&format!("run cases --engine fake --format {format}"), 1);
    let scores = json!({"headline": 50.0, "standard": 100.0, "documented": 0.0, "internal": 0.0});
    let results = run("json").json();
    let bases: Vec<_> =
        results["results"].as_array().unwrap().iter().map(|result| &result["basis"]).collect();
    assert_eq!(bases, ["standard", "documented", "internal"]);
    assert_eq!(results["scores"]["fake"], scores);
    let wpt = run("wptreport").json();
    assert_eq!((&wpt["scores"], &wpt["results"][2]["subtests"][0]["basis"]), (&scores, &json!("internal")));
    run("text").says("fake    50.0%  1/1       0/1         0/1");
    run("markdown").says("**50.0%**").says("| `fake` | 1/1 | **0/1** | **0/1** |");
    run("junit").says(r#"name="score.headline" value="50.0""#).says(r#"name="basis" value="internal""#);
}

#[test]
fn run_and_report_filter_by_basis() {
    let sandbox = three_bases();
    sandbox.run("run cases --engine fake --basis standard", 0).says("1 case in");
    sandbox.run("run cases --engine fake --basis standard,internal", 1).says("2 cases in");
    assert_eq!(sandbox.run("run cases --list --basis documented", 0).stdout.trim(), "stated");
    sandbox.run("run cases --basis standrad", 2).says("standard");

    sandbox.run("run cases --engine fake --out all.json", 1);
    let kept = sandbox.run("report all.json --basis internal --format json", 0).json();
    assert_eq!(kept["scores"]["fake"], json!({"internal": 0.0}));
    assert_eq!(kept["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn a_runtime_may_follow_the_web_standard_or_node_but_nothing_else() {
    let case = "rules: [await]\nsource: console.log('a\\nb')\nexpect: {node: [a, b]}\nweb_standard: [b, a]";
    for (script, status) in [("echo a; echo b", 0), ("echo b; echo a", 0), ("echo b", 1)] {
        let sandbox = Sandbox::new();
        sandbox.fake("1.0", script).write("departs.yaml", case);
        let results = sandbox.run("run departs.yaml --engine fake --format json", status).json();
        assert_eq!(results["results"][0]["basis"], "internal");
    }
}

#[test]
fn a_case_that_the_model_refuses_still_judges_and_is_marked() {
    let sandbox = Sandbox::new();
    sandbox
        .fake("1.0", "echo b")
        .write("cases/child.yaml", "source: require('child_process').spawn('/bin/sh')\nexpect: {node: [a]}")
        .write("cases/plain.yaml", "source: console.log('b')\nexpect: {node: [b]}");
    let text = sandbox.run("run cases --engine model --engine fake --out all.json", 1);
    text.says("child (unmodelled)  unsupported  fail").says("\nplain               pass");
    sandbox.run("report all.json", 0).says("by their expectations alone.\n\n- `child`\n\n");
}
