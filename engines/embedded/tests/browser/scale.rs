//! The work for an answer stays in proportion to the orders that a program can tell apart.

use loopcheck_core::{Completeness, Input, Limits, MaxStall, Program};

use crate::{
    HOST,
    common::{Model, explore, model},
    logs, script,
};

/// How many logs there are, which must take no more than `schedules` runs to find.
#[track_caller]
fn count_logs(program: &Program, schedules: usize) -> usize {
    let roomy = model(program, HOST);
    let exploration =
        explore(Model { limits: Limits { schedules, ..roomy.limits }, ..roomy }, MaxStall::ORDINARY);
    assert_eq!(exploration.status, Completeness::Complete);
    exploration.outcomes.len()
}

#[test]
fn tasks_that_nothing_attends_to_cost_no_schedules() {
    let source = "for (const n of [1, 2, 3]) setTimeout(() => { log(n); d.append('x'); Promise.reject(n); }); d.onclick = () => log('click');";
    let program = Program { input: vec![Input::Click("#d".into())], ..script("<p id=d>Text</p>", source) };
    assert_eq!(count_logs(&program, 4), 4);
}

#[test]
fn a_listener_that_is_added_late_still_races_its_event() {
    let source = "setTimeout(() => addEventListener('lo' + 'ad', () => log('load')))";
    assert_eq!(logs(&script("", source)), ["", "load"]);
    assert_eq!(
        logs(&script("", "setTimeout(() => log(document.readyState))")),
        ["complete", "interactive", "loading"]
    );
    let late = "Promise.reject(1); setTimeout(() => { onunhandledrejection = () => log('told'); })";
    assert_eq!(logs(&script("", late)), ["", "told"]);
}

#[test]
fn a_long_interval_is_one_schedule() {
    let source = "let n = 0; const id = setInterval(() => ++n === 500 && (clearInterval(id), log(n)), 1);";
    assert_eq!(count_logs(&script("", source), 1), 1);
}

#[test]
fn timers_that_each_set_another_are_one_schedule() {
    let source = "let n = 0; const f = () => ++n === 500 && log(n);
        for (let i = 0; i < 500; i++) setTimeout(() => setTimeout(f));";
    assert_eq!(count_logs(&script("", source), 1), 1);
}

#[test]
fn a_long_queue_is_one_schedule() {
    for queue in [
        "setTimeout(f)",
        "setTimeout(f, i * 10)",
        "postMessage(0)",
        "requestAnimationFrame(f)",
        "scheduler.postTask(f)",
        "scheduler.postTask(f, { delay: 5 })",
        "requestIdleCallback(f)",
    ] {
        let source = format!(
            "let n = 0; const f = () => ++n === 500 && log(n); onmessage = f; for (let i = 0; i < 500; i++) {queue};"
        );
        assert_eq!(count_logs(&script("", &source), 1), 1, "{queue}");
    }
}
