//! Errors, hangs and long runs.

use loopcheck::Limits;
use loopcheck_core::{StepKind, Trace};

use crate::support::Setting;

/// Each error's line and message.
fn errors(trace: &Trace) -> Vec<(Option<u32>, &str)> {
    trace.steps.iter().filter_map(|step| Some((step.line, step.error.as_ref()?.message.as_str()))).collect()
}

pub fn an_error_is_shown_with_its_line(setting: &Setting) {
    let model = setting.model();
    let misspelt = model.trace("console.log('before');\nconsol.log('oops');", &["before"]);
    let [(Some(2), message)] = errors(&misspelt)[..] else { panic!("{:?}", errors(&misspelt)) };
    assert!(message.starts_with("ReferenceError"), "{message}");

    let source =
        "if (typeof missing === 'undefined') {\n  console.log('guarded');\n  const copy = missing;\n}";
    assert_eq!(
        errors(&model.trace(source, &["guarded"])),
        [(Some(3), "ReferenceError: missing is not defined")]
    );

    let in_a_timer = model.trace("setTimeout(() => {\n  throw new RangeError('late');\n}, 5);", &[]);
    assert_eq!(errors(&in_a_timer), [(Some(2), "RangeError: late")]);
}

pub fn a_rejection_is_shown_with_its_line(setting: &Setting) {
    let source = "async function fail(why) {\n  throw new Error(why);\n}\nfail('caught').catch(() => {});\nfail('lost');";
    assert_eq!(errors(&setting.model().trace(source, &[])), [(Some(2), "Error: lost")]);
}

pub fn a_hung_run_keeps_its_stack(setting: &Setting) {
    let model = setting.model_within(Limits { iterations: 10_000, ..setting.limits() });
    let source = "setTimeout(() => {\n  setTimeout(() => {}, 7);\n  while (true) {}\n}, 5);";
    let last = model.trace(source, &[]).steps.pop().unwrap();
    assert_eq!(last.stack, ["the 5 ms timer, line 1"]);
    assert!(last.say.ends_with("the 7 ms timer (line 2) does not get its turn."), "{}", last.say);
}

pub fn the_clock_is_right_after_steps_are_left_out(setting: &Setting) {
    let source = "let ticks = 0;
        const id = setInterval(() => {
          queueMicrotask(() => {});
          if (++ticks === 1200) { clearInterval(id); console.log('done'); }
        }, 100);";
    let trace = setting.model().trace(source, &["done"]);
    assert!(trace.steps.iter().any(|step| step.kind == StepKind::Elided));
    let last = trace.steps.last().unwrap();
    assert_eq!(last.clock_ms, 1200 * 100);
    assert!(last.queues.iter().all(|queue| queue.items.is_empty()), "{:?}", last.queues);
}
