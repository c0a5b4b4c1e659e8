//! Runs that must not be green, with runtimes that are shell scripts.

use crate::sandbox::{Finished, Sandbox, TICK};

/// For runs that must reach the timeout. It bounds the model too, which would spend much of it starting Node.
const BRIEF: &str = "--timeout 2 --executor embedded";

const LACKS: &str = "echo 'loopcheck: lacks ticks' >&2";

/// A sandbox whose engine runs `script` for every program but the empty one.
fn with_engine(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.fake("1", &format!("test -s \"$1\" || exit 0\n{script}"));
    sandbox
}

#[test]
fn a_forbidden_log_fails_though_the_run_then_hangs() {
    let sandbox = with_engine("echo b; exec sleep 600");
    let run =
        sandbox.case("a.yaml", TICK, "[a, b]").run(&format!("run a.yaml -e fake {BRIEF} --format json"), 1);
    let result = &run.json()["results"][0];
    assert_eq!(result["observed"][0]["log"], serde_json::json!(["b"]));
    assert_eq!((&result["observed"][0]["stopped"], &result["divergence"]["line"]), (&true.into(), &1.into()));
}

#[test]
fn an_unfinished_line_is_no_forbidden_log() {
    let sandbox = with_engine("printf fir; while :; do :; done");
    sandbox.case("a.yaml", "console.log('first')", "[first]");
    let run = sandbox.run(&format!("run a.yaml -e fake {BRIEF} --format json"), 2);
    assert_eq!(run.says("nothing was judged on fake").results(&["verdict"]), ["inconclusive"]);
    assert_eq!(run.json()["results"][0]["observed"][0]["log"], serde_json::json!(["fir"]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_right_log_and_then_sleep_is_a_regression() {
    let sandbox = with_engine("echo a; echo b");
    sandbox.case("a.yaml", TICK, "[a, b]").run("run a.yaml -e fake --out old.json", 0);
    sandbox.fake("2", "echo a; echo b; exec sleep 600");
    sandbox.run(&format!("run a.yaml -e fake {BRIEF} --out new.json"), 1).says("did not exit");
    sandbox.run("report new.json --against old.json", 1).says("pass → fail");
}

#[test]
fn a_program_may_sleep_on_a_far_timer_or_an_open_port() {
    let sandbox = with_engine("echo a; exec sleep 600");
    sandbox.case("c/far.yaml", "console.log('a'); setTimeout(() => {}, 60000)", "[a]");
    sandbox.case(
        "c/port.yaml",
        "console.log('a'); new MessageChannel().port1.on('message', () => {})",
        "[a]",
    );
    let run = sandbox.run("run c -e fake --timeout 2 --format json", 2);
    assert_eq!(run.results(&["verdict"]), ["inconclusive", "inconclusive"]);
}

#[test]
fn a_stall_longer_than_the_run_is_no_excuse() {
    let sandbox = with_engine("echo far; echo near");
    sandbox.write("a.js", "setTimeout(console.log, 60000, 'far'); setTimeout(console.log, 0, 'near');");
    sandbox.run("run a.js -e fake", 1).says("and the whole run took");
}

#[test]
fn a_run_that_judges_nothing_is_an_error_in_every_report() {
    let sandbox = with_engine(LACKS);
    sandbox.case("a.yaml", TICK, "[a, b]");
    sandbox.run("run a.yaml -e model -e fake --out r.json", 2).says("nothing was judged on fake");
    for format in ["markdown", "junit", "html"] {
        let report = sandbox.run(&format!("report r.json --format {format}"), 0).stdout;
        assert!(report.contains("Nothing was judged on fake."), "{format}");
    }
}

#[test]
fn a_missing_temporary_folder_does_not_leave_the_model_alone() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("run --case basics").env("TMPDIR", sandbox.path("gone")).output().unwrap();
    assert_eq!(Finished::from(output).says("TMPDIR").code, Some(2));
}

#[test]
fn strict_fails_what_no_baseline_lists() {
    let sandbox = with_engine(&format!("grep -q nextTick \"$1\" && {LACKS}; echo a"));
    sandbox.case("c/plain.yaml", "console.log('a')", "[a]").case("c/tick.yaml", TICK, "[a, b]");
    sandbox.run("run c -e fake", 0);
    sandbox.run("run c -e fake --strict", 1).says("unsupported, which fails a strict run: fake lacks ticks");
    sandbox.run("run c -e fake --strict --baseline known --update-baseline", 0);
    let listed = sandbox.run("run c -e fake --strict --baseline known --format json", 0);
    assert_eq!(listed.results(&["verdict"]), ["pass", "unsupported"]);
    // The entry excuses the gap, and no wrong log.
    sandbox.fake("1", "echo a").run("run c -e fake --strict --baseline known", 1);
}

#[test]
fn standard_error_is_in_the_text_and_in_every_report() {
    for (ending, status) in [("exit 1", 1), ("kill -SEGV $$", 2)] {
        let sandbox = with_engine(&format!("printf 'TypeError: broke\\n  in the gears\\n' >&2; {ending}"));
        sandbox.case("a.yaml", TICK, "[a, b]");
        let text = sandbox.run("run a.yaml -e fake --out r.json", status);
        assert!(!text.says("crashed").says("in the gears").stderr.contains("the rules forbid"));
        for format in ["json", "markdown", "junit", "html", "wptreport"] {
            let report = sandbox.run(&format!("report r.json --format {format}"), 0).stdout;
            assert!(report.contains("TypeError: broke") && report.contains("in the gears"), "{format}");
        }
    }
}

#[test]
fn an_engine_whose_logs_are_all_empty_may_print_elsewhere() {
    let sandbox = with_engine("echo a >&2");
    sandbox.case("c/plain.yaml", "console.log('a')", "[a]").case("c/tick.yaml", TICK, "[a, b]");
    sandbox.run("run c -e fake", 1).says("may print elsewhere");
    sandbox.fake("1", "grep -q nextTick \"$1\" || echo a");
    assert!(!sandbox.run("run c -e fake", 1).stdout.contains("elsewhere"));
}
