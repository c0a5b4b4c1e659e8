//! The two executors check each other.

use std::env;

use loopcheck::{Executor, Host, Limits, Program, Suite, fuzz::Generator};
use loopcheck_core::{Completeness, Exploration, Outcome};

use crate::support::{explore, patient, pool};

/// A program with more schedules would take too long, and is left out.
const MOST_SCHEDULES: usize = 40;

#[derive(Default)]
struct Comparison {
    compared: usize,
    /// Each program's name, with what is wrong.
    refused: Vec<(String, String)>,
    different: Vec<(String, String)>,
}

/// The logs, each with its least stall.
fn logs(exploration: &Exploration) -> Vec<(&Outcome, u32)> {
    exploration.outcomes.iter().map(|permitted| (&permitted.outcome, permitted.stall_ms)).collect()
}

fn compare(programs: impl Iterator<Item = (String, Program)>, most_schedules: usize) -> Comparison {
    let embedded = pool(Executor::Embedded, Limits { schedules: most_schedules, ..patient() });
    let chromium = pool(Executor::Real, patient());
    let mut comparison = Comparison::default();
    for (name, program) in programs.filter(|(_, program)| !program.watch.layout) {
        let expected = explore(&embedded, &program);
        // A runaway is stopped by another limit on each.
        if expected.status != Completeness::Complete {
            continue;
        }
        let real = explore(&chromium, &program);
        if let Completeness::Unsupported(reason) = &real.status {
            comparison.refused.push((name, reason.clone()));
            continue;
        }
        comparison.compared += 1;
        if real.status != Completeness::Complete || logs(&real) != logs(&expected) {
            let (wanted, found) = (logs(&expected), logs(&real));
            let report = format!("{program:?}\nembedded: {wanted:?}\nChromium: {:?} {found:?}", real.status);
            comparison.different.push((name, report));
        }
    }
    println!("compared {}; Chromium refused {:#?}", comparison.compared, comparison.refused);
    comparison
}

pub fn both_executors_give_the_same_logs_for_every_case() {
    let entries = Suite::built_in().unwrap().entries.into_iter();
    let cases = entries.filter(|entry| entry.case.expect.on(Host::Browser).is_some());
    let comparison = compare(cases.map(|entry| (entry.id, entry.case.program)), patient().schedules);
    assert!(comparison.different.is_empty(), "{:#?}", comparison.different);
    assert!(comparison.compared > 300 && comparison.refused.len() < 10, "{:#?}", comparison.refused);
}

/// `LOOPCHECK_PROGRAMS` raises the count of programs that are compared, and `LOOPCHECK_SEED` gives others.
pub fn both_executors_give_the_same_logs_for_generated_programs() {
    let number = |name, usual: u64| env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (count, seed) = (number("LOOPCHECK_PROGRAMS", 40) as usize, number("LOOPCHECK_SEED", 1));
    let generator = Generator::new(Host::Browser);
    let embedded = pool(Executor::Embedded, Limits { schedules: MOST_SCHEDULES, ..patient() });
    let is_comparable = |program: &Program| {
        !program.watch.layout && explore(&embedded, program).status == Completeness::Complete
    };
    let programs = (0..).map(|index| (format!("program {index}"), generator.tree(seed, index).program()));
    let comparison =
        compare(programs.filter(|(_, program)| is_comparable(program)).take(count), MOST_SCHEDULES);
    assert!(comparison.different.is_empty(), "{:#?}", comparison.different);
    assert!(comparison.refused.len() <= count / 20, "{:#?}", comparison.refused);
}
