//! Moving sets of loop states forward.

use indexmap::IndexMap;
use loopcheck_core::{Rule, RuleSet};
use rustc_hash::FxBuildHasher;

use super::{
    budget::{Budget, FORESEEN_WORK_DIVISOR, MAX_BOUNDS, MAX_STATES, TOO_MANY_STATES},
    states::{Join, State, States},
};
use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::{Event, Stop},
    turn::{Decisions, Possible, Turn},
};

/// Few, since a try is slow where thousands of timers can be next.
const TRIES_BETWEEN_TIME_CHECKS: usize = 4;

/// The things that a set of states can do next, each with the states that do it.
pub(super) type Branches<L> = IndexMap<LoopStep<<L as EventLoop>::Command>, States<L>, FxBuildHasher>;

pub(super) struct Stepper<'a> {
    pub budget: &'a Budget,
    pub rules: RuleSet,
    pub has_read_clock: bool,
    join: Join,
    work: Work,
}

/// What has been spent since the last command.
#[derive(Default)]
struct Work {
    tries: usize,
    bounds: usize,
}

impl<'a> Stepper<'a> {
    pub fn new(budget: &'a Budget, join: Join) -> Self {
        Stepper { budget, rules: RuleSet::default(), has_read_clock: false, join, work: Work::default() }
    }

    /// Calls `act` on copies of `state` until every answer to its choices has been tried.
    fn each_way<L: EventLoop, T>(
        &mut self,
        state: &State<L>,
        act: impl Fn(&mut L, &mut Turn) -> Possible<T>,
        mut reached: impl FnMut(State<L>, T),
    ) -> Result<(), Stop> {
        let divisor = if state.event_loop.has_foreseen_jobs() { FORESEEN_WORK_DIVISOR } else { 1 };
        let mut decisions = Decisions::default();
        loop {
            self.work.tries += 1;
            if self.work.tries > MAX_STATES / divisor || self.work.bounds > MAX_BOUNDS / divisor {
                return Err(Stop::Incomplete(TOO_MANY_STATES.to_owned()));
            }
            if self.work.tries.is_multiple_of(TRIES_BETWEEN_TIME_CHECKS) {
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
                self.work.bounds += next.clock.zone.size();
                reached(next, result);
            }
            if !decisions.advance() {
                return Ok(());
            }
        }
    }

    /// Steps every state until it needs JavaScript, or ends.
    pub fn branches<L: EventLoop>(&mut self, mut seen: States<L>) -> Result<Branches<L>, Stop> {
        self.work = Work::default();
        let mut branches = Branches::<L>::default();
        let mut continuing = Vec::new();
        let mut slot = 0;
        while let Some(state) = seen.slots.get(slot) {
            if let Some(state) = state {
                self.each_way(state, L::step, |next, step| match step {
                    LoopStep::Continue => continuing.push(next),
                    step => branches.entry(step).or_default().add(next, Join::Never),
                })?;
            }
            for next in continuing.drain(..) {
                let join = if next.event_loop.has_foreseen_jobs() { self.join } else { Join::Never };
                seen.add(next, join);
            }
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
        self.work = Work::default();
        let (mut after, join) = (States::default(), self.join);
        for state in states.iter() {
            let act = |event_loop: &mut L, turn: &mut Turn| {
                events.iter().try_for_each(|event| apply_event(event_loop, event, turn))
            };
            self.each_way(state, act, |mut next, ()| {
                next.clock.caught_up_from_ms = 0;
                after.add(next, join);
            })?;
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
        Event::Effect(effect) => {
            if L::delay_in(effect).is_some() {
                turn.rule(Rule::MinimumDelay);
            }
            event_loop.apply(effect, turn)
        }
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
