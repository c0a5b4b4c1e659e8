//! A browser's loop keeps its timers in lines once they are many. That may change no answer.

use loopcheck_core::MaxStall;
use loopcheck_model::Model;

use crate::{
    answers::explored,
    script::{Action, Kind, Script, Scripted},
};

const PROGRAMS: u64 = 150;

/// Three timers and intervals, which are too few for a line to take in an interval or a shorter timer.
fn generate(seed: u64) -> Script {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut callbacks = vec![(Kind::Soon, Vec::new())];
    let period = random.choice([0, 1, 3, 8]).unwrap();
    for new in 1..=3 {
        let kind = match random.usize(..5) {
            0 | 1 => Kind::Timer(random.u32(..10)),
            2 => Kind::Interval(random.u32(..10), 2),
            _ => Kind::Interval(period, random.u64(2..=3)),
        };
        let mut actions = vec![Action::Print];
        match random.usize(..10) {
            0 => actions.push(Action::Cancel(random.usize(1..=3))),
            1 => actions.push(Action::BusyWait(random.u32(1..=6))),
            _ => {}
        }
        callbacks.push((kind, actions));
        let parent = random.usize(..new);
        let has_one_turn = matches!(callbacks[parent].0, Kind::Timer(_));
        callbacks[if has_one_turn { parent } else { 0 }].1.push(Action::Start(new));
    }
    Script(callbacks)
}

/// The same program, after it has set silent timers that are too far off to bear on it.
fn among_many(mut script: Script) -> Script {
    for delay in [1000, 2000, 3000, 4000, 5000] {
        let new = script.0.len();
        script.0.push((Kind::Timer(delay), Vec::new()));
        script.0[0].1.insert(0, Action::Start(new));
    }
    script
}

#[test]
fn distant_timers_change_no_log() {
    let mut racing = 0;
    for seed in 0..PROGRAMS {
        let logs = |script| explored(Model::Browser(&Scripted::new(script)), MaxStall::Ms(4), 1);
        let script = generate(seed);
        let alone = logs(script.clone());
        assert_eq!(logs(among_many(script.clone())), alone, "{script:?}");
        racing += u64::from(alone.len() > 1);
    }
    assert!(racing > PROGRAMS / 3, "too easy: {racing} race");
}

fn side_by_side(kinds: impl Iterator<Item = Kind>) -> Scripted {
    let callbacks: Vec<_> = kinds.map(|kind| (kind, vec![Action::Print])).collect();
    let main = (Kind::Soon, (1..=callbacks.len()).map(Action::Start).collect());
    Scripted::new(Script([vec![main], callbacks].concat()))
}

#[track_caller]
fn assert_only_log(executor: &Scripted, log: impl Iterator<Item = u32>) {
    let logs = explored(Model::Browser(executor), MaxStall::ORDINARY, 1);
    let logs: Vec<_> = logs.into_iter().map(|(outcome, stall_ms)| (outcome.log, stall_ms)).collect();
    assert_eq!(logs, [(log.map(|callback| callback.to_string()).collect(), 0)]);
}

#[test]
fn timers_of_falling_delay_run_shortest_first() {
    assert_only_log(&side_by_side((0..500).rev().map(|n| Kind::Timer(20 * n))), (1..=500).rev());
}

#[test]
fn intervals_side_by_side_keep_their_order() {
    for period in [0, 20] {
        let intervals = side_by_side(std::iter::repeat_n(Kind::Interval(period, 3), 300));
        assert_only_log(&intervals, (0..3).flat_map(|_| 1..=300));
    }
}
