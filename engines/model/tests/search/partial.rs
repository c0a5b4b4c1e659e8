//! What a search sees when the orders are too many for it.

use std::collections::BTreeSet;

use loopcheck_core::{Completeness, Exploration, MaxStall};
use loopcheck_model::{ExploreOptions, Model};

use crate::script::{Action, Kind, Script, Scripted};

fn explore_requests(requests: usize, schedules: usize) -> Exploration {
    let main = (Kind::Soon, (1..=requests).map(Action::Start).collect());
    let callbacks = vec![(Kind::Request, vec![Action::Print]); requests];
    let mut executor = Scripted::new(Script([vec![main], callbacks].concat()));
    executor.limits.schedules = schedules;
    Model::Node(&executor).explore(ExploreOptions {
        max_stall: MaxStall::ORDINARY,
        explain: false,
        threads: 1,
    })
}

#[test]
fn a_budget_that_is_just_enough_gives_a_whole_answer() {
    let exploration = explore_requests(6, 720);
    assert_eq!((exploration.status, exploration.outcomes.len()), (Completeness::Complete, 720));
    assert_eq!(exploration.coverage, None);
    assert!(matches!(explore_requests(6, 719).status, Completeness::Incomplete(_)));
}

#[test]
fn the_nearest_schedules_are_all_tried_and_the_rest_are_spread() {
    const REQUESTS: usize = 12;
    let exploration = explore_requests(REQUESTS, 600);
    let coverage = exploration.coverage.unwrap();
    assert_eq!((coverage.schedules, coverage.whole_within), (600, Some(1)));
    assert_eq!(exploration.outcomes.len(), 600, "no schedule runs twice");

    let logs: BTreeSet<_> = exploration.outcomes.into_iter().map(|permitted| permitted.outcome.log).collect();
    let usual: Vec<String> = (1..=REQUESTS).map(|request| request.to_string()).collect();
    for choice in 0..REQUESTS {
        for passed_over in 0..REQUESTS - choice {
            let mut log = usual.clone();
            log[choice..].rotate_left(passed_over);
            assert!(logs.contains(&log), "{log:?}");
        }
    }
    // Depth first, all 600 would start with the same six callbacks.
    let beginnings: BTreeSet<_> = logs.iter().map(|log| &log[..2]).collect();
    assert!(beginnings.len() > 50, "{}", beginnings.len());
}
