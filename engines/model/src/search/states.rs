//! The sets of loop states that go with one history.

use std::hash::BuildHasher;

use loopcheck_core::MaxStall;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::history::Chain;
use crate::{event_loop::EventLoop, time::Clock, turn::Decisions};

/// This many states that differ only in time are a sign that many more will follow.
const CROWD: usize = 12;

/// Whether states that differ only in time may become one, when neither includes the other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Join {
    Never,
    Exactly,
    /// Also when that lets in times that none of them had, if they are a crowd.
    Loosely,
}

/// A loop and its clock.
#[derive(Clone)]
pub(super) struct State<L> {
    pub event_loop: L,
    pub clock: Clock,
    /// How it was reached, if a trace is to replay that: the start, and every step's decisions.
    pub path: Option<(usize, Chain<Decisions>)>,
}

impl<L: EventLoop> State<L> {
    fn hash_of_loop(&self) -> u64 {
        FxBuildHasher.hash_one(&self.event_loop)
    }

    fn differs_only_in_time(&self, other: &Self) -> bool {
        self.clock.anchor == other.clock.anchor && self.event_loop == other.event_loop
    }
}

/// States of which none includes another.
pub(super) struct States<L> {
    /// A state that is dropped leaves its slot empty, so that the others keep their numbers.
    pub slots: Vec<Option<State<L>>>,
    /// Slots by the hash of their loop. Left empty while a scan is cheaper than hashing.
    index: FxHashMap<u64, SmallVec<[usize; 2]>>,
}

impl<L> Default for States<L> {
    fn default() -> Self {
        States { slots: Vec::new(), index: FxHashMap::default() }
    }
}

impl<L: EventLoop> States<L> {
    /// Up to this many slots, a scan is cheaper than hashing.
    const SCANNED: usize = 8;

    pub fn start(loops: Vec<L>, max_stall: MaxStall, keep_paths: bool) -> Self {
        let mut states = States::default();
        for (start, event_loop) in loops.into_iter().enumerate() {
            let path = keep_paths.then(|| (start, Chain::new()));
            states.add(State { event_loop, clock: Clock::new(max_stall), path }, Join::Never);
        }
        states
    }

    pub fn iter(&self) -> impl Iterator<Item = &State<L>> {
        self.slots.iter().flatten()
    }

    /// Adds a state unless one here includes it, and drops those that it includes or joins.
    pub fn add(&mut self, mut state: State<L>, join: Join) {
        state.clock.compact(|visit| state.event_loop.moments(visit));
        let new = self.slots.len();
        if new >= Self::SCANNED && self.index.is_empty() {
            self.build_index();
        }
        let mut scanned: SmallVec<[usize; 2]>;
        let candidates = if new < Self::SCANNED {
            scanned = (0..new).collect();
            &mut scanned
        } else {
            self.index.entry(state.hash_of_loop()).or_default()
        };
        let is_rival =
            |slot: &usize| self.slots[*slot].as_ref().is_some_and(|old| old.differs_only_in_time(&state));
        let rivals: SmallVec<[usize; 4]> = candidates.iter().copied().filter(is_rival).collect();
        // No one path leads to a joined state.
        let may_join = join != Join::Never && state.path.is_none();
        let exact = join != Join::Loosely || rivals.len() < CROWD || state.clock.stall.is_none();
        let zone = &mut state.clock.zone;
        if rivals.iter().flat_map(|&slot| &self.slots[slot]).any(|old| old.clock.zone.includes(zone)) {
            return;
        }
        for &slot in rivals.iter().rev() {
            let Some(old) = &self.slots[slot] else { continue };
            if zone.includes(&old.clock.zone) {
                self.slots[slot] = None;
            } else if may_join && let Some(both) = zone.union(&old.clock.zone, exact) {
                *zone = both;
                self.slots[slot] = None;
            }
        }
        candidates.retain(|slot| self.slots[*slot].is_some());
        candidates.push(new);
        self.slots.push(Some(state));
    }

    fn build_index(&mut self) {
        for (slot, state) in self.slots.iter().enumerate() {
            if let Some(state) = state {
                self.index.entry(state.hash_of_loop()).or_default().push(slot);
            }
        }
    }
}
