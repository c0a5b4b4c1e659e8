//! The search merges and joins states, and prunes. None of that may change an answer.

use std::collections::{BTreeMap, BTreeSet};

use loopcheck_core::{Judgement, MaxStall};
use loopcheck_model::Model;

use crate::{
    answers::explored,
    script::{Script, Scripted},
};

const PROGRAMS: u64 = 300;
const MOST_STALL_MS: u32 = 3;

/// Returns how many logs the program has, and how many near misses were forbidden.
fn compare(model: Model, script: &Script) -> (usize, usize) {
    let mut least_stalls = BTreeMap::new();
    for stall_ms in 0..=MOST_STALL_MS {
        for outcome in model.enumerate(MaxStall::Ms(stall_ms)).unwrap() {
            least_stalls.entry(outcome).or_insert(stall_ms);
        }
        assert_eq!(explored(model, MaxStall::Ms(stall_ms), 1), least_stalls, "{stall_ms} ms, {script:?}");
    }
    let all = model.enumerate(MaxStall::Any).unwrap();
    let stalls = explored(model, MaxStall::Any, 2);
    assert_eq!(stalls.keys().cloned().collect::<BTreeSet<_>>(), all, "{script:?}");

    let mut forbidden = 0;
    for outcome in &all {
        let judgement = model.allows(&outcome.log, Some(outcome.end));
        let Judgement::Permitted { stall_ms, .. } = judgement else { panic!("{judgement:?}, {script:?}") };
        assert_eq!(stall_ms, stalls[outcome], "{outcome:?}, {script:?}");
        assert_eq!(least_stalls.get(outcome), Some(&stall_ms).filter(|ms| **ms <= MOST_STALL_MS));
        for at in 1..outcome.log.len() {
            let mut swapped = outcome.clone();
            swapped.log.swap(at - 1, at);
            if !all.contains(&swapped) {
                let judgement = model.allows(&swapped.log, Some(swapped.end));
                assert!(matches!(judgement, Judgement::Forbidden(_)), "{swapped:?}, {script:?}");
                forbidden += 1;
            }
        }
    }
    (all.len(), forbidden)
}

fn compare_all(model_of: fn(&Scripted) -> Model) {
    let (mut racing, mut forbidden) = (0, 0);
    for seed in 0..PROGRAMS {
        let executor = Scripted::new(Script::generate(seed));
        let (logs, near_misses) = compare(model_of(&executor), &executor.script);
        racing += u64::from(logs > 1);
        forbidden += near_misses as u64;
    }
    assert!(racing > PROGRAMS / 3 && forbidden > PROGRAMS, "too easy: {racing} race, {forbidden} forbidden");
}

#[test]
fn node() {
    compare_all(|executor| Model::Node(executor));
}

#[test]
fn browser() {
    compare_all(|executor| Model::Browser(executor));
}
