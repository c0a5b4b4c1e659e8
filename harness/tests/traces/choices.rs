//! Which choices decide a log.

use crate::support::{Setting, deciding, lesson};

pub fn a_silent_choice_does_not_decide(setting: &Setting) {
    let source = "setImmediate(() => {});
        setTimeout(() => {}, 0);
        setTimeout(() => console.log('deadline'), 20);
        setTimeout(() => setTimeout(() => console.log('work'), 9), 10);";
    let (work, deadline) = ("the 9 ms timer, line 4", "the 20 ms timer, line 3");
    let model = setting.model();
    let trace = model.trace(source, &["work", "deadline"]);
    assert!(trace.steps.iter().filter(|step| step.choice.is_some()).count() > 1);
    assert_eq!(deciding(&trace), [(work, deadline)]);
    assert_eq!(deciding(&model.trace(source, &["deadline", "work"])), [(deadline, work)]);
}

pub fn a_log_that_needs_a_stall_is_decided_from_both_sides(setting: &Setting) {
    let source = "setTimeout(() => console.log('slow'), 60);\nsetTimeout(() => console.log('quick'), 2);";
    let (slow, quick) = ("the 60 ms timer, line 1", "the 2 ms timer, line 2");
    let model = setting.model();
    let usual = model.trace(source, &["quick", "slow"]);
    assert_eq!(deciding(&usual), [(quick, slow)]);
    let choice = usual.steps.iter().find_map(|step| step.choice.as_ref()).unwrap();
    assert!(choice.others.is_empty() && choice.changes[0].needs_stall);
    assert_eq!(deciding(&model.trace(source, &["slow", "quick"])), [(slow, quick)]);
}

pub fn callbacks_from_one_line_are_told_apart(setting: &Setting) {
    let logs = setting.model().logs(&lesson("race.yaml".as_ref()).program);
    let failing = logs.traces.iter().find(|trace| trace.result.error.is_some()).unwrap();
    let (taken, other) = *deciding(failing).last().unwrap();
    assert!(taken.ends_with("line 5, started by the 0 ms timer, raised to 1 ms (line 15)"), "{taken}");
    assert!(other.ends_with("line 5, started by the main module"), "{other}");
}
