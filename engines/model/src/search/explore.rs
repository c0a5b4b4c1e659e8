//! Listing every permitted log.

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
};

use loopcheck_core::{Completeness, End, Exploration, Footprint, MaxStall, Outcome};

use super::{
    budget::{Budget, limit_reached},
    explain, footprint,
    history::{Logs, Witness},
    stall::least_stall,
    traversal::{Plan, Strategy, Visitor, traverse},
    variance::Doubts,
    walk::{Scope, Walker},
};
use crate::{
    event_loop::EventLoop,
    executor::{Executor, Stop},
    sampling::{SampleKind, Variant},
    schedule::Schedule,
};

/// Schedules spent on finding out whether longer stalls give more logs.
const SCHEDULES_FOR_STALLS: usize = 2_000;

/// What an exploration is to find.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ExploreOptions {
    /// List the logs that need at most this stall.
    pub max_stall: MaxStall,
    /// Also find where logs part ways, and whether longer stalls give more.
    pub explain: bool,
    /// How many threads may share the search.
    pub threads: usize,
}

/// Keeps every log that it is shown.
struct Collector<'a, L: EventLoop> {
    logs: Mutex<Logs<L>>,
    footprint: Mutex<Footprint>,
    doubts: Mutex<Doubts>,
    /// The traversal ends at the first log that is not among these.
    expected: Option<&'a Logs<L>>,
}

pub(crate) fn explore<L: EventLoop>(executor: &dyn Executor<L>, options: ExploreOptions) -> Exploration {
    find_logs(executor, options).0
}

/// Also gives a schedule for each of the first `most` logs.
pub(crate) fn explore_schedules<L: EventLoop>(
    executor: &dyn Executor<L>,
    options: ExploreOptions,
    most: usize,
) -> (Exploration, Vec<Schedule>) {
    let (exploration, witnesses) = find_logs(executor, options);
    (exploration, witnesses.iter().take(most).map(Witness::schedule).collect())
}

fn find_logs<L: EventLoop>(
    executor: &dyn Executor<L>,
    options: ExploreOptions,
) -> (Exploration, Vec<Witness<L>>) {
    let budget = Budget::new(executor.subject().limits);
    let collector = Collector::new(None);
    let search = |variant| {
        let scope = Scope { max_stall: options.max_stall, variant };
        let plan = Plan { threads: options.threads, ..Plan::new(scope, Strategy::Whole) };
        traverse(executor, plan, &budget, &collector)
    };
    let traversed = search(Variant::default());
    let doubts = std::mem::take(&mut *collector.doubts());
    for (variant, sample) in &doubts.changes {
        // The other kinds of value are no runtime's, so their logs are not worth listing.
        if traversed.stop.is_none() && matches!(sample.kind, SampleKind::Clock | SampleKind::Chance) {
            search(*variant);
        }
    }
    let mut logs = std::mem::take(&mut *collector.logs());
    let was_cut_short = traversed.stop.is_some();
    let search_finished = !was_cut_short && doubts.changes.is_empty();
    let status = match traversed.stop {
        None => {
            let limit = logs.keys().find_map(|outcome| limit_reached(outcome.end, executor.subject().limits));
            limit.or(doubts.reason()).map_or(Completeness::Complete, Completeness::Incomplete)
        }
        Some(Stop::Unsupported(what)) => {
            logs.clear();
            Completeness::Unsupported(what)
        }
        Some(Stop::Incomplete(reason)) => Completeness::Incomplete(reason),
        Some(Stop::End(_)) => unreachable!("an end is an outcome"),
    };
    let explained = options.explain && search_finished;
    let forks = if explained { explain::forks(executor, &logs) } else { Vec::new() };
    let more_with_stalls = match options.max_stall {
        _ if status != Completeness::Complete => None,
        MaxStall::Ms(_) if !traversed.has_read_clock => Some(false),
        MaxStall::Ms(_) if explained => {
            more_with_stalls(executor, &logs, &budget.aside(SCHEDULES_FOR_STALLS))
        }
        _ => None,
    };
    let mut witnesses: Vec<_> = logs.into_values().collect();
    witnesses.sort_by_key(|witness| witness.stall_ms);
    let outcomes = witnesses.iter().map(Witness::result).collect();
    let footprint = collector.footprint.into_inner().expect("no thread panics while it holds the lock");
    let coverage =
        (was_cut_short && matches!(status, Completeness::Incomplete(_))).then_some(traversed.coverage);
    let exploration = Exploration {
        status,
        search_finished,
        coverage,
        outcomes,
        more_with_stalls,
        forks,
        rules: traversed.rules,
        executor: String::new(),
        footprint,
    };
    (exploration, witnesses)
}

fn more_with_stalls<L: EventLoop>(
    executor: &dyn Executor<L>,
    known: &Logs<L>,
    budget: &Budget,
) -> Option<bool> {
    let collector = Collector::new(Some(known));
    let traversed =
        traverse(executor, Plan::new(Scope::within(MaxStall::Any), Strategy::Whole), budget, &collector);
    let found_more = collector.logs().keys().any(|outcome| !known.contains_key(outcome));
    let is_settled = traversed.stop.is_none() && collector.doubts().reason().is_none();
    if found_more { Some(true) } else { is_settled.then_some(false) }
}

impl<'a, L: EventLoop> Collector<'a, L> {
    fn new(expected: Option<&'a Logs<L>>) -> Self {
        Collector { logs: Mutex::default(), footprint: Mutex::default(), doubts: Mutex::default(), expected }
    }

    fn doubts(&self) -> MutexGuard<'_, Doubts> {
        self.doubts.lock().expect("no thread panics while it holds the lock")
    }

    fn logs(&self) -> MutexGuard<'_, Logs<L>> {
        self.logs.lock().expect("no thread panics while it holds the lock")
    }
}

impl<L: EventLoop> Visitor<L> for Collector<'_, L> {
    fn leave(&self, walker: &Walker<L>) {
        let footprint = footprint::of(&walker.history, walker.stays_open);
        self.footprint.lock().expect("no thread panics while it holds the lock").merge(footprint);
    }

    fn visit(&self, walker: &mut Walker<L>, end: End) -> Result<ControlFlow<()>, Stop> {
        // Its context can then serve the runs with other values.
        walker.restart();
        let (executor, history, max_stall) = (walker.executor, &walker.history, walker.scope.max_stall);
        if walker.scope.variant == Variant::default() && !self.doubts().are_enough(executor) {
            let doubts = Doubts::of(executor, history, max_stall);
            self.doubts().merge(doubts);
        }
        let outcome = Outcome { log: history.log(), end };
        let best = self.logs().get(&outcome).map(|best| best.stall_ms);
        let bound = match best {
            Some(0) => return Ok(ControlFlow::Continue(())),
            Some(stall) => MaxStall::Ms(stall - 1),
            None => max_stall,
        };
        let Some(stall) = least_stall(executor, history, end, bound, best.is_none(), walker.stepper.budget)?
        else {
            return Ok(ControlFlow::Continue(()));
        };
        let is_unexpected = self.expected.is_some_and(|expected| !expected.contains_key(&outcome));
        let mut logs = self.logs();
        if logs.get(&outcome).is_none_or(|best| stall < best.stall_ms) {
            logs.insert(outcome, walker.witness_with(end, stall));
        }
        Ok(if is_unexpected { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
