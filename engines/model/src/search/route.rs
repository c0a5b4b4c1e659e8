//! The usual schedule, and how far another one departs from it.
//!
//! The usual schedule takes the least late branch at every choice. To take another is one
//! departure, and postpones the callbacks that it passes over: from then on they come last. So one
//! departure is enough to let a whole chain of callbacks overtake a slow one.

use std::sync::Arc;

use super::walk::Branch;
use crate::event_loop::{EventLoop, JobId};

/// A loop that polls for a postponed callback would otherwise never end.
const CHOICES_POSTPONED: usize = 50;

/// The choices that led to a place in the tree.
#[derive(Clone)]
pub(super) struct Route {
    pub departures: usize,
    pub choices: usize,
    /// The chance of getting here by choosing at random.
    pub share: f64,
    /// A hash of the departures, which is the same on every machine.
    pub fingerprint: u64,
    /// In the order that they will run, each with the choice at which it was passed over.
    postponed: Arc<[(JobId, usize)]>,
}

impl Default for Route {
    fn default() -> Self {
        Route { departures: 0, choices: 0, share: 1.0, fingerprint: 0, postponed: Arc::default() }
    }
}

impl Route {
    /// Puts the branch that is no departure first.
    pub fn sort<L: EventLoop>(&self, branches: &mut [Branch<L>]) {
        branches.sort_by_cached_key(|branch| {
            let is_postponed = |&(job, since): &(JobId, usize)| {
                branch.job() == Some(job) && self.choices <= since + CHOICES_POSTPONED
            };
            (self.postponed.iter().position(is_postponed), branch.lateness_ms())
        });
    }

    /// The route through the branch at `rank`, among sorted ones that run `jobs`.
    pub fn through(&self, jobs: &[Option<JobId>], rank: usize) -> Route {
        let mut route =
            Route { choices: self.choices + 1, share: self.share / jobs.len() as f64, ..self.clone() };
        if rank > 0 {
            route.departures += 1;
            route.fingerprint = self.fingerprint_through(rank);
            let kept = self.postponed.iter().copied().filter(|&(job, _)| !jobs[..=rank].contains(&Some(job)));
            let passed = jobs[..rank].iter().flatten().map(|&job| (job, self.choices));
            route.postponed = kept.chain(passed).collect();
        }
        route
    }

    pub fn fingerprint_through(&self, rank: usize) -> u64 {
        let departure = (self.choices as u64) << 32 | rank as u64;
        // Fibonacci hashing. The rotation brings the well-mixed bits down, where a shard is read from.
        (self.fingerprint ^ departure).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }
}
