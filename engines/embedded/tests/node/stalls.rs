use loopcheck_core::{Completeness, Judgement, MaxStall, Program};

use crate::common::*;

const SPIN: &str = "function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }";

fn stall(source: &str, host: &str, log: &str) -> Option<u32> {
    match judge(source, host, log) {
        Judgement::Permitted { stall_ms, .. } => Some(stall_ms),
        Judgement::Forbidden(_) => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_longer_timer_comes_first_only_by_the_gap_between_them() {
    let source = "setTimeout(console.log, 60, 'a'); setTimeout(console.log, 0, 'b')";
    assert_eq!(stall(source, "node", "b,a"), Some(0));
    assert_eq!(stall(source, "node", "a,b"), Some(59));
    let program = Program::script(source);
    assert_eq!(explore(model(&program, "node"), MaxStall::ORDINARY).more_with_stalls, Some(true));
    assert_eq!(explore(model(&program, "node"), MaxStall::Ms(58)).outcomes.len(), 1);
    let stalls: Vec<_> =
        explore(model(&program, "node"), MaxStall::Any).outcomes.iter().map(|log| log.stall_ms).collect();
    assert_eq!(stalls, [0, 59]);
}

#[test]
fn no_stall_lets_a_longer_timer_pass_an_earlier_shorter_one() {
    assert_eq!(
        stall("setTimeout(console.log, 1, 'a'); setTimeout(console.log, 2, 'b')", "node", "b,a"),
        None
    );
}

#[test]
fn a_slow_disk_is_lateness() {
    let source = "setTimeout(console.log, 100, 'timer'); require('fs').stat('.', () => console.log('file'))";
    assert_eq!(logs(source, "node"), ["file,timer"]);
    assert_eq!(stall(source, "node", "timer,file"), Some(100));
}

#[test]
fn a_request_that_outlasts_a_busy_wait_is_late_by_that_wait() {
    let source = format!(
        "{SPIN} require('fs').stat('.', () => console.log('file')); setImmediate(console.log, 'immediate'); spin(20)"
    );
    assert_eq!(stall(&source, "node", "file,immediate"), Some(0));
    assert_eq!(stall(&source, "node", "immediate,file"), Some(20));
}

#[test]
fn every_way_to_busy_wait_makes_a_timer_due() {
    for wait in [
        "const end = Date.now() + 9; while (Date.now() < end);",
        "const start = new Date(); while (new Date() - start < 9);",
        "const start = performance.now(); do {} while (performance.now() - start < 9);",
        "const now = () => +new Date(); for (const end = now() + 9; now() < end; );",
        "const start = process.hrtime.bigint(); while (process.hrtime.bigint() - start < 9000000n);",
    ] {
        let source =
            format!("setImmediate(console.log, 'immediate'); setTimeout(console.log, 5, 'timer'); {wait}");
        assert_eq!(logs(&source, "node"), ["timer,immediate"], "{wait}");
        assert_eq!(stall(&source, "node", "immediate,timer"), None, "{wait}");
    }
}

#[test]
fn reading_the_clock_a_few_times_makes_no_time_pass() {
    let source = "setImmediate(console.log, 'i'); setTimeout(console.log, 3, 't'); for (let n = 0; n < 20; n++) Date.now()";
    assert_eq!(sampled_logs(&Program::script(source), "node"), ["i,t", "t,i"]);
}

#[test]
fn a_log_that_depends_on_a_clock_or_on_chance_is_never_forbidden() {
    for (source, cause) in [
        ("const start = Date.now(); setTimeout(() => console.log(Date.now() - start), 10)", "clock"),
        ("const end = Date.now() + 5; let n = 0; while (Date.now() < end) n++; console.log(n)", "clock"),
        ("console.log(new Date().getFullYear())", "clock"),
        ("console.log(Math.random() < 0.01)", "Math.random"),
        ("setTimeout(console.log, Math.random() * 90, 'a'); setTimeout(console.log, 80, 'b')", "Math.random"),
        ("console.log(+setTimeout(() => {}))", "id"),
    ] {
        assert!(
            matches!(status(source, "node"), Completeness::Incomplete(why) if why.contains(cause)),
            "{source}"
        );
        assert!(matches!(judge(source, "node", "other"), Judgement::Inconclusive { .. }), "{source}");
    }
}

#[test]
fn a_reading_that_changes_nothing_lets_the_search_finish() {
    let source = "const start = Date.now(), id = Math.random(); setTimeout(() => console.log(Date.now() - start >= 45), 50)";
    assert_eq!(sampled_logs(&Program::script(source), "node"), ["true"]);
}

#[test]
fn libuv_is_a_parameter_of_its_own() {
    let source =
        format!("{SPIN} setImmediate(() => {{ setTimeout(console.log, 1, 'ran').unref(); spin(10) }})");
    assert_eq!(logs(&source, "node@18+libuv1.44"), [""]);
    assert_eq!(logs(&source, "node@18+libuv1.52"), ["ran"]);
    assert_eq!(logs(&source, "node@18"), ["", "ran"]);
}

#[test]
fn a_loop_that_counts_is_no_busy_wait_however_often_it_reads_the_clock() {
    let around = |count: u32, body: &str| {
        format!(
            "setTimeout(console.log, 30, 'timer'); for (let n = 0; n < {count}; n++) {{ Date.now(); {body} }}
            setImmediate(console.log, 'immediate')"
        )
    };
    assert_eq!(
        sampled_logs(&Program::script(around(100, "setImmediate(() => {})")), "node"),
        ["immediate,timer"]
    );
    for count in [45, 100] {
        assert!(
            matches!(status(&around(count, ""), "node"), loopcheck_core::Completeness::Incomplete(_)),
            "{count}"
        );
    }
}
