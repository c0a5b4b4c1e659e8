//! Programs that would take the model down. Each gets an answer, none passes, and the rest go on.

use crate::sandbox::{Sandbox, TICK};

/// Gives the verdict and reason for a case that expects a quiet end.
fn judge(source: &str, flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.case("c/1.yaml", source, "[]").case("c/2.yaml", TICK, "[a, b]");
    let output = sandbox.command(&format!("run c -e model -j 1 --format json {flags}")).output().unwrap();
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let [runaway, bystander] = [0, 1].map(|index| &json["results"][index]);
    assert_eq!(bystander["verdict"], "pass");
    assert!(
        ["fail", "inconclusive"].contains(&runaway["verdict"].as_str().unwrap()),
        "{source:.60}: {runaway}"
    );
    runaway["reason"].as_str().unwrap().to_owned()
}

#[test]
fn endless_work_is_cut_off() {
    for source in [
        "while (true);",
        "new Promise(() => { for (;;); });",
        "(function deeper() { deeper(); })();",
        "for (;;) console.log('more');",
        "setInterval(() => {}, 1);",
        "for (let i = 0; i < 30; i++) require('fs').stat('.', () => console.log(i));",
    ] {
        judge(source, "--max-iterations 10000 --max-lines 100 --max-tasks 100 --max-schedules 50");
    }
}

#[test]
fn endless_allocation_meets_the_memory_cap() {
    let hoard = "const kept = []; for (;;) kept.push(new Uint8Array(1 << 24).fill(1));";
    let reason = judge(hoard, "--memory 128 --timeout 60");
    assert!(reason.contains("--memory"), "{reason}");
}

#[test]
fn a_catastrophic_regular_expression_meets_the_timeout() {
    let reason = judge("/^(a+)+$/.test('a'.repeat(64) + 'b');", "--timeout 2");
    assert!(reason.contains("--timeout"), "{reason}");
}

#[test]
fn deep_nesting_does_not_take_the_run_down() {
    judge(&format!("console.log({}{}.length)", "[".repeat(50_000), "]".repeat(50_000)), "");
}
