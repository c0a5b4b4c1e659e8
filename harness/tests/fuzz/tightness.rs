//! The model permits no more than it must, and agrees with itself.

use loopcheck::{Host, MaxStall, Outcome, Program, fuzz::Generator};
use loopcheck_core::{Completeness, Judgement};

use crate::support::{allows, explore, generator_of, outcomes, programs};

pub const JOB_APIS: [&str; 7] =
    ["promises", "microtasks", "await", "thenables", "finally", "combinators", "ticks"];

pub fn promises_and_ticks_have_one_log(host: Host) {
    for program in programs(&generator_of(host, &JOB_APIS), 100) {
        let exploration = explore(&program, host, MaxStall::Any);
        let answer = (exploration.status, exploration.outcomes.len());
        assert_eq!(answer, (Completeness::Complete, 1), "{}", program.source);
    }
}

pub fn impossible_variants_of_permitted_logs_are_forbidden(host: Host) {
    impossible_variants_are_forbidden(host, 60, |program| outcomes(program, host).pop().unwrap());
}

/// Takes a possible log of each program from `run`, and spoils it in ways that need no model to judge.
pub fn impossible_variants_are_forbidden(host: Host, count: u64, run: impl Fn(&Program) -> Outcome) {
    let generator = generator_of(host, &["microtasks", "ticks", "timers", "immediates", "frames"]);
    let mut tried = [0; 3];
    for program in programs(&generator, count) {
        let outcome = run(&program);
        let log = &outcome.log;
        let spoilt = [microtask_behind_task(log), siblings_swapped(&program, log), last_line_twice(log)];
        for (log, tried) in spoilt.into_iter().zip(&mut tried) {
            let Some(log) = log else { continue };
            *tried += 1;
            let spoilt = Outcome { log, end: outcome.end };
            let judgement = allows(&program, host, &spoilt);
            assert!(
                matches!(judgement, Judgement::Forbidden(_)),
                "{spoilt:?}: {judgement:?}\n{}",
                program.source
            );
        }
    }
    assert!(tried.iter().all(|tried| *tried > 0), "some way of spoiling never applied: {tried:?}");
}

fn microtask_behind_task(log: &[String]) -> Option<Vec<String>> {
    let is_of = |line: &str, kinds: &[&str]| kinds.iter().any(|kind| line.starts_with(kind));
    let microtask = log.iter().position(|line| is_of(line, &["microtask", "tick"]))?;
    let distance =
        log[microtask..].iter().position(|line| is_of(line, &["timeout", "immediate", "frame"]))?;
    let mut log = log.to_vec();
    log[microtask..=microtask + distance].rotate_left(1);
    Some(log)
}

/// Swaps the first two immediates, or frame callbacks, that the entry point itself asks for.
fn siblings_swapped(program: &Program, log: &[String]) -> Option<Vec<String>> {
    let lines: Vec<_> = program.source.lines().collect();
    let asks = |line: &str| line.starts_with("setImmediate(") || line.starts_with("requestAnimationFrame(");
    let mut positions = (0..lines.len()).filter(|index| asks(lines[*index])).filter_map(|index| {
        let printed = lines[index..].iter().find_map(|line| line.split('\'').nth(1))?;
        log.iter().position(|line| line == printed)
    });
    let mut swapped = log.to_vec();
    swapped.swap(positions.next()?, positions.next()?);
    Some(swapped)
}

fn last_line_twice(log: &[String]) -> Option<Vec<String>> {
    Some([log, std::slice::from_ref(log.last()?)].concat())
}

/// `allows` gives each listed log its listed stall, and forbids each neighbour that is not listed.
pub fn explore_and_allows_agree(host: Host) {
    let (mut permitted, mut forbidden) = (0, 0);
    for program in programs(&Generator::new(host).callbacks(4), 40) {
        let exploration = explore(&program, host, MaxStall::Any);
        let listed = &exploration.outcomes;
        let samples = [listed.first(), listed.last()].into_iter().flatten();
        for sample in samples.filter(|_| exploration.status == Completeness::Complete) {
            // The first "swap" changes nothing.
            for position in 0..sample.outcome.log.len() {
                let mut outcome = sample.outcome.clone();
                outcome.log.swap(position.saturating_sub(1), position);
                let stalls =
                    listed.iter().filter(|one| one.outcome.accepts(&outcome)).map(|one| one.stall_ms);
                match (stalls.min(), allows(&program, host, &outcome)) {
                    (Some(listed), Judgement::Permitted { stall_ms, .. }) if listed == stall_ms => {
                        permitted += 1
                    }
                    (None, Judgement::Forbidden(_)) => forbidden += 1,
                    (listed, judgement) => {
                        panic!(
                            "{outcome:?}: explore gives {listed:?}, allows {judgement:?}\n{}",
                            program.source
                        )
                    }
                }
            }
        }
    }
    assert!(permitted >= 40 && forbidden >= 40, "{permitted} permitted, {forbidden} forbidden");
}
