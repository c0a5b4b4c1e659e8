//! Listing every permitted log.

use std::{
    collections::BTreeMap,
    sync::{Condvar, Mutex, MutexGuard},
    thread,
};

use loopcheck_core::{Completeness, End, Exploration, MaxStall, Outcome, Permitted, RuleSet};

use super::{
    budget::Budget,
    explain,
    history::History,
    stall::least_stall,
    variance,
    walk::{Branch, Reached, Walker},
};
use crate::{
    ExploreOptions, js,
    platform::{Platform, Stop},
};

/// Threads join a search only once it has proved bigger than this many schedules.
const SCHEDULES_ALONE: usize = 24;

/// Schedules spent on finding out whether longer stalls give more logs.
const SCHEDULES_FOR_STALLS: usize = 2_000;

/// Boa's parser and native calls recurse.
const THREAD_STACK_BYTES: usize = 256 << 20;

/// Each log, with the least stall that gives it and a history that does.
pub(super) type Logs<P> = BTreeMap<Outcome, (u32, History<P>)>;

struct Search<'a, P: Platform> {
    platform: &'a P,
    max_stall: MaxStall,
    budget: &'a Budget,
    progress: Mutex<Progress<P>>,
    more_work: Condvar,
}

struct Progress<P: Platform> {
    unvisited: Vec<Branch<P>>,
    /// Threads that may yet add to `unvisited`.
    walking: usize,
    logs: Logs<P>,
    rules: RuleSet,
    has_read_clock: bool,
    stop: Option<Stop>,
}

pub(crate) fn explore<P: Platform>(platform: &P, options: ExploreOptions) -> Exploration {
    let budget = Budget::new(platform.subject().limits);
    let search = Search::new(platform, options.max_stall, &budget);
    search.work(|| options.threads < 2 || budget.schedules_used() < SCHEDULES_ALONE);
    if search.progress().has_work() {
        thread::scope(|scope| {
            for _ in 1..options.threads {
                // Without another thread, this one does all the work.
                let helper = thread::Builder::new().stack_size(THREAD_STACK_BYTES);
                let help = || {
                    search.work(|| true);
                    js::drop_spare_context();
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
    let forks = if explained { explain::forks(platform, &logs) } else { Vec::new() };
    let more_with_stalls = match options.max_stall {
        MaxStall::Ms(_) if status == Completeness::Complete && !progress.has_read_clock => Some(false),
        MaxStall::Ms(_) if explained && !logs.keys().any(|outcome| outcome.end.is_runaway()) => {
            more_with_stalls(platform, &logs, &budget.aside(SCHEDULES_FOR_STALLS))
        }
        _ => None,
    };
    let mut outcomes: Vec<_> =
        logs.into_iter().map(|(outcome, (stall_ms, _))| Permitted { outcome, stall_ms }).collect();
    outcomes.sort_by_key(|permitted| permitted.stall_ms);
    Exploration { status, outcomes, more_with_stalls, forks, rules: progress.rules }
}

fn more_with_stalls<P: Platform>(platform: &P, known: &Logs<P>, budget: &Budget) -> Option<bool> {
    let search = Search::new(platform, MaxStall::Any, budget);
    let found_more = || search.progress().logs.keys().any(|outcome| !known.contains_key(outcome));
    search.work(|| !found_more());
    if found_more() { Some(true) } else { search.progress().stop.is_none().then_some(false) }
}

impl<P: Platform> Progress<P> {
    fn has_work(&self) -> bool {
        self.stop.is_none() && !self.unvisited.is_empty()
    }
}

impl<'a, P: Platform> Search<'a, P> {
    fn new(platform: &'a P, max_stall: MaxStall, budget: &'a Budget) -> Self {
        let (unvisited, stop) = match Walker::new(platform, budget).roots(max_stall) {
            Ok(roots) => (roots, None),
            Err(stop) => (Vec::new(), Some(stop)),
        };
        let progress = Progress {
            unvisited,
            walking: 0,
            logs: Logs::new(),
            rules: RuleSet::default(),
            has_read_clock: false,
            stop,
        };
        Search { platform, max_stall, budget, progress: Mutex::new(progress), more_work: Condvar::new() }
    }

    fn progress(&self) -> MutexGuard<'_, Progress<P>> {
        self.progress.lock().expect("no thread panics while it holds the lock")
    }

    /// Walks schedules until none is left, or `go_on` says to stop.
    fn work(&self, go_on: impl Fn() -> bool) {
        let mut walker = Walker::new(self.platform, self.budget);
        while go_on()
            && let Some(branch) = self.next_branch()
        {
            walker.restart();
            let walked = self.walk(&mut walker, branch);
            let mut progress = self.progress();
            progress.walking -= 1;
            progress.rules.merge(walker.stepper.rules);
            progress.has_read_clock |= walker.stepper.has_read_clock;
            progress.stop = progress.stop.take().or(walked.err());
            self.more_work.notify_all();
        }
    }

    fn next_branch(&self) -> Option<Branch<P>> {
        let idle = |progress: &mut Progress<P>| progress.unvisited.is_empty() && progress.walking > 0;
        let mut progress = self.more_work.wait_while(self.progress(), idle).ok()?;
        progress.has_work().then(|| progress.walking += 1)?;
        progress.unvisited.pop()
    }

    /// Follows first branches to an end, and leaves the others for later.
    fn walk(&self, walker: &mut Walker<P>, mut branch: Branch<P>) -> Result<(), Stop> {
        loop {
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

    fn record(&self, walker: &mut Walker<P>, end: End) -> Result<(), Stop> {
        // Its context can then serve the runs with other values.
        walker.restart();
        let history = &walker.history;
        variance::check(self.platform, history, self.max_stall)?;
        let outcome = Outcome { log: history.log(), end };
        let best = self.progress().logs.get(&outcome).map(|(stall, _)| *stall);
        let bound = match best {
            Some(0) => return Ok(()),
            Some(stall) => MaxStall::Ms(stall - 1),
            None => self.max_stall,
        };
        if let Some(stall) = least_stall(self.platform, (history, end), bound, best.is_none(), self.budget)? {
            let mut progress = self.progress();
            if progress.logs.get(&outcome).is_none_or(|(best, _)| stall < *best) {
                progress.logs.insert(outcome, (stall, history.clone()));
            }
        }
        Ok(())
    }
}
