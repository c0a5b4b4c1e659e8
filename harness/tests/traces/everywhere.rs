//! Consistency over the tour and over generated programs.

use loopcheck::{Executor, Expectation, Program, fuzz::Generator};
use loopcheck_core::{Completeness, ORDINARY_STALL_MS, Step, StepKind};

use crate::{
    consistency::check,
    support::{Setting, lesson, lesson_folder},
};

pub fn each_lesson_has_its_logs_and_is_consistent(setting: &Setting) {
    let model = setting.model();
    let mut checked = 0;
    for file in std::fs::read_dir(lesson_folder()).unwrap().map(|entry| entry.unwrap().path()) {
        let needs_node = file.ends_with("streams.yaml") && setting.executor == Executor::Embedded;
        if needs_node || file.extension().is_none_or(|extension| extension != "yaml") {
            continue;
        }
        let case = lesson(&file);
        // Chromium lays a page out at times of its own, so its executor refuses to watch that.
        if case.program.watch.layout && setting.executor == Executor::Real {
            continue;
        }
        let Some(Expectation::AnyOf(expected)) = case.expect.on(setting.host) else { continue };
        let logs = model.logs(&case.program).logs.into_iter();
        let mut found: Vec<_> =
            logs.filter(|log| log.stall_ms <= ORDINARY_STALL_MS).map(|log| log.outcome).collect();
        let mut expected = expected.clone();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", file.display());
        checked += 1;
    }
    assert!(checked >= 6, "only {checked} lessons are for {}", setting.host);
}

pub fn generated_programs_are_consistent(setting: &Setting) {
    let (generator, seeds, count) = match setting.executor {
        Executor::Embedded => (Generator::new(setting.host), 1..=1, 120),
        _ => (Generator::with_library(setting.host), 1..=2, 20),
    };
    // The first schedules have all that a trace can show.
    let model = setting.model_within(loopcheck::Limits { schedules: 30, ..setting.limits() });
    for seed in seeds {
        let traces = (0..count).flat_map(|index| model.logs(&generator.tree(seed, index).program()).traces);
        let steps: usize = traces.map(|trace| trace.steps.len()).sum();
        assert!(steps as u64 > 10 * count, "only {steps} steps were checked");
    }
}

type Spoil = fn(&mut Step);

pub fn a_spoilt_trace_is_noticed(setting: &Setting) {
    let source =
        "setTimeout(() => console.log('timer'), 5);\nqueueMicrotask(() => console.log('microtask'));";
    let trace = setting.model().trace(source, &["microtask", "timer"]);
    let faults: [(StepKind, Spoil); 7] = [
        (StepKind::Microtask, |step| step.stack.insert(0, "the script".to_owned())),
        (StepKind::Task, |step| step.stack.clear()),
        (StepKind::Loop, |step| step.stack.push("the script".to_owned())),
        (StepKind::Log, |step| step.stack[0] = "another callback".to_owned()),
        (StepKind::Log, |step| step.printed.clear()),
        (StepKind::Log, |step| step.queues.iter_mut().for_each(|queue| queue.items.clear())),
        (StepKind::Queue, |step| step.clock_ms = 9),
    ];
    for (number, (kind, spoil)) in faults.into_iter().enumerate() {
        let mut spoilt = trace.clone();
        spoil(spoilt.steps.iter_mut().find(|step| step.kind == kind).unwrap());
        assert!(check(&spoilt, source).is_err(), "fault {number} passes");
    }
}

pub fn each_log_of_a_random_program_has_a_trace(setting: &Setting) {
    let logs =
        setting.model().logs(&Program::script("console.log(Math.random() < 0.5 ? 'heads' : 'tails');"));
    assert!(matches!(logs.status, Completeness::Incomplete(_)));
    assert_eq!(logs.traces.len(), 2);
}
