//! `export --format wpt`, under testharness.js in Chromium.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

use crate::{
    common::trials::{Named, named},
    sandbox::{Finished, Sandbox},
};

pub const TESTS: Named<fn()> =
    named![chromium_passes_and_a_broken_one_fails, a_case_stays_text_and_an_input_is_kept,];

const HARNESS: &str = env!("CARGO_MANIFEST_DIR");

fn chromium() -> Option<PathBuf> {
    ["chromium-headless-shell", "chromium"].iter().find_map(|name| which::which(name).ok())
}

pub fn has_tools() -> bool {
    chromium().is_some() && Path::new(HARNESS).join("../node_modules/wpt-runner").is_dir()
}

/// The result of each of `runs`, which `testharness.mjs` describes.
fn run(sandbox: &Sandbox, runs: Value) -> Vec<Value> {
    let mut node = Command::new("node");
    node.arg(Path::new(HARNESS).join("tests/workflow/testharness.mjs"))
        .arg(chromium().expect("this test needs Chromium"))
        .arg(sandbox.path("out"))
        .arg(runs.to_string());
    Finished::expecting(0, &mut node).json_lines()
}

fn chromium_passes_and_a_broken_one_fails() {
    let sandbox = Sandbox::new();
    let queue = "basics/queue-microtask-shares-queue";
    let ids = [queue, "modules/cycle", "errors/interval-survives", "fetch/response-races-timer"];
    let exported = sandbox.run(
        &format!("export --case input --case dialogs --case {} --format wpt -o out", ids.join(" --case ")),
        0,
    );
    exported.says("it needs a real user's input").says("dialogs/takes-any-time: it opens a dialog");

    let mut runs = Vec::from(ids.map(|id| json!({"id": id})));
    runs.extend([
        json!({"id": queue, "fault": "window.queueMicrotask = (callback) => setTimeout(callback)"}),
        json!({"id": queue, "fault": "addEventListener('load', () => console.log('a line too many'))"}),
        json!({"id": ids[2], "fault": "window.setInterval = setTimeout", "isImpatient": true}),
    ]);
    let results = run(&sandbox, runs.into());
    let statuses: Vec<_> = results.iter().map(|result| &result["status"]).collect();
    assert_eq!(statuses, ["Pass", "Pass", "Pass", "Pass", "Fail", "Fail", "Fail"], "{results:#?}");
    assert!(results[4]["message"].as_str().unwrap().contains("promise-jobs"), "{results:#?}");
}

fn a_case_stays_text_and_an_input_is_kept() {
    let sandbox = Sandbox::new();
    let text = "</script><!--<script> {root} {case}";
    let case = json!({
        "title": text,
        "source": format!("console.log('{text}', [1, 'a'])"),
        "expect": {"browser": [format!("{text} [ 1, 'a' ]")]},
    });
    sandbox.write("c/odd #1.yaml", case.to_string()).run("export c --format wpt --out out", 0);
    let results = run(&sandbox, json!([{"id": "odd #1"}]));
    assert_eq!(results, [json!({"name": text, "status": "Pass", "message": null})]);

    sandbox.write("c/odd #1.html", "<p>mine").run("export c --format wpt --out c", 2).says("also an input");
    assert_eq!(sandbox.read("c/odd #1.html"), "<p>mine");
}
