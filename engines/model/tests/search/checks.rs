//! A check finds a failure exactly when brute force does, and its schedule fails again.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use loopcheck_core::{Completeness, End, MaxStall};
use loopcheck_model::{CheckOptions, Checked, Diagnosis, Model};

use crate::script::{Action, Kind, Script, Scripted};

const OPTIONS: CheckOptions = CheckOptions {
    max_stall: MaxStall::Ms(3),
    max_departures: None,
    max_samples: None,
    shard: None,
    must_exit: false,
    threads: 1,
    timeout: Duration::from_secs(600),
};

#[test]
fn checks_agree_with_brute_force() {
    let (mut flaky, mut broken) = (0, 0);
    for seed in 0..400 {
        let executor = Scripted::new(Script::generate(seed));
        for model in [Model::Node(&executor), Model::Browser(&executor)] {
            let ends = |ms| model.enumerate(MaxStall::Ms(ms)).unwrap().into_iter().map(|outcome| outcome.end);
            let least_stall = (0..=3).find(|&ms| ends(ms).any(|end| end != End::Idle));
            let Checked { status, failure, .. } = model.check(OPTIONS, &|| ());
            assert_eq!(status, Completeness::Complete);
            assert_eq!(failure.as_ref().map(|failure| failure.result.stall_ms), least_stall, "seed {seed}");
            let Some(failure) = failure else { continue };
            assert_eq!(model.replay(&failure.schedule, &|_, _| ()).unwrap().result, failure.result);
            if ends(3).any(|end| end == End::Idle) {
                assert!(matches!(failure.diagnosis, Diagnosis::Race { .. }), "seed {seed}");
                flaky += 1;
            } else {
                assert_eq!(failure.diagnosis, Diagnosis::Broken, "seed {seed}");
                broken += 1;
            }
        }
    }
    assert!(flaky > 30 && broken > 10, "too easy: {flaky} flaky, {broken} broken");
}

/// Requests that race, of which the last runs `last`.
fn requests(count: usize, last: Vec<Action>) -> Scripted {
    let main = (Kind::Soon, (1..=count).map(Action::Start).collect());
    let others = vec![(Kind::Request, Vec::new()); count - 1];
    Scripted::new(Script([vec![main], others, vec![(Kind::Request, last)]].concat()))
}

#[test]
fn one_departure_is_found_among_very_many_orders() {
    let checked = Model::Node(&requests(20, vec![Action::Require(1)])).check(OPTIONS, &|| ());
    assert_eq!(checked.failure.unwrap().departures, 1);
    assert!(checked.coverage.schedules < 200);
}

#[test]
fn in_the_usual_schedule_a_short_timer_beats_a_longer_one_that_was_set_before() {
    let main = (Kind::Soon, vec![Action::Start(1), Action::Start(2)]);
    let executor = Scripted::new(Script(vec![
        main,
        (Kind::Timer(60), vec![Action::Require(2)]),
        (Kind::Timer(1), Vec::new()),
    ]));
    let options = CheckOptions { max_stall: MaxStall::Ms(100), ..OPTIONS };
    for model in [Model::Node(&executor), Model::Browser(&executor)] {
        assert_eq!(model.check(CheckOptions { max_departures: Some(0), ..options }, &|| ()).failure, None);
        assert_eq!(model.check(options, &|| ()).failure.unwrap().departures, 1);
    }
}

#[test]
fn a_named_bound_is_whole_and_a_limit_is_not() {
    let mut executor = requests(12, Vec::new());
    executor.limits.schedules = 200;
    let limited = Model::Node(&executor).check(OPTIONS, &|| ());
    assert!(matches!(limited.status, Completeness::Incomplete(_)));
    assert_eq!(limited.coverage.whole_within, Some(1));
    let bounded = Model::Node(&executor).check(CheckOptions { max_departures: Some(1), ..OPTIONS }, &|| ());
    assert_eq!((bounded.status, bounded.coverage.schedules), (Completeness::Complete, 1 + 12 * 11 / 2));
}

#[test]
#[should_panic(expected = "panic")]
fn a_panic_in_one_thread_does_not_leave_the_others_waiting() {
    let mut executor = requests(6, Vec::new());
    executor.panics_in_run = Some(100);
    Model::Node(&executor).check(CheckOptions { threads: 2, ..OPTIONS }, &|| ());
}

#[test]
fn shards_share_out_every_schedule() {
    const SHARDS: u16 = 3;
    const ORDERS: usize = 720;
    const IN_EVERY_SHARD: usize = 1 + 6 * 5 / 2;
    let executor = requests(6, Vec::new());
    let mut shared_out = 0;
    for index in 0..SHARDS {
        let calls = AtomicUsize::new(0);
        let options = CheckOptions { shard: Some((index, SHARDS)), threads: 2, ..OPTIONS };
        let checked = Model::Node(&executor).check(options, &|| _ = calls.fetch_add(1, Ordering::Relaxed));
        assert_eq!(checked.status, Completeness::Complete);
        assert!(
            checked.coverage.schedules < ORDERS * 2 / 3 && calls.into_inner() >= checked.coverage.schedules
        );
        shared_out += checked.coverage.schedules - IN_EVERY_SHARD;
    }
    assert_eq!(shared_out, ORDERS - IN_EVERY_SHARD);
}
