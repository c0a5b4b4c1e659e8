use loopcheck_core::{Divergence, Judgement, MaxStall, Next, Program, Rule, StepKind};

use crate::common::*;

const PUZZLE: &str = "setTimeout(() => {
  console.log('timer');
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('one'));
setImmediate(() => console.log('two'));
(async () => {
  await Promise.resolve();
  console.log('resumed');
})();";

fn divergence(log: &str) -> Divergence {
    match judge(PUZZLE, "node", log) {
        Judgement::Forbidden(divergence) => divergence,
        other => panic!("{other:?}"),
    }
}

fn described(options: &[Next]) -> Vec<String> {
    let describe = |next: &Next| match next {
        Next::Line { line, cause } => format!("{line}: {}", cause.label),
        Next::End(end) => end.to_string(),
    };
    let mut described: Vec<_> = options.iter().map(describe).collect();
    described.sort();
    described
}

#[test]
fn a_forbidden_log_names_its_line_what_could_come_and_the_rule() {
    let swapped = divergence("resumed,two,one,timer,tick");
    assert_eq!((swapped.line, swapped.rule), (2, Rule::Immediates));
    assert_eq!(
        described(&swapped.possible),
        ["one: the immediate (line 5)", "timer: the 0 ms timer, raised to 1 ms (line 1)"]
    );
    assert_eq!(swapped.found_cause.unwrap().label, "the immediate (line 6)");

    let late_tick = divergence("resumed,timer,one,two,tick");
    assert_eq!((late_tick.line, late_tick.rule), (3, Rule::TickDrain));
    assert_eq!(divergence("resumed,one,timer,tick,two").rule, Rule::LoopPhases);
    assert_eq!(divergence("resumed,one,two").found, None);
    assert_eq!(described(&divergence("resumed,one,two,timer,tick,more").possible), ["idle"]);
}

#[test]
fn exploring_shows_where_logs_part() {
    let forks = explore(model(&Program::script(PUZZLE), "node"), MaxStall::ORDINARY).forks;
    assert_eq!((forks.len(), &forks[0].after, forks[0].rule), (1, &lines("resumed"), Rule::LoopPhases));
}

#[test]
fn a_trace_prints_its_log_and_labels_what_waits() {
    let program = Program::script(PUZZLE);
    for log in ["resumed,one,two,timer,tick", "resumed,timer,tick,one,two"] {
        let trace = model(&program, "node").trace(&lines(log), None).unwrap().unwrap();
        let printed: Vec<_> = trace.steps.iter().flat_map(|step| step.printed.clone()).collect();
        assert_eq!(printed, lines(log));
        assert!(
            trace
                .steps
                .iter()
                .flat_map(|step| &step.queues)
                .any(|queue| queue.items == ["after `await`, line 8"])
        );
        assert_eq!(trace.steps.iter().filter(|step| step.choice.is_some()).count(), 1);
        assert_eq!(trace.steps.last().unwrap().kind, StepKind::End);
    }
}

#[test]
fn a_tick_ahead_of_a_modules_microtask_breaks_the_rule_on_entry_points() {
    let program = Program::module(
        "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('microtask'))",
    );
    let judgement = model(&program, "node").allows(&lines("tick,microtask"), None).unwrap();
    assert!(
        matches!(judgement, Judgement::Forbidden(Divergence { rule: Rule::EntryPoint, .. })),
        "{judgement:?}"
    );
}

#[test]
fn a_rule_is_singled_out_only_if_no_other_could_give_the_log() {
    let suspects = |source: &str| match judge(source, "node", "b,a") {
        Judgement::Forbidden(divergence) => [vec![divergence.rule], divergence.other_suspects].concat(),
        other => panic!("{other:?}"),
    };
    let plain = "queueMicrotask(() => console.log('a'));\nqueueMicrotask(() => console.log('b'));";
    assert_eq!(suspects(plain), [Rule::PromiseJobs]);
    let through_finally = "Promise.resolve().then().then(() => console.log('a'));
        Promise.resolve().finally(() => {}).then(() => console.log('b'));";
    assert_eq!(suspects(through_finally), [Rule::PromiseFinally, Rule::PromiseResolution, Rule::PromiseJobs]);
}
