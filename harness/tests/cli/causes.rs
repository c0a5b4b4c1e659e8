//! Named causes in baselines, and their ranking in each format.

use serde_json::json;

use crate::sandbox::{Sandbox, TICK};

const RUN: &str = "run cases -e fake --baseline known";
const UPDATE: &str = "run cases -e fake --baseline known --update-baseline";

const BASELINE: &str = "\
causes:
  eager-ticks:
    title: Runs a tick at once.
    notes: It has no queue.
    url: https://example.test/7
failures:
- {case: one, cause: eager-ticks, excuses: [[b, a]]}
- {case: two, cause: eager-ticks, reason: Even here., excuses: [[b, a]]}
";

/// The engine fails `one` and `two`, which are internal and listed.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.fake("1.0", "echo b; echo a").write("known/fake.yaml", BASELINE);
    for name in ["one", "two"] {
        add_case(&sandbox, name, "internal");
    }
    sandbox
}

fn add_case(sandbox: &Sandbox, name: &str, basis: &str) {
    let path = format!("cases/{name}.yaml");
    sandbox.case(&path, TICK, "[a, b]").write(&path, format!("basis: {basis}\n{}", sandbox.read(&path)));
}

#[test]
fn every_format_ranks_causes_and_symptoms_together() {
    let sandbox = sandbox();
    add_case(&sandbox, "unlisted", "documented");
    let text = sandbox.run(&format!("{RUN} --out all.json"), 1);
    text.says(
        "fake fails 3 cases, with 2 causes:
  basis       cases  cause
  documented  1 new  (by symptom): Prints lines out of order, probably against `run-to-completion`.
                     unlisted
  internal    2      eager-ticks: Runs a tick at once.
                     one, two
",
    );
    sandbox.run("report all.json", 0).says(
        "| documented | 1 new | Prints lines out of order, probably against `run-to-completion`. | `unlisted` |
| internal | 2 | `eager-ticks`: Runs a tick at once. It has no queue. <https://example.test/7> | `one`, `two` |",
    );
    sandbox.run("report all.json --format junit", 0).says(r#"name="cause" value="eager-ticks""#);

    let internal = sandbox.run("report all.json --basis internal --format json", 0);
    assert_eq!(internal.results(&["baseline"]), ["Runs a tick at once.", "Even here."]);
    assert_eq!(
        internal.json()["causes"],
        json!([{
            "engine": "fake", "name": "eager-ticks", "title": "Runs a tick at once.",
            "notes": "It has no queue.", "url": "https://example.test/7",
            "basis": "internal", "rules": ["run-to-completion"], "cases": ["one", "two"], "new": 0,
        }])
    );
}

#[test]
fn a_cause_does_not_take_in_a_log_that_its_entry_lacks() {
    let sandbox = sandbox();
    let drafted = BASELINE.replace("Even here.", "Not yet explained");
    sandbox.write("known/fake.yaml", drafted).fake("1.0", "echo b");
    for (command, status) in [(RUN, 1), (UPDATE, 0)] {
        let causes = &sandbox.run(&format!("{command} --format json"), status).json()["causes"];
        assert_eq!((&causes[0]["name"], &causes[0]["cases"]), (&json!(null), &json!(["one", "two"])));
    }
}

#[test]
fn a_run_can_be_of_one_cause() {
    let sandbox = sandbox();
    add_case(&sandbox, "unlisted", "documented");
    let chosen = sandbox.run(&format!("{RUN} --cause eager-ticks --format json"), 0);
    assert_eq!(chosen.results(&["case"]), ["one", "two"]);
    sandbox.run(&format!("{RUN} --cause eager-tick"), 2).says("eager-ticks");
    sandbox.run("run cases -e fake --cause eager-ticks", 2).says("needs a baseline");
    sandbox.run("run cases/unlisted.yaml -e fake --baseline known --cause eager-ticks", 2);
}

#[test]
fn an_update_keeps_causes() {
    let sandbox = sandbox();
    add_case(&sandbox, "unlisted", "documented");
    let described = BASELINE.split("failures:").next().unwrap();
    sandbox.run(UPDATE, 0).says("eager-ticks: Runs a tick at once.");
    let updated = sandbox.read("known/fake.yaml");
    assert!(updated.contains(described), "{updated}");
    assert!(updated.contains("  cause: eager-ticks\n  excuses:"), "{updated}");
    assert!(updated.contains("  cause: eager-ticks\n  reason: Even here.\n"), "{updated}");

    sandbox.fake("1.0", "echo a; echo b").run(UPDATE, 0);
    assert_eq!(sandbox.read("known/fake.yaml"), format!("engine: fake\n{described}failures: []\n"));
}

#[test]
fn an_entry_that_an_update_moves_to_another_file_takes_its_cause_along() {
    let sandbox = sandbox();
    sandbox.write("known/early.yaml", "engine: fake\nfailures: [{case: one, versions: '0.9', reason: Old.}]");
    sandbox.run(UPDATE, 0);
    assert!(sandbox.read("known/early.yaml").contains("cause: eager-ticks"));
    sandbox.run(RUN, 0).says("fake fails 2 cases, with 1 cause:");
}

#[test]
fn a_bad_cause_is_refused_with_its_line() {
    let sandbox = sandbox();
    for (from, to, line, words) in [
        ("one, cause: eager-ticks", "one, cause: eager-tick", 7, "eager-ticks"),
        ("one, cause: eager-ticks", "one", 7, "a `reason` or a `cause`"),
        ("    title: Runs a tick at once.\n", "", 2, "needs a `title`"),
        ("https://example.test/7", "javascript:go()", 5, "starts with https://"),
        ("notes:", "note:", 4, "notes"),
    ] {
        sandbox.write("known/fake.yaml", BASELINE.replace(from, to));
        sandbox.run(RUN, 2).says(&format!("known/fake.yaml:{line}:")).says(words);
    }
    sandbox.write("known/fake.yaml", "failures: [{case: one, cause: slow}]");
    sandbox.run(RUN, 2).says("this file has no `causes`");
}
