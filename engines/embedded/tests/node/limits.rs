use loopcheck_core::{Completeness, End, Judgement, Limits, MaxStall, Program};
use loopcheck_model::ExploreOptions;

use crate::common::*;

/// How a program ends under small limits, or the flag that its answer names.
fn end(source: &str) -> Result<End, String> {
    let program = Program::script(source);
    let usual = model(&program, "node");
    let limits = Limits {
        tasks: 6_000,
        microtasks: 6_000,
        iterations: 50_000,
        lines: 7_000,
        schedules: 50,
        ..usual.limits
    };
    let exploration = explore(Model { limits, ..usual }, MaxStall::ORDINARY);
    match exploration.status {
        Completeness::Complete => panic!("{source}: a run that reaches a limit proves nothing"),
        _ if exploration.search_finished => Ok(exploration.outcomes[0].outcome.end),
        Completeness::Incomplete(why) | Completeness::Unsupported(why) => Err(why),
    }
}

#[test]
fn a_run_that_reaches_a_limit_says_in_which_way() {
    assert_eq!(end("while (true) {}"), Ok(End::Hung));
    assert_eq!(end("new Promise(() => { for (;;); })"), Ok(End::Hung));
    assert_eq!(end("let done; setTimeout(() => (done = true)); while (!done);"), Ok(End::Hung));
    assert_eq!(end("(async () => { while (true) await 0 })()"), Ok(End::Starved));
    assert_eq!(
        end("let n = 0; (function again() { if (n++ < 3) console.log(n); process.nextTick(again) })()"),
        Ok(End::Starved)
    );
    assert_eq!(end("setInterval(() => console.log('tick'), 1000)"), Ok(End::Endless));
    assert_eq!(end("for (let n = 0; n < 1e9; n++);"), Ok(End::Hung));
    assert_eq!(
        end("let n = 0; (function again() { if (n++ < 30 * 30 * 30) setImmediate(again) })()"),
        Ok(End::Endless)
    );
}

#[test]
fn nothing_is_forbidden_by_a_limit() {
    for (source, flag) in [
        (
            "let n = 0; const next = () => { if (++n > 1e5) throw 0 }; try { while (true) next() } catch {} done()",
            "--max-iterations",
        ),
        ("let n = 0; (function again() { ++n < 30 * 30 ? setImmediate(again) : done() })()", "--max-tasks"),
        (&format!("{} queueMicrotask(done)", "queueMicrotask(() => {});".repeat(101)), "--max-microtasks"),
    ] {
        let program = Program::script(format!(
            "const done = () => console.log('done'); console.log('start'); {source}"
        ));
        let usual = model(&program, "node");
        let small = Model {
            limits: Limits { tasks: 100, microtasks: 100, iterations: 100, ..usual.limits },
            ..usual
        };
        let judge =
            |model: Model, log: [&str; 2]| model.allows(&log.map(String::from), Some(End::Idle)).unwrap();
        let cut_short = judge(small, ["start", "done"]);
        assert!(
            matches!(&cut_short, Judgement::Inconclusive { reason } if reason.contains(flag)),
            "{cut_short:?}"
        );
        assert!(matches!(judge(small, ["done", "start"]), Judgement::Forbidden(_)), "{source}");
        assert!(matches!(judge(usual, ["start", "done"]), Judgement::Permitted { .. }), "{source}");
    }
}

#[test]
fn many_microtasks_with_no_branch_are_not_starved() {
    let source = format!(
        "const f = () => {{}}; {} setTimeout(console.log, 1, 'done')",
        "queueMicrotask(f);".repeat(5_001)
    );
    assert_eq!(logs(&source, "node"), ["done"]);
}

#[test]
fn the_other_limits_leave_the_search_unfinished() {
    for (source, flag) in [
        ("for (;;) console.log('more')", "--max-lines"),
        ("for (let n = 0; n < 30; n++) require('fs').stat('.', () => console.log(n))", "--max-schedules"),
        ("try { (function deeper() { deeper() })() } catch { console.log('caught') }", "deep"),
        ("(async function* () { while (true); })().next()", "panicked (assertion failed"),
    ] {
        assert!(end(source).is_err_and(|why| why.contains(flag)), "{source}: {:?}", end(source));
    }
}

#[test]
fn a_timer_weeks_away_is_just_a_timer() {
    assert_eq!(logs("setTimeout(console.log, 2e9, 'late')", "node"), ["late"]);
}

#[test]
fn part_of_an_endless_log_is_not_forbidden() {
    assert!(matches!(
        judge("setInterval(console.log, 9, 'a')", "node", "a,a,a"),
        Judgement::Inconclusive { .. }
    ));
    assert!(matches!(judge("setInterval(console.log, 9, 'a')", "node", "a,b,a"), Judgement::Forbidden(_)));
    assert!(matches!(
        judge("console.log('a'); setTimeout(console.log, 9, 'b')", "node", "a"),
        Judgement::Forbidden(_)
    ));
}

#[test]
fn one_order_of_many_racing_callbacks_is_checked_without_listing_them() {
    let program = Program::script(
        "for (let n = 0; n < 200; n++) require('fs').readFile(__filename, () => console.log(n))",
    );
    let usual = model(&program, "node@24");
    let shuffled: Vec<String> = (0..200).map(|n| (n * 73 % 200).to_string()).collect();
    let judgement =
        Model { limits: Limits { schedules: 5, ..usual.limits }, ..usual }.allows(&shuffled, None).unwrap();
    assert!(matches!(judgement, Judgement::Permitted { stall_ms: 0, .. }), "{judgement:?}");
}

#[test]
fn threads_find_what_one_thread_does() {
    let program =
        Program::script("for (let n = 0; n < 5; n++) require('fs').stat('.', () => console.log(n))");
    let with = |threads| {
        model(&program, "node")
            .explore(ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads })
            .unwrap()
    };
    assert_eq!(with(1).outcomes.len(), 120);
    assert_eq!(with(3), with(1));
}

#[test]
fn a_thousand_timers_have_one_log() {
    let expected: Vec<String> = (0..1000).map(|n| n.to_string()).collect();
    assert_eq!(
        logs("for (let n = 0; n < 1000; n++) setTimeout(console.log, 0, n)", "node"),
        [expected.join(",")]
    );
}

#[test]
fn many_sleepers_wake_in_order_round_after_round() {
    let source = "const sleep = () => new Promise((wake) => setTimeout(wake, 20));
        for (let n = 0; n < 100; n++) (async () => { await sleep(); await sleep(); await sleep(); console.log(n) })()";
    let expected: Vec<String> = (0..100).map(|n| n.to_string()).collect();
    assert_eq!(logs(source, "node"), [expected.join(",")]);
}

#[test]
fn timers_of_three_delays_come_delay_by_delay() {
    let expected: Vec<String> =
        (0..3).flat_map(|first| (first..150).step_by(3)).map(|n| n.to_string()).collect();
    let source = "for (let n = 0; n < 150; n++) setTimeout(console.log, (n % 3) * 50, n)";
    assert_eq!(logs(source, "node"), [expected.join(",")]);
}

#[test]
fn among_many_delays_timers_race_and_tie_as_among_few() {
    let few = "const at = (ms, name) => setTimeout(console.log, ms, name);
        at(900, 'a'); at(300, 'b'); at(898, 'c'); clearTimeout(at(500, 'never')); at(300, 'd');
        setTimeout(() => at(200, 'e'), 100)";
    let many = format!("for (let n = 0; n < 40; n++) setTimeout(() => {{}}, 2000 + 20 * n); {few}");
    assert!(logs(few, "node").len() > 2);
    assert_eq!(logs(&many, "node"), logs(few, "node"));
}
