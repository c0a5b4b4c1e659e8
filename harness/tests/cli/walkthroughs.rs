//! What a run records so that its report can lead from a failure to a fix.

use loopcheck::{Expectation, Host, Suite, Verdict};
use loopcheck_core::{Outcome, Rule};
use loopcheck_reports::{
    Case, CaseResult, EngineRecord, Format, Observed, Results, Walkthrough, WalkthroughStep,
};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TICK};

const ARGUMENTS: &str = "-e fake --executor embedded --format json";

fn walkthrough(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.run(&format!("run {file} {ARGUMENTS}"), 1).json()["results"][0]["walkthrough"].take()
}

fn last_step(walkthrough: &Value) -> &Value {
    walkthrough["steps"].as_array().unwrap().last().unwrap()
}

#[test]
fn the_steps_stop_at_the_first_line_that_differs() {
    let sandbox = Sandbox::new();
    let source = format!("setImmediate(() => console.log('c'));\n{TICK}");
    sandbox.fake("1", "echo a; echo c; echo b").write("bare.js", &source);
    sandbox.case("listed.yaml", &source, "[a, b, c]").case("ordered.yaml", &source, "{before: [[b, c]]}");
    for file in ["listed.yaml", "ordered.yaml", "bare.js"] {
        let walkthrough = walkthrough(&sandbox, file);
        assert_eq!(walkthrough["right"]["log"], json!(["a", "b", "c"]), "{file}");
        let step = last_step(&walkthrough);
        assert_eq!([&step["line"], &step["printed"]], [2, 2], "{file}");
        assert!(step["waiting"].to_string().contains("line 1"), "the immediate still waits: {step}");
    }
}

#[test]
fn the_right_order_follows_the_engine_as_far_as_any_schedule_does() {
    let sandbox = Sandbox::new();
    let source =
        "setTimeout(() => { console.log('slow'); process.nextTick(() => console.log('tick')); }, 60);
setTimeout(() => console.log('quick'));";
    sandbox.fake("1", "echo slow; echo quick; echo tick").case("a.yaml", source, "[quick, slow, tick]");
    // A stall permits `slow` first, so the fault is at the second line and not the first.
    let walkthrough = walkthrough(&sandbox, "a.yaml");
    assert_eq!(walkthrough["right"]["log"], json!(["slow", "tick", "quick"]));
    assert_eq!(last_step(&walkthrough)["printed"], 2);
}

#[test]
fn a_long_order_keeps_the_steps_nearest_to_the_parting() {
    let sandbox = Sandbox::new();
    let source = "(async () => { for (let i = 0; i < 80; i++) await i; console.log('done'); })();";
    let walkthrough = walkthrough(sandbox.fake("1", "echo other").case("a.yaml", source, "[done]"), "a.yaml");
    assert_eq!(walkthrough["steps"].as_array().unwrap().len(), 100);
    assert!(walkthrough["skipped"].as_u64().unwrap() > 0);
    assert_eq!(last_step(&walkthrough)["printed"], 1);
}

#[test]
fn a_case_that_the_model_refuses_fails_without_steps() {
    let sandbox = Sandbox::new();
    sandbox.fake("1", "echo other").case("a.yaml", "require('node:child_process').spawn('true');", "[]");
    assert_eq!(walkthrough(&sandbox, "a.yaml"), Value::Null);
}

/// Far worse than a real run: each of 16 engines fails a tenth of the suite, and no two share a step.
#[test]
fn a_report_of_the_whole_suite_stays_under_5_mb() {
    const ENGINES: usize = 16;
    const STEPS: usize = 12;
    let host: Host = "node@24".parse().unwrap();
    let engine =
        |number| EngineRecord { id: format!("engine-{number}"), host: Some(host), ..EngineRecord::default() };
    let mut results = Results::begin((0..ENGINES).map(engine).collect());
    for (index, entry) in Suite::built_in().unwrap().entries.iter().enumerate() {
        let case = Case::new(&entry.id, &entry.case.program);
        results.cases.push(Case { title: entry.case.title.clone(), notes: entry.case.notes.clone(), ..case });
        let Some(Expectation::AnyOf(logs)) = entry.case.expect.0.values().next() else { continue };
        for (number, engine) in results.engines.iter().enumerate() {
            let mut result = CaseResult::new(&entry.id, &engine.id, host, Verdict::Pass);
            result.expected.any_of = logs.clone();
            result.observed = vec![Observed { outcome: logs[0].clone(), count: 1, ..Observed::default() }];
            if (index + number) % 10 == 0 {
                let step = |at| WalkthroughStep {
                    say: format!("Now running: step {at} of case {index} on engine {number}."),
                    rule: Rule::TickDrain,
                    line: Some(1),
                    printed: 0,
                    waiting: Vec::new(),
                };
                result.verdict = Verdict::Fail;
                result.observed[0].outcome = Outcome::idle(logs[0].log.iter().rev().chain([&engine.id]));
                result.observed[0].unexpected = true;
                result.walkthrough = Some(Walkthrough {
                    right: logs[0].clone(),
                    skipped: 0,
                    steps: (0..STEPS).map(step).collect(),
                });
            }
            results.results.push(result);
        }
    }
    let bytes = Format::Html.render(&results).len();
    println!("{bytes} bytes");
    assert!(bytes < 5_000_000);
}
