//! A schedule is a value that can be stored, and run again.

use loopcheck_core::{End, MaxStall, Outcome};
use loopcheck_model::{ExploreOptions, Model, ReplayError, Schedule};

use crate::script::{Action, Kind, Script, Scripted};

#[test]
fn every_log_has_a_schedule_that_gives_it_after_a_trip_through_json() {
    for seed in 0..60 {
        let executor = Scripted::new(Script::generate(seed));
        for model in [Model::Node(&executor), Model::Browser(&executor)] {
            let options = ExploreOptions { max_stall: MaxStall::Any, explain: false, threads: 1 };
            for permitted in model.explore(options).outcomes {
                let schedule =
                    model.schedule_of(&permitted.outcome.log, Some(permitted.outcome.end)).unwrap();
                let stored: Schedule =
                    serde_json::from_str(&serde_json::to_string(&schedule).unwrap()).unwrap();
                assert_eq!(stored, schedule);
                assert_eq!(model.replay(&stored, &|_, _| ()).unwrap().result, permitted);
            }
        }
    }
}

fn two(first: Kind, second: Kind) -> Scripted {
    let main = (Kind::Soon, vec![Action::Start(1), Action::Start(2)]);
    Scripted::new(Script(vec![main, (first, vec![Action::Print]), (second, vec![Action::Print])]))
}

#[test]
fn a_schedule_that_the_rules_forbid_to_a_changed_program_does_not_fit() {
    let Outcome { log, .. } = Outcome::idle(["2", "1"]);
    let schedule =
        Model::Node(&two(Kind::Timer(2), Kind::Timer(1))).schedule_of(&log, Some(End::Idle)).unwrap();
    let changed = Model::Node(&two(Kind::Timer(1), Kind::Timer(1))).replay(&schedule, &|_, _| ());
    assert!(matches!(changed, Err(ReplayError::Misfit { step: 1, .. })), "{changed:?}");
    let elsewhere = Model::Browser(&two(Kind::Timer(2), Kind::Timer(1))).replay(&schedule, &|_, _| ());
    assert!(matches!(elsewhere, Err(ReplayError::Misfit { step: 0, .. })), "{elsewhere:?}");
}

#[test]
fn a_schedule_that_ends_before_the_program_does_not_fit() {
    let executor = two(Kind::Soon, Kind::Soon);
    let mut schedule = Model::Node(&executor).schedule_of(&Outcome::idle(["1", "2"]).log, None).unwrap();
    schedule.commands.pop();
    let short = Model::Node(&executor).replay(&schedule, &|_, _| ());
    assert!(matches!(short, Err(ReplayError::Misfit { step: 2, .. })), "{short:?}");
}
