//! The reduction of silent timers may lose no log, and change no log's least stall.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::Ordering,
};

use loopcheck_core::{Completeness, Judgement, MaxStall, Outcome};
use loopcheck_model::{ExploreOptions, Model};

use crate::{
    answers::explored,
    script::{Action, Kind, Script, Scripted},
};

const PROGRAMS: u64 = 150;
const MOST_STALL_MS: u32 = 2;

fn observed(script: &Script) -> Scripted {
    let mut executor = Scripted::new(script.clone());
    executor.can_observe = true;
    executor
}

fn least_stalls_by_brute_force(model: Model) -> BTreeMap<Outcome, u32> {
    let mut least_stalls = BTreeMap::new();
    for stall_ms in 0..=MOST_STALL_MS {
        for outcome in model.enumerate(MaxStall::Ms(stall_ms)).unwrap() {
            least_stalls.entry(outcome).or_insert(stall_ms);
        }
    }
    least_stalls
}

/// Returns how many programs took fewer runs when observed, and in how many the race can go either way.
fn compare_all(model_of: fn(&Scripted) -> Model) -> (u64, u64) {
    let (mut cheaper, mut decided_by_race) = (0, 0);
    for seed in 0..PROGRAMS {
        let script = Script::generate_silent(seed);
        let (plain, reduced) = (Scripted::new(script.clone()), observed(&script));
        let all = explored(model_of(&plain), MaxStall::Any, 1);
        assert_eq!(explored(model_of(&reduced), MaxStall::Any, 1), all, "{script:?}");
        cheaper += u64::from(reduced.runs.load(Ordering::Relaxed) < plain.runs.load(Ordering::Relaxed));

        let expected = least_stalls_by_brute_force(model_of(&plain));
        for executor in [&plain, &reduced] {
            assert_eq!(explored(model_of(executor), MaxStall::Ms(MOST_STALL_MS), 1), expected, "{script:?}");
        }
        for (outcome, least_ms) in &all {
            let judgement = model_of(&reduced).allows(&outcome.log, Some(outcome.end));
            let is_right =
                matches!(judgement, Judgement::Permitted { stall_ms, .. } if stall_ms == *least_ms);
            assert!(is_right, "{judgement:?}, {outcome:?}, {script:?}");
        }
        let winners: BTreeSet<_> =
            expected.keys().flat_map(|outcome| &outcome.log).filter(|line| line.ends_with("won")).collect();
        decided_by_race += u64::from(winners.len() > 1);
    }
    (cheaper, decided_by_race)
}

#[test]
fn browser() {
    let (cheaper, decided_by_race) = compare_all(|executor| Model::Browser(executor));
    assert!(
        cheaper > PROGRAMS / 8 && decided_by_race > PROGRAMS / 10,
        "too easy: {cheaper}, {decided_by_race}"
    );
}

#[test]
fn node() {
    let (_, decided_by_race) = compare_all(|executor| Model::Node(executor));
    assert!(decided_by_race > PROGRAMS / 10, "too easy: {decided_by_race}");
}

#[test]
fn these_programs_expose_a_reduction_that_overlooks_a_race() {
    let loses_a_log = |seed: &u64| {
        let script = Script::generate_silent(*seed);
        let mut faulty = observed(&script);
        faulty.hides_races = true;
        let logs =
            |executor: &Scripted| explored(Model::Browser(executor), MaxStall::Ms(MOST_STALL_MS), 1).len();
        logs(&faulty) < logs(&Scripted::new(script))
    };
    assert!((0..PROGRAMS).filter(loses_a_log).count() > 5);
}

/// Three requests that print, beside a chain of silent timers of which the last prints.
fn chain_beside_requests(links: usize, delay: u32) -> Script {
    let mut callbacks = vec![(Kind::Soon, (1..=4).map(Action::Start).collect())];
    callbacks.extend(vec![(Kind::Request, vec![Action::Print]); 3]);
    callbacks.extend((0..links).map(|link| (Kind::Timer(delay), vec![Action::Start(5 + link)])));
    callbacks.push((Kind::Timer(delay), vec![Action::Print]));
    Script(callbacks)
}

#[test]
fn a_chain_of_silent_timers_costs_no_schedules() {
    let mut executor = observed(&chain_beside_requests(30, 0));
    executor.limits.schedules = 24;
    assert_eq!(explored(Model::Browser(&executor), MaxStall::ORDINARY, 1).len(), 24);

    executor.limits.schedules = 200;
    let judgement = Model::Browser(&executor).allows(&["1", "2", "3", "3"].map(String::from), None);
    assert!(matches!(judgement, Judgement::Forbidden(_)), "{judgement:?}");
}

#[test]
fn a_real_run_is_given_time_for_the_timers_that_were_run_ahead() {
    let mut script = chain_beside_requests(3, 1000);
    script.0.last_mut().unwrap().1.clear();
    let options = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: 1 };
    let waits_ms = |executor: Scripted| Model::Browser(&executor).explore(options).footprint.waits_ms;
    let (plain, reduced) = (waits_ms(Scripted::new(script.clone())), waits_ms(observed(&script)));
    assert!(plain > 4000 && reduced.abs_diff(plain) <= 500, "{plain}, {reduced}");
}

#[test]
fn timers_that_race_in_too_many_ways_to_follow_at_once_are_tried_one_by_one() {
    let mut callbacks = vec![(Kind::Soon, (1..=40).map(Action::Start).chain([Action::Print]).collect())];
    callbacks.extend((0..40).map(|n| (Kind::Timer(n % 4), vec![Action::Start(41 + n as usize)])));
    callbacks.extend((0..40).map(|n| (Kind::Timer(n % 3), Vec::new())));
    let mut executor = observed(&Script(callbacks));
    executor.limits.schedules = 5;
    let options = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: 1 };
    let exploration = Model::Browser(&executor).explore(options);
    let Completeness::Incomplete(reason) = exploration.status else { panic!("{:?}", exploration.status) };
    assert!(reason.contains("more than 5 orders"), "{reason}");
    assert_eq!(exploration.outcomes.len(), 1);
}
