//! The one walk over the tree of schedules. Each question is a [`Visitor`] of it.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use loopcheck_core::{Coverage, End, RuleSet};

use super::{
    budget::Budget,
    frontier::{Frontier, Order, Siblings},
    route::Route,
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

/// The parts of the budget after which a search that will not finish changes its order.
const SPENT_BEFORE_NEAREST: f64 = 0.1;
const SPENT_BEFORE_SPREAD: f64 = 0.6;

/// Shards divide the schedules by their second departure. The first gives too few, of uneven size.
const DEPARTURES_IN_EVERY_SHARD: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    /// Depth first, in the visitor's own order.
    Guided,
    /// Depth first, until it is clear that the budget will not last.
    Whole,
    /// The schedules nearest to the usual one first.
    Nearest,
}

/// Which schedules to visit, and in what order.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub scope: Scope,
    pub strategy: Strategy,
    pub threads: usize,
    pub max_departures: Option<usize>,
    /// Only one part, counted from 0, of so many.
    pub shard: Option<(u16, u16)>,
}

impl Plan {
    pub fn new(scope: Scope, strategy: Strategy) -> Plan {
        Plan { scope, strategy, threads: 1, max_departures: None, shard: None }
    }
}

/// What one question makes of the schedules.
pub(super) trait Visitor<L: EventLoop>: Sync {
    /// Which of these to take next, under [`Strategy::Guided`].
    fn pick(&self, _siblings: &VecDeque<Branch<L>>) -> usize {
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
    /// It means nothing under [`Strategy::Guided`].
    pub coverage: Coverage,
}

struct Traversal<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    plan: Plan,
    budget: &'a Budget,
    visitor: &'a dyn Visitor<L>,
    progress: Mutex<Progress<L>>,
    more_work: Condvar,
}

struct Progress<L: EventLoop> {
    unvisited: Frontier<L>,
    order: Order,
    /// The sum of the shares of the schedules so far, which estimates how much of the tree they are.
    visited_share: f64,
    /// Threads that may yet add to `unvisited`.
    walking: usize,
    is_over: bool,
    traversed: Traversed,
}

/// Ends the traversal if its thread panics. The others would wait for that thread's branches for ever.
struct EndOnPanic<'t, 'a, L: EventLoop>(&'t Traversal<'a, L>);

impl<L: EventLoop> Drop for EndOnPanic<'_, '_, L> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.progress.lock().unwrap_or_else(PoisonError::into_inner).is_over = true;
            self.0.more_work.notify_all();
        }
    }
}

/// Where one thread is in the tree.
struct Cursor {
    route: Route,
    order: Order,
    /// How many branches the last one was picked from.
    siblings: usize,
}

pub(super) fn traverse<L: EventLoop>(
    executor: &dyn Executor<L>,
    plan: Plan,
    budget: &Budget,
    visitor: &dyn Visitor<L>,
) -> Traversed {
    let roots = match Walker::new(executor, plan.scope, budget).roots() {
        Ok(roots) => roots,
        Err(stop) => return Traversed { stop: Some(stop), ..Traversed::default() },
    };
    let progress = Mutex::new(Progress {
        unvisited: Frontier::new(),
        order: if plan.strategy == Strategy::Nearest { Order::NearestFirst } else { Order::DepthFirst },
        visited_share: 0.0,
        walking: 0,
        is_over: false,
        traversed: Traversed::default(),
    });
    let traversal = Traversal { executor, plan, budget, visitor, progress, more_work: Condvar::new() };
    traversal.progress().unvisited.push(traversal.arrange(Route::default(), roots, 0));
    traversal.work(|| plan.threads < 2 || budget.schedules_used() < SCHEDULES_ALONE);
    if traversal.progress().has_work() {
        traversal.share(plan.threads);
    }
    let mut progress = traversal.progress();
    let mut traversed = std::mem::take(&mut progress.traversed);
    if let Some(nearest) = progress.unvisited.nearest_unvisited() {
        traversed.coverage.whole_within = nearest.checked_sub(1);
        if !progress.is_over {
            let reason = "its callbacks can run in too many orders to keep track of".to_owned();
            traversed.stop.get_or_insert(Stop::Incomplete(reason));
        }
    }
    traversed
}

impl<L: EventLoop> Progress<L> {
    fn has_work(&self) -> bool {
        !self.is_over && !self.unvisited.is_empty()
    }

    /// Spends the rest of a budget that will not last on the schedules that tell the most.
    fn next_order(&mut self, budget: &Budget) -> Order {
        let spent = budget.part_spent();
        let will_not_last = self.visited_share < spent / 2.0;
        match self.order {
            Order::DepthFirst if will_not_last && spent > SPENT_BEFORE_NEAREST => {
                self.order = Order::NearestFirst
            }
            Order::NearestFirst if spent > SPENT_BEFORE_SPREAD => self.order = Order::Spread,
            _ => {}
        }
        if self.order != Order::DepthFirst && self.unvisited.is_full() {
            let affordable = budget.schedules_used() as f64 * (1.0 - spent) / spent;
            self.unvisited.make_room(affordable as usize);
        }
        if self.unvisited.is_full() { Order::DepthFirst } else { self.order }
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
        let _end_on_panic = EndOnPanic(self);
        let mut walker = Walker::new(self.executor, self.plan.scope, self.budget);
        while go_on()
            && let Some((branch, mut cursor)) = self.next_branch()
        {
            let walked = self.walk(&mut walker, branch, &mut cursor);
            walker.restart();
            self.visitor.leave(&walker);
            let mut progress = self.progress();
            progress.walking -= 1;
            progress.traversed.rules.merge(walker.stepper.rules);
            progress.traversed.has_read_clock |= walker.stepper.has_read_clock;
            match walked {
                Ok(flow) => {
                    progress.is_over |= flow.is_break();
                    progress.visited_share += cursor.route.share;
                    progress.traversed.coverage.schedules += 1;
                }
                Err(stop) => {
                    progress.unvisited.give_up(cursor.route.departures);
                    progress.is_over |= self.budget.is_spent() || !self.visitor.goes_on_after(&stop);
                    progress.traversed.stop.get_or_insert(stop);
                }
            }
            self.more_work.notify_all();
        }
    }

    /// The branch that starts the next schedule.
    fn next_branch(&self) -> Option<(Branch<L>, Cursor)> {
        let is_idle = |progress: &mut Progress<L>| {
            !progress.is_over && progress.unvisited.is_empty() && progress.walking > 0
        };
        let mut progress = self.more_work.wait_while(self.progress(), is_idle).ok()?;
        if !progress.has_work() {
            return None;
        }
        let order = match self.plan.strategy {
            Strategy::Guided => Order::DepthFirst,
            Strategy::Whole | Strategy::Nearest => progress.next_order(self.budget),
        };
        let siblings = progress.unvisited.pop(order)?;
        progress.walking += 1;
        Some(self.pick(siblings, order, &mut progress.unvisited))
    }

    /// Takes one of `siblings`, and leaves the others for later.
    fn pick(
        &self,
        mut siblings: Siblings<L>,
        order: Order,
        unvisited: &mut Frontier<L>,
    ) -> (Branch<L>, Cursor) {
        let count = siblings.branches.len();
        let at = match (self.plan.strategy, order) {
            (Strategy::Guided, _) => self.visitor.pick(&siblings.branches),
            (_, Order::Spread) => unvisited.random.usize(..count),
            _ => 0,
        };
        let (branch, route) = siblings.take(at).expect("the index is in range");
        unvisited.push(siblings);
        (branch, Cursor { route, order, siblings: count })
    }

    /// Those of `branches` that the plan has, with the usual one first.
    fn arrange(&self, route: Route, mut branches: Vec<Branch<L>>, commands: usize) -> Siblings<L> {
        if self.plan.strategy == Strategy::Guided {
            return Siblings::new(route, branches, commands).without_departures();
        }
        route.sort(&mut branches);
        let departures = route.departures;
        let mut siblings = Siblings::new(route, branches, commands);
        if self.plan.max_departures == Some(departures) {
            siblings.keep_departures(|_| false);
        }
        if let Some((index, count)) = self.plan.shard
            && departures == DEPARTURES_IN_EVERY_SHARD
        {
            siblings.keep_departures(|fingerprint| fingerprint % u64::from(count) == u64::from(index));
        }
        siblings
    }

    /// Follows one schedule to its end.
    fn walk(
        &self,
        walker: &mut Walker<L>,
        mut branch: Branch<L>,
        cursor: &mut Cursor,
    ) -> Result<ControlFlow<()>, Stop> {
        let mut commands = 0;
        loop {
            walker.take(&branch)?;
            commands += 1;
            let mut branches = match self.visitor.follow(walker, branch, cursor.siblings)? {
                Reached::End(end) => return self.visitor.visit(walker, end),
                Reached::Branches(branches) => branches,
            };
            if branches.len() < 2 {
                let Some(only) = branches.pop() else { return Ok(ControlFlow::Continue(())) };
                branch = only;
                cursor.siblings = 1;
                continue;
            }
            let siblings = self.arrange(cursor.route.clone(), branches, std::mem::take(&mut commands));
            // In the other orders, only the usual schedule's choices are soon returned to.
            if cursor.order == Order::DepthFirst || cursor.route.departures == 0 {
                walker.expect_returns_for(&siblings.branches);
            }
            (branch, *cursor) = self.pick(siblings, cursor.order, &mut self.progress().unvisited);
        }
    }
}
