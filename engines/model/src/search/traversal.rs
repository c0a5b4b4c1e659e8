//! The one walk over the tree of schedules. Each question is a [`Visitor`] of it.

use std::{
    ops::ControlFlow,
    sync::{Condvar, Mutex, MutexGuard},
    thread,
};

use loopcheck_core::{End, RuleSet};

use super::{
    budget::Budget,
    walk::{Branch, Reached, Scope, Walker},
};
use crate::{
    event_loop::EventLoop,
    executor::{Executor, Stop},
};

/// Threads join a search only once it has proved bigger than this many schedules.
const SCHEDULES_ALONE: usize = 24;

/// An executor may run a parser and an interpreter on these threads, and both recurse.
const THREAD_STACK_BYTES: usize = 256 << 20;

/// What one question makes of the schedules.
pub(super) trait Visitor<L: EventLoop>: Sync {
    /// Which of these to take next.
    fn pick(&self, _siblings: &[Branch<L>]) -> usize {
        0
    }

    /// What follows the branch just taken, which was one of `siblings`. No branches, to leave it.
    fn follow(
        &self,
        walker: &mut Walker<L>,
        branch: Branch<L>,
        _siblings: usize,
    ) -> Result<Reached<L>, Stop> {
        walker.follow(branch)
    }

    /// Sees a schedule that has ended, and may end the traversal.
    fn visit(&self, walker: &mut Walker<L>, end: End) -> Result<ControlFlow<()>, Stop>;

    /// Sees every schedule last, however far it got.
    fn leave(&self, _walker: &Walker<L>) {}

    /// Whether other schedules are worth trying, once one could not be followed.
    fn goes_on_after(&self, _stop: &Stop) -> bool {
        false
    }
}

/// How a traversal went.
#[derive(Default)]
pub(super) struct Traversed {
    /// The first reason why a schedule was not followed to its end.
    pub stop: Option<Stop>,
    pub rules: RuleSet,
    pub has_read_clock: bool,
}

struct Traversal<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    scope: Scope,
    budget: &'a Budget,
    visitor: &'a dyn Visitor<L>,
    progress: Mutex<Progress<L>>,
    more_work: Condvar,
}

struct Progress<L: EventLoop> {
    /// Groups of siblings, none empty, with the deepest last.
    unvisited: Vec<Vec<Branch<L>>>,
    /// Threads that may yet add to `unvisited`.
    walking: usize,
    is_over: bool,
    traversed: Traversed,
}

pub(super) fn traverse<L: EventLoop>(
    executor: &dyn Executor<L>,
    scope: Scope,
    budget: &Budget,
    threads: usize,
    visitor: &dyn Visitor<L>,
) -> Traversed {
    let unvisited = match Walker::new(executor, scope, budget).roots() {
        Ok(roots) => Vec::from_iter(Some(roots).filter(|roots| !roots.is_empty())),
        Err(stop) => return Traversed { stop: Some(stop), ..Traversed::default() },
    };
    let progress =
        Mutex::new(Progress { unvisited, walking: 0, is_over: false, traversed: Traversed::default() });
    let traversal = Traversal { executor, scope, budget, visitor, progress, more_work: Condvar::new() };
    traversal.work(|| threads < 2 || budget.schedules_used() < SCHEDULES_ALONE);
    if traversal.progress().has_work() {
        traversal.share(threads);
    }
    std::mem::take(&mut traversal.progress().traversed)
}

impl<L: EventLoop> Progress<L> {
    fn has_work(&self) -> bool {
        !self.is_over && !self.unvisited.is_empty()
    }
}

impl<L: EventLoop> Traversal<'_, L> {
    fn progress(&self) -> MutexGuard<'_, Progress<L>> {
        self.progress.lock().expect("no thread panics while it holds the lock")
    }

    fn share(&self, threads: usize) {
        thread::scope(|scope| {
            for _ in 1..threads {
                let help = || {
                    self.work(|| true);
                    self.executor.leave_thread();
                };
                // Without another thread, this one does all the work.
                thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn_scoped(scope, help).ok();
            }
            self.work(|| true);
        });
    }

    /// Walks schedules until none is left, or `go_on` says to stop.
    fn work(&self, go_on: impl Fn() -> bool) {
        let mut walker = Walker::new(self.executor, self.scope, self.budget);
        while go_on()
            && let Some((branch, siblings)) = self.next_branch()
        {
            let walked = self.walk(&mut walker, branch, siblings);
            walker.restart();
            self.visitor.leave(&walker);
            let mut progress = self.progress();
            progress.walking -= 1;
            progress.traversed.rules.merge(walker.stepper.rules);
            progress.traversed.has_read_clock |= walker.stepper.has_read_clock;
            match walked {
                Ok(flow) => progress.is_over |= flow.is_break(),
                Err(stop) => {
                    progress.is_over |= self.budget.is_spent() || !self.visitor.goes_on_after(&stop);
                    progress.traversed.stop.get_or_insert(stop);
                }
            }
            self.more_work.notify_all();
        }
    }

    /// The branch that starts the next schedule, and how many it was picked from.
    fn next_branch(&self) -> Option<(Branch<L>, usize)> {
        let is_idle = |progress: &mut Progress<L>| progress.unvisited.is_empty() && progress.walking > 0;
        let mut progress = self.more_work.wait_while(self.progress(), is_idle).ok()?;
        if !progress.has_work() {
            return None;
        }
        progress.walking += 1;
        let mut siblings = progress.unvisited.pop()?;
        let picked = self.pick(&mut siblings);
        if !siblings.is_empty() {
            progress.unvisited.push(siblings);
        }
        Some(picked)
    }

    fn pick(&self, siblings: &mut Vec<Branch<L>>) -> (Branch<L>, usize) {
        let count = siblings.len();
        let at = if count > 1 { self.visitor.pick(siblings) } else { 0 };
        (siblings.remove(at), count)
    }

    /// Follows one schedule to its end, and leaves the branches beside it for later.
    fn walk(
        &self,
        walker: &mut Walker<L>,
        mut branch: Branch<L>,
        mut siblings: usize,
    ) -> Result<ControlFlow<()>, Stop> {
        loop {
            walker.take(&branch)?;
            let mut branches = match self.visitor.follow(walker, branch, siblings)? {
                Reached::End(end) => return self.visitor.visit(walker, end),
                Reached::Branches(branches) if branches.is_empty() => return Ok(ControlFlow::Continue(())),
                Reached::Branches(branches) => branches,
            };
            (branch, siblings) = self.pick(&mut branches);
            if !branches.is_empty() {
                self.progress().unvisited.push(branches);
            }
        }
    }
}
