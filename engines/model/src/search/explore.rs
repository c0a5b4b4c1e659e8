//! Listing every permitted log.

use std::{
    collections::BTreeMap,
    sync::{Condvar, Mutex, MutexGuard},
    thread,
};

use loopcheck_core::{Completeness, End, Exploration, Footprint, MaxStall, Outcome, Permitted, RuleSet};

use super::{
    budget::Budget,
    explain, footprint,
    history::History,
    stall::least_stall,
    variance,
    walk::{Branch, Reached, Walker},
};
use crate::{
    ExploreOptions,
    event_loop::EventLoop,
    executor::{Executor, Stop},
};

/// Threads join a search only once it has proved bigger than this many schedules.
const SCHEDULES_ALONE: usize = 24;

/// Schedules spent on finding out whether longer stalls give more logs.
const SCHEDULES_FOR_STALLS: usize = 2_000;

/// An executor may run a parser and an interpreter on these threads, and both recurse.
const THREAD_STACK_BYTES: usize = 256 << 20;

/// Each log, with the least stall that gives it and a history that does.
pub(super) type Logs<L> = BTreeMap<Outcome, (u32, History<L>)>;

struct Search<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    max_stall: MaxStall,
    budget: &'a Budget,
    progress: Mutex<Progress<L>>,
    more_work: Condvar,
}

struct Progress<L: EventLoop> {
    unvisited: Vec<Branch<L>>,
    /// Threads that may yet add to `unvisited`.
    walking: usize,
    logs: Logs<L>,
    rules: RuleSet,
    has_read_clock: bool,
    footprint: Footprint,
    stop: Option<Stop>,
}

pub(crate) fn explore<L: EventLoop>(executor: &dyn Executor<L>, options: ExploreOptions) -> Exploration {
    let budget = Budget::new(executor.subject().limits);
    let search = Search::new(executor, options.max_stall, &budget);
    search.work(|| options.threads < 2 || budget.schedules_used() < SCHEDULES_ALONE);
    if search.progress().has_work() {
        thread::scope(|scope| {
            for _ in 1..options.threads {
                // Without another thread, this one does all the work.
                let helper = thread::Builder::new().stack_size(THREAD_STACK_BYTES);
                let help = || {
                    search.work(|| true);
                    executor.leave_thread();
                };
                helper.spawn_scoped(scope, help).ok();
            }
            search.work(|| true);
        });
    }
    let mut progress = search.progress();
    let status = match progress.stop.take() {
        None => Completeness::Complete,
        Some(Stop::Unsupported(what)) => {
            progress.logs.clear();
            Completeness::Unsupported(what)
        }
        Some(Stop::Incomplete(reason)) => Completeness::Incomplete(reason),
        Some(Stop::End(_) | Stop::Presumed(_)) => unreachable!("an end is an outcome"),
    };
    let logs = std::mem::take(&mut progress.logs);
    let explained = options.explain && status == Completeness::Complete;
    let forks = if explained { explain::forks(executor, &logs) } else { Vec::new() };
    let more_with_stalls = match options.max_stall {
        MaxStall::Ms(_) if status == Completeness::Complete && !progress.has_read_clock => Some(false),
        MaxStall::Ms(_) if explained && !logs.keys().any(|outcome| outcome.end.is_runaway()) => {
            more_with_stalls(executor, &logs, &budget.aside(SCHEDULES_FOR_STALLS))
        }
        _ => None,
    };
    let mut outcomes: Vec<_> = logs
        .into_iter()
        .map(|(outcome, (stall_ms, history))| Permitted { outcome, stall_ms, error: history.error() })
        .collect();
    outcomes.sort_by_key(|permitted| permitted.stall_ms);
    Exploration {
        status,
        outcomes,
        more_with_stalls,
        forks,
        rules: progress.rules,
        footprint: progress.footprint,
    }
}

fn more_with_stalls<L: EventLoop>(
    executor: &dyn Executor<L>,
    known: &Logs<L>,
    budget: &Budget,
) -> Option<bool> {
    let search = Search::new(executor, MaxStall::Any, budget);
    let found_more = || search.progress().logs.keys().any(|outcome| !known.contains_key(outcome));
    search.work(|| !found_more());
    if found_more() { Some(true) } else { search.progress().stop.is_none().then_some(false) }
}

impl<L: EventLoop> Progress<L> {
    fn has_work(&self) -> bool {
        self.stop.is_none() && !self.unvisited.is_empty()
    }
}

impl<'a, L: EventLoop> Search<'a, L> {
    fn new(executor: &'a dyn Executor<L>, max_stall: MaxStall, budget: &'a Budget) -> Self {
        let (unvisited, stop) = match Walker::new(executor, budget).roots(max_stall) {
            Ok(roots) => (roots, None),
            Err(stop) => (Vec::new(), Some(stop)),
        };
        let progress = Progress {
            unvisited,
            walking: 0,
            logs: Logs::new(),
            rules: RuleSet::default(),
            has_read_clock: false,
            footprint: Footprint::default(),
            stop,
        };
        Search { executor, max_stall, budget, progress: Mutex::new(progress), more_work: Condvar::new() }
    }

    fn progress(&self) -> MutexGuard<'_, Progress<L>> {
        self.progress.lock().expect("no thread panics while it holds the lock")
    }

    /// Walks schedules until none is left, or `go_on` says to stop.
    fn work(&self, go_on: impl Fn() -> bool) {
        let mut walker = Walker::new(self.executor, self.budget);
        while go_on()
            && let Some(branch) = self.next_branch()
        {
            walker.restart();
            let mut stays_open = false;
            let walked = self.walk(&mut walker, branch, &mut stays_open);
            let footprint = footprint::of(&walker.history, stays_open);
            let mut progress = self.progress();
            progress.footprint.merge(footprint);
            progress.walking -= 1;
            progress.rules.merge(walker.stepper.rules);
            progress.has_read_clock |= walker.stepper.has_read_clock;
            progress.stop = progress.stop.take().or(walked.err());
            self.more_work.notify_all();
        }
    }

    fn next_branch(&self) -> Option<Branch<L>> {
        let idle = |progress: &mut Progress<L>| progress.unvisited.is_empty() && progress.walking > 0;
        let mut progress = self.more_work.wait_while(self.progress(), idle).ok()?;
        progress.has_work().then(|| progress.walking += 1)?;
        progress.unvisited.pop()
    }

    /// Follows first branches to an end, and leaves the others for later.
    fn walk(&self, walker: &mut Walker<L>, mut branch: Branch<L>, stays_open: &mut bool) -> Result<(), Stop> {
        loop {
            *stays_open = branch.stays_open();
            walker.take(&branch)?;
            let mut branches = match walker.follow(branch)? {
                Reached::End(end) => return self.record(walker, end),
                Reached::Branches(branches) => branches.into_iter(),
            };
            let Some(first) = branches.next() else { return Ok(()) };
            if branches.len() > 0 {
                self.progress().unvisited.extend(branches.rev());
            }
            branch = first;
        }
    }

    fn record(&self, walker: &mut Walker<L>, end: End) -> Result<(), Stop> {
        // Its context can then serve the runs with other values.
        walker.restart();
        let history = &walker.history;
        variance::check(self.executor, history, self.max_stall)?;
        let outcome = Outcome { log: history.log(), end };
        let best = self.progress().logs.get(&outcome).map(|(stall, _)| *stall);
        let bound = match best {
            Some(0) => return Ok(()),
            Some(stall) => MaxStall::Ms(stall - 1),
            None => self.max_stall,
        };
        if let Some(stall) = least_stall(self.executor, (history, end), bound, best.is_none(), self.budget)? {
            let mut progress = self.progress();
            if progress.logs.get(&outcome).is_none_or(|(best, _)| stall < *best) {
                progress.logs.insert(outcome, (stall, history.clone()));
            }
        }
        Ok(())
    }
}
