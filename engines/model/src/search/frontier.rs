//! The sets of loop states that go with one history.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use loopcheck_core::{MaxStall, RuleSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{
    budget::{Budget, MAX_STATES},
    history::Chain,
};
use crate::{
    event_loop::{EventLoop, Step},
    platform::{Event, Stop},
    time::Clock,
    turn::{Decisions, Possible, Turn},
};

/// A loop and its clock.
#[derive(Clone)]
pub(super) struct State<L> {
    pub event_loop: L,
    pub clock: Clock,
    /// How it was reached, if a trace is to replay that: the start, and every step's decisions.
    pub path: Option<(usize, Chain<Decisions>)>,
}

impl<L: EventLoop> State<L> {
    fn differs_only_in_time(&self, other: &Self) -> bool {
        self.clock.anchor == other.clock.anchor && self.event_loop == other.event_loop
    }
}

/// States of which none includes another.
pub(super) struct States<L> {
    slots: Vec<Option<State<L>>>,
    /// Slots by the hash of their loop. Left empty while a scan is cheaper than hashing.
    index: FxHashMap<u64, SmallVec<[usize; 2]>>,
}

impl<L> Default for States<L> {
    fn default() -> Self {
        States { slots: Vec::new(), index: FxHashMap::default() }
    }
}

/// The things that a set of states can do next, each with the states that do it.
pub(super) type Branches<L> = IndexMap<Step<<L as EventLoop>::Command>, States<L>, FxBuildHasher>;

impl<L: EventLoop> States<L> {
    const SCANNED: usize = 8;

    pub fn start(loops: Vec<L>, max_stall: MaxStall, keep_paths: bool) -> Self {
        let mut states = States::default();
        for (start, event_loop) in loops.into_iter().enumerate() {
            let path = keep_paths.then(|| (start, Chain::new()));
            states.add(State { event_loop, clock: Clock::new(max_stall), path }, false);
        }
        states
    }

    pub fn first(&self) -> Option<&State<L>> {
        self.slots.iter().flatten().next()
    }

    /// Adds a state unless one here includes it, and drops those that it includes. With
    /// `joins`, it also takes in those whose times can be joined with its own.
    fn add(&mut self, mut state: State<L>, joins: bool) {
        state.clock.compact(|visit| state.event_loop.moments(visit));
        let (new, hash) = (self.slots.len(), |state: &State<L>| FxBuildHasher.hash_one(&state.event_loop));
        if new >= Self::SCANNED && self.index.is_empty() {
            for (slot, old) in self.slots.iter().enumerate() {
                old.iter().for_each(|old| self.index.entry(hash(old)).or_default().push(slot));
            }
        }
        let mut scanned: SmallVec<[usize; 2]>;
        let alike = if new < Self::SCANNED {
            scanned = (0..new).collect();
            &mut scanned
        } else {
            self.index.entry(hash(&state)).or_default()
        };
        let is_rival =
            |slot: &usize| self.slots[*slot].as_ref().is_some_and(|old| old.differs_only_in_time(&state));
        let rivals: SmallVec<[usize; 4]> = alike.iter().copied().filter(is_rival).collect();
        let zone = &mut state.clock.zone;
        if rivals.iter().flat_map(|&slot| &self.slots[slot]).any(|old| old.clock.zone.includes(zone)) {
            return;
        }
        for &slot in rivals.iter().rev() {
            self.slots[slot].take_if(|old| {
                zone.includes(&old.clock.zone)
                    || joins && zone.union(&old.clock.zone).map(|both| *zone = both).is_some()
            });
        }
        alike.retain(|slot| self.slots[*slot].is_some());
        alike.push(new);
        self.slots.push(Some(state));
    }
}

/// Moves sets of states forward.
pub(super) struct Stepper<'a> {
    pub budget: &'a Budget,
    pub rules: RuleSet,
    pub has_read_clock: bool,
    tries: usize,
}

impl<'a> Stepper<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Stepper { budget, rules: RuleSet::default(), has_read_clock: false, tries: 0 }
    }

    /// Calls `act` on copies of `state` until every answer to its choices has been tried.
    fn each_way<L: EventLoop, T>(
        &mut self,
        state: &State<L>,
        act: impl Fn(&mut L, &mut Turn) -> Possible<T>,
        mut reached: impl FnMut(State<L>, T),
    ) -> Result<(), Stop> {
        let mut decisions = Decisions::default();
        loop {
            self.tries += 1;
            if self.tries > MAX_STATES {
                return Err(Stop::Incomplete("too many timers race at once".to_owned()));
            }
            if self.tries.is_multiple_of(256) {
                self.budget.check_time()?;
            }
            let mut next = state.clone();
            let mut turn = Turn::new(&mut next.clock, &mut decisions);
            let result = act(&mut next.event_loop, &mut turn);
            self.has_read_clock |= turn.has_read_clock;
            if let Ok(result) = result {
                self.rules.merge(turn.rules);
                if let Some((_, path)) = &mut next.path {
                    *path = path.then(decisions.clone());
                }
                reached(next, result);
            }
            if !decisions.advance() {
                return Ok(());
            }
        }
    }

    /// Steps every state until it needs JavaScript, or ends.
    pub fn branches<L: EventLoop>(&mut self, mut seen: States<L>) -> Result<Branches<L>, Stop> {
        self.tries = 0;
        let mut branches = Branches::<L>::default();
        let mut continuing = Vec::new();
        let mut slot = 0;
        while let Some(state) = seen.slots.get(slot) {
            if let Some(state) = state {
                self.each_way(state, L::step, |next, step| match step {
                    Step::Continue => continuing.push(next),
                    step => branches.entry(step).or_default().add(next, false),
                })?;
            }
            continuing.drain(..).for_each(|next| seen.add(next, false));
            slot += 1;
        }
        Ok(branches)
    }

    /// Tells every state what JavaScript did.
    pub fn apply<L: EventLoop>(
        &mut self,
        states: &States<L>,
        events: &[Event<L::Effect>],
    ) -> Result<States<L>, Stop> {
        self.tries = 0;
        let mut after = States::default();
        for state in states.slots.iter().flatten() {
            let act = |event_loop: &mut L, turn: &mut Turn| {
                events.iter().try_for_each(|event| apply_event(event_loop, event, turn))
            };
            // No one path leads to a joined state.
            self.each_way(state, act, |next, ()| after.add(next, state.path.is_none()))?;
        }
        Ok(after)
    }
}

pub(super) fn apply_event<L: EventLoop>(
    event_loop: &mut L,
    event: &Event<L::Effect>,
    turn: &mut Turn,
) -> Possible<()> {
    match event {
        Event::Effect(effect) => event_loop.apply(effect, turn),
        Event::Read => {
            turn.program_reads();
            Ok(())
        }
        Event::Busy(ms) => {
            event_loop.busy_wait(*ms);
            turn.program_waits(*ms)
        }
    }
}
