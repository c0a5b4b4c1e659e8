//! The rules that are blamed, and the steps that are told.

use loopcheck_core::{Judgement, MaxStall, Next, Program, Rule, StepKind, Watch};

use crate::{
    HOST,
    common::{explore, lines, model},
    page, script,
};

const HTML: &str = "<div id=d style='width: 9px; height: 9px'></div>";

#[test]
fn a_forbidden_log_names_the_rule_that_it_breaks() {
    let [a, b] = ["() => log('a')", "() => log('b')"];
    for (source, rule) in [
        (format!("queueMicrotask({b}); log('a')"), Rule::RunToCompletion),
        (format!("setTimeout({b}); queueMicrotask({a})"), Rule::MicrotaskCheckpoint),
        (format!("setTimeout({a}, 1); setTimeout({b}, 2)"), Rule::TimerOrder),
        (
            "onmessage = (event) => log(event.data); postMessage('a'); postMessage('b')".to_owned(),
            Rule::MessageOrder,
        ),
        (format!("requestIdleCallback({b}); onmessage = {a}; postMessage(0)"), Rule::IdleCallbacks),
        (format!("requestAnimationFrame({a}); requestAnimationFrame({b})"), Rule::AnimationFrames),
        (format!("new ResizeObserver({b}).observe(d); requestAnimationFrame({a})"), Rule::ResizeObservers),
        (
            format!("scheduler.postTask({b}, {{ priority: 'background' }}); scheduler.postTask({a})"),
            Rule::SchedulerPriority,
        ),
        (
            format!("d.onclick = {b}; document.addEventListener('click', {a}, true); d.click()"),
            Rule::EventDispatch,
        ),
        (
            format!(
                "new MutationObserver({a}).observe(d, {{ attributes: true }}); d.title = 'x'; queueMicrotask({b})"
            ),
            Rule::MutationObservers,
        ),
        (format!("onload = {b}; addEventListener('DOMContentLoaded', {a})"), Rule::ScriptOrder),
    ] {
        match model(&script(HTML, &source), HOST).allows(&lines("b,a"), None).unwrap() {
            Judgement::Forbidden(divergence) => {
                assert_eq!((divergence.line, divergence.rule), (1, rule), "{source}")
            }
            other => panic!("{source}: {other:?}"),
        }
    }
}

#[test]
fn a_fork_names_the_rule_that_permits_it() {
    for (source, rule) in [
        ("setTimeout(log, 1, 'a'); setTimeout(log, 0, 'b')", Rule::TimerOrder),
        ("setTimeout(log, 0, 'a'); onmessage = () => log('b'); postMessage(0)", Rule::TaskSources),
        ("setTimeout(log, 0, 'a'); requestAnimationFrame(() => log('b'))", Rule::RenderingOrder),
        ("for (const name of 'ab') fetch(name).then(() => log(name))", Rule::FetchTasks),
    ] {
        assert_eq!(
            explore(model(&script("", source), HOST), MaxStall::ORDINARY).forks[0].rule,
            rule,
            "{source}"
        );
    }
}

#[test]
fn a_listener_is_named_by_the_line_that_added_it() {
    let program = script(HTML, "\nd.onclick = () => log('a');\nd.click();");
    let Judgement::Forbidden(divergence) = model(&program, HOST).allows(&[], None).unwrap() else {
        panic!("it prints")
    };
    let [Next::Line { cause, .. }] = &divergence.possible[..] else { panic!("{divergence:?}") };
    assert_eq!(cause.label, "the `click` listener (line 2)");
}

#[test]
fn a_trace_shows_queues_lines_and_paints() {
    let markup = "<p>start</p>\n<script>\nrequestAnimationFrame(() => { document.querySelector('p').textContent = 'shown'; });\nsetTimeout(() => console.log('timer'), 40);\n</script>";
    let program = Program { watch: Watch { paint: Some("p".into()), layout: false }, ..page(markup) };
    let trace = model(&program, HOST).trace(&lines("[paint] shown,timer"), None).unwrap().unwrap();
    let waits = |name: &str, item: &str| {
        trace
            .steps
            .iter()
            .flat_map(|step| &step.queues)
            .any(|queue| queue.name == name && queue.items == [item])
    };
    assert!(
        waits("animation frames", "the frame callback, line 3") && waits("timers", "the 40 ms timer, line 4")
    );
    let paints: Vec<_> = trace.steps.iter().filter_map(|step| step.painted.as_deref()).collect();
    assert_eq!(paints, ["shown"]);
    let last_line = trace.steps.iter().rfind(|step| step.kind == StepKind::Log).unwrap();
    assert_eq!((last_line.phase.as_str(), last_line.clock_ms, last_line.line), ("timers", 40, Some(4)));
}
