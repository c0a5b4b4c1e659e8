//! Programs that would take the model down. Each gets an answer, none passes, and the rest go on.

use crate::sandbox::{Sandbox, TICK};

/// The reason why a case that expects a quiet end is inconclusive.
fn judge(source: &str, flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.case("c/1.yaml", source, "[]").case("c/2.yaml", TICK, "[a, b]");
    let arguments = format!("run c -e model --executor embedded -j 1 --format json {flags}");
    let json = sandbox.run(&arguments, 0).json();
    let [runaway, bystander] = [0, 1].map(|index| &json["results"][index]);
    assert_eq!(bystander["verdict"], "pass");
    assert_eq!(runaway["verdict"], "inconclusive", "{source:.60}: {runaway}");
    runaway["reason"].as_str().unwrap().to_owned()
}

#[test]
fn endless_work_is_cut_off() {
    for (source, words) in [
        ("while (true);", "--max-iterations"),
        ("new Promise(() => { for (;;); });", "--max-iterations"),
        ("(function deeper() { deeper(); })();", "deep"),
        ("for (;;) console.log('more');", "--max-lines"),
        ("setInterval(() => {}, 1);", "--max-tasks"),
        ("(function spin() { queueMicrotask(spin); })();", "--max-microtasks"),
        ("for (let i = 0; i < 30; i++) require('fs').stat('.', () => console.log(i));", "--max-schedules"),
    ] {
        let flags =
            "--max-iterations 10000 --max-lines 100 --max-tasks 100 --max-microtasks 100 --max-schedules 50";
        let reason = judge(source, flags);
        assert!(reason.contains(words), "{source}: {reason}");
    }
}

#[test]
fn a_case_may_expect_a_limit_but_explore_does_not_call_it_complete() {
    let source = "console.log('a'); setInterval(() => {}, 1);";
    let sandbox = Sandbox::new();
    for (expect, verdict, status) in [
        ("{log: [a], end: endless}", "pass", 0),
        ("{log: [a], end: hung}", "inconclusive", 2),
        ("[a, b]", "inconclusive", 2),
        ("[b]", "fail", 1),
    ] {
        sandbox.case("c.yaml", source, expect);
        let run = sandbox.run("run c.yaml -e model --max-tasks 100 --format json", status);
        assert_eq!(run.results(&["verdict"]), [verdict], "{expect}");
    }
    let explored = sandbox.run("explore c.yaml --host node --max-tasks 100", 3);
    explored.says("incomplete: a run was stopped after 100 callbacks").says("[a]");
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
