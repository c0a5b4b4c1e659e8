//! How late the machine must be for each log.

use loopcheck_core::{Input, Judgement, Program};

use crate::{
    HOST,
    common::{lines, model},
    script,
};

/// `None` if no stall gives the log.
fn stall_of(program: &Program, log: &str) -> Option<u32> {
    match model(program, HOST).allows(&lines(log), None).unwrap() {
        Judgement::Permitted { stall_ms, .. } => Some(stall_ms),
        Judgement::Forbidden(_) => None,
        other => panic!("{other:?}"),
    }
}

fn stall(source: &str, log: &str) -> Option<u32> {
    stall_of(&script("", source), log)
}

#[test]
fn a_longer_timer_overtakes_by_the_difference() {
    let timers = "setTimeout(log, 60, 'a'); setTimeout(log, 0, 'b');";
    assert_eq!(stall(timers, "b,a"), Some(0));
    assert_eq!(stall(timers, "a,b"), Some(60));
    assert_eq!(stall(&format!("{timers} busy(200);"), "a,b"), Some(60));
}

#[test]
fn no_stall_breaks_the_ordering_guarantee() {
    assert_eq!(stall("setTimeout(log, 0, 'a'); setTimeout(log, 60, 'b');", "b,a"), None);
    let signal = "setTimeout(log, 0, 'a'); AbortSignal.timeout(60).onabort = () => log('b');";
    assert_eq!(stall(signal, "b,a"), Some(60));
}

#[test]
fn a_timer_keeps_its_start_when_one_set_beside_it_is_cleared() {
    let source = "setTimeout(() => {}, 30); setTimeout(() => {
        const cleared = setTimeout(log, 40); setTimeout(log, 50, 'kept'); clearTimeout(cleared);
        AbortSignal.timeout(90).onabort = () => log('signal');
    });";
    assert_eq!(stall(source, "kept,signal"), Some(0));
    assert_eq!(stall(source, "signal,kept"), Some(40));
}

#[test]
fn ready_work_is_late_as_soon_as_it_waits() {
    for work in [
        "onmessage = done; postMessage(0)",
        "fetch('none').then(done)",
        "onload = done",
        "scheduler.postTask(done)",
    ] {
        let source = format!("const done = () => log('work'); setTimeout(log, 40, 'timer'); {work}");
        assert_eq!(stall(&source, "timer,work"), Some(40), "{work}");
    }
}

#[test]
fn a_frame_is_late_after_17_ms_and_an_idle_callback_after_50() {
    for (request, patience) in [("requestAnimationFrame", 17), ("requestIdleCallback", 50)] {
        let race = |delay: u32| {
            stall(&format!("setTimeout(log, {delay}, 'timer'); {request}(() => log('it'));"), "timer,it")
        };
        assert_eq!(race(patience), Some(0));
        // The request can be late as well as the answer.
        assert!(race(patience + 40).is_some_and(|ms| (20..=40).contains(&ms)), "{request}");
    }
}

#[test]
fn a_user_may_take_any_time() {
    let source = "b.onclick = () => setTimeout(log, 600, 'after click'); setTimeout(log, 1000, 'timer');";
    let program =
        Program { input: vec![Input::Click("#b".into())], ..script("<button id=b>Go</button>", source) };
    assert_eq!(stall_of(&program, "after click,timer"), Some(0));
    assert_eq!(stall_of(&program, "timer,after click"), Some(0));
}

#[test]
fn an_interval_may_keep_to_its_grid_or_count_from_its_end() {
    let source = "let turn = 0; const id = setInterval(() => {
        if (turn++) return clearInterval(id), log('second turn');
        busy(40); setTimeout(log, 35, 'timer');
    }, 50);";
    assert_eq!(stall(source, "second turn,timer"), Some(0));
    assert_eq!(stall(source, "timer,second turn"), Some(0));
}

#[test]
fn only_a_late_interval_passes_an_earlier_timer() {
    let source =
        "let turn = 0; const id = setInterval(() => { log(++turn); if (turn === 2) clearInterval(id); }, 20);
        setTimeout(log, 20, 'timer');";
    assert_eq!(stall(source, "1,timer,2"), Some(0));
    assert!(stall(source, "1,2,timer").is_some_and(|ms| ms >= 10));
    assert_eq!(stall(source, "timer,1,2"), None);
}

#[test]
fn a_delayed_task_is_as_old_as_the_end_of_its_delay() {
    let source = "scheduler.postTask(() => log('delayed'), { delay: 10 }); busy(41); scheduler.postTask(() => log('plain'));";
    assert_eq!(stall(source, "delayed,plain"), Some(0));
    assert_eq!(stall(source, "plain,delayed"), Some(30));
}

#[test]
fn a_delayed_task_of_a_higher_priority_is_late_if_it_is_passed() {
    let source = "scheduler.postTask(() => log('plain'));
        scheduler.postTask(() => log('urgent'), { delay: 10, priority: 'user-blocking' }); busy(41);";
    assert_eq!(stall(source, "urgent,plain"), Some(0));
    assert!(stall(source, "plain,urgent").is_some_and(|ms| (15..=30).contains(&ms)));
}

#[test]
fn idle_timeouts_keep_to_their_deadlines() {
    let source = "for (const timeout of [10, 30]) requestIdleCallback((idle) => log(timeout + ' ' + idle.didTimeout), { timeout });";
    assert_eq!(stall(source, "10 true,30 true"), Some(0));
    assert_eq!(stall(source, "30 true,10 true"), None);
}
