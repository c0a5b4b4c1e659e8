//! The branches that wait to be visited, and which of them goes next.
//!
//! The order changes only what an unfinished search has seen: no schedule is run twice.

use std::collections::VecDeque;

use super::{route::Route, walk::Branch};
use crate::event_loop::{EventLoop, JobId};

/// About how many branches may wait. Each holds loop states, and the history that led to it.
const CAPACITY: usize = 30_000;

/// This many commands of a history take about the room of one branch.
const COMMANDS_TO_A_BRANCH: usize = 4;

/// Spreading takes the largest of this many subtrees, picked at random.
const CANDIDATES: usize = 8;

/// Which branch goes next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The cheapest, since an executor can reuse most of the last schedule.
    DepthFirst,
    /// The fewest departures from the usual schedule.
    NearestFirst,
    /// At random, with large subtrees first.
    Spread,
}

/// The untried branches of one choice.
pub(super) struct Siblings<L: EventLoop> {
    /// The route to the choice.
    pub route: Route,
    /// What each branch of the choice runs, tried or not.
    jobs: Vec<Option<JobId>>,
    pub branches: VecDeque<Branch<L>>,
    /// The place of each of `branches` in `jobs`.
    ranks: VecDeque<usize>,
    /// Commands since the choice before, which these keep in memory.
    commands: usize,
}

impl<L: EventLoop> Siblings<L> {
    pub fn new(route: Route, branches: Vec<Branch<L>>, commands: usize) -> Self {
        let jobs = branches.iter().map(Branch::job).collect();
        Siblings { route, jobs, ranks: (0..branches.len()).collect(), branches: branches.into(), commands }
    }

    pub fn take(&mut self, at: usize) -> Option<(Branch<L>, Route)> {
        let branch = self.branches.remove(at)?;
        let rank = self.ranks.remove(at)?;
        Some((branch, self.route.through(&self.jobs, rank)))
    }

    /// Keeps the departures whose fingerprints pass the test, and the branch that is no departure.
    pub fn keep_departures(&mut self, is_kept: impl Fn(u64) -> bool) {
        let all = std::mem::take(&mut self.branches).into_iter().zip(std::mem::take(&mut self.ranks));
        (self.branches, self.ranks) =
            all.filter(|&(_, rank)| rank == 0 || is_kept(self.route.fingerprint_through(rank))).unzip();
    }

    /// Counts none of the branches as a departure, which makes the frontier a plain stack.
    pub fn without_departures(self) -> Self {
        Siblings { ranks: vec![0; self.branches.len()].into(), ..self }
    }

    fn fewest_departures(&self) -> usize {
        self.route.departures + usize::from(self.ranks.front() != Some(&0))
    }

    fn size(&self) -> usize {
        self.branches.len() + self.commands / COMMANDS_TO_A_BRANCH
    }
}

pub(super) struct Frontier<L: EventLoop> {
    /// By their fewest departures, and then newest last. The last level is not empty.
    levels: Vec<Vec<Siblings<L>>>,
    size: usize,
    branches: usize,
    /// The fewest departures of any schedule that was given up.
    given_up: Option<usize>,
    pub random: fastrand::Rng,
}

impl<L: EventLoop> Frontier<L> {
    pub fn new() -> Self {
        let random = fastrand::Rng::with_seed(0);
        Frontier { levels: Vec::new(), size: 0, branches: 0, given_up: None, random }
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.size > CAPACITY
    }

    pub fn push(&mut self, siblings: Siblings<L>) {
        if siblings.branches.is_empty() {
            return;
        }
        let level = siblings.fewest_departures();
        self.levels.resize_with(self.levels.len().max(level + 1), Vec::new);
        self.size += siblings.size();
        self.branches += siblings.branches.len();
        self.levels[level].push(siblings);
    }

    pub fn pop(&mut self, order: Order) -> Option<Siblings<L>> {
        let (level, at) = match order {
            // Departures only grow along a schedule, so the farthest choice is the deepest.
            Order::DepthFirst => self.newest_of(self.levels.len().checked_sub(1)?),
            Order::NearestFirst => self.newest_of(self.nearest_level()?),
            Order::Spread => self.large_at_random()?,
        };
        let siblings = self.levels[level].swap_remove(at);
        while self.levels.last().is_some_and(Vec::is_empty) {
            self.levels.pop();
        }
        self.size -= siblings.size();
        self.branches -= siblings.branches.len();
        Some(siblings)
    }

    /// Drops the farthest branches, as long as more are left than `affordable` schedules can visit.
    pub fn make_room(&mut self, affordable: usize) {
        while self.is_full()
            && (self.branches > affordable || self.given_up.is_some())
            && let Some(farthest) = self.pop(Order::DepthFirst)
        {
            self.give_up(farthest.fewest_departures());
        }
    }

    /// Notes that a schedule with this many departures will not be followed to its end.
    pub fn give_up(&mut self, departures: usize) {
        self.given_up = Some(self.given_up.map_or(departures, |least| least.min(departures)));
    }

    /// The fewest departures of any schedule that has not been followed to its end.
    pub fn nearest_unvisited(&self) -> Option<usize> {
        self.nearest_level().into_iter().chain(self.given_up).min()
    }

    fn nearest_level(&self) -> Option<usize> {
        self.levels.iter().position(|level| !level.is_empty())
    }

    fn newest_of(&self, level: usize) -> (usize, usize) {
        (level, self.levels[level].len() - 1)
    }

    fn large_at_random(&mut self) -> Option<(usize, usize)> {
        let levels: Vec<usize> = (0..self.levels.len()).filter(|&at| !self.levels[at].is_empty()).collect();
        let candidates = (0..CANDIDATES).filter_map(|_| {
            let level = *self.random.choice(&levels)?;
            Some((level, self.random.usize(..self.levels[level].len())))
        });
        let share = |&(level, at): &(usize, usize)| self.levels[level][at].route.share;
        candidates.max_by(|a, b| share(a).total_cmp(&share(b)))
    }
}
