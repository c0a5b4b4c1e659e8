//! Making a failing schedule as near to the usual one as it can be.

use loopcheck_core::MaxStall;

use super::{
    ending::{Ending, Predicate},
    find::Finder,
    steer::{Steered, Steering},
};
use crate::{
    event_loop::EventLoop,
    sampling::Variant,
    search::{budget::Budget, history::Witness, traversal::Plan, walk::Scope},
};

/// A schedule that fails alike with the least stall, and whether one that needs less may be left.
pub(super) fn stall<L: EventLoop>(
    finder: &Finder<L>,
    plan: Plan,
    budget: &Budget,
    mut witness: Witness<L>,
    fails_alike: Predicate,
) -> (Witness<L>, bool) {
    while let Some(less) = witness.stall_ms.checked_sub(1) {
        let scope = Scope { max_stall: MaxStall::Ms(less), variant: witness.variant };
        let found = finder.find_as_planned(Plan { scope, ..plan }, budget, fails_alike);
        match found.witness {
            Some(better) => witness = better,
            None => return (witness, !found.is_whole),
        }
    }
    (witness, false)
}

/// Drops departures for as long as the failure stays, and needs no longer a stall.
pub(super) fn departures<L: EventLoop>(
    steering: Steering<L>,
    budget: &Budget,
    witness: Witness<L>,
    fails_alike: Predicate,
) -> Steered<L> {
    let mut best = steering.repeat(budget, &witness).unwrap_or(Steered { witness, choices: Vec::new() });
    let mut untried = best.departures().len();
    while let Some(last) = untried.checked_sub(1) {
        let mut fewer = best.departures();
        fewer.remove(last);
        untried = last;
        if let Some(run) = steering.depart(budget, fewer)
            && fails_alike(&Ending::of(&run.witness))
            && run.witness.stall_ms <= best.witness.stall_ms
        {
            untried = run.departures().len();
            best = run;
        }
    }
    best
}

/// Finds by halving how late the program's clock has to be, if it was late.
pub(super) fn clock_lateness<L: EventLoop>(
    steering: Steering<L>,
    budget: &Budget,
    mut best: Steered<L>,
    fails_alike: Predicate,
) -> Steered<L> {
    let mut least = 0;
    while least < best.witness.variant.late_ms {
        let late_ms = u64::midpoint(least, best.witness.variant.late_ms);
        let scope = Scope { variant: Variant { late_ms, ..best.witness.variant }, ..steering.scope };
        match (Steering { scope, ..steering }).depart(budget, best.departures()) {
            Some(run) if fails_alike(&Ending::of(&run.witness)) => best = run,
            _ => least = late_ms + 1,
        }
    }
    best
}
