//! Every log of a small program, found the slow way, as a check on the search.
//!
//! It follows one loop state at a time, and never compacts, merges or joins states. Its time is
//! exponential in everything.

use std::collections::{BTreeSet, HashMap};

use loopcheck_core::{End, MaxStall, Outcome};

use super::stepper::apply_event;
use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::{Executor, Mode, Ran, Stop},
    time::Clock,
    turn::{Decisions, Possible, Turn},
};

/// With no merging, a loop that may turn without running anything would do so for ever.
const MOST_EMPTY_TURNS: usize = 3;

struct Enumerator<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    commands: Vec<L::Command>,
    log: Vec<String>,
    outcomes: BTreeSet<Outcome>,
    /// What the last of some commands did. Many states of the loop give the same commands.
    results: HashMap<Vec<L::Command>, Ran<L::Effect>>,
}

pub(crate) fn enumerate<L: EventLoop>(
    executor: &dyn Executor<L>,
    max_stall: MaxStall,
) -> Result<BTreeSet<Outcome>, Stop> {
    let mut enumerator = Enumerator {
        executor,
        commands: Vec::new(),
        log: Vec::new(),
        outcomes: BTreeSet::new(),
        results: HashMap::new(),
    };
    for event_loop in executor.loops() {
        enumerator.step(&(event_loop, Clock::new(max_stall)), 0)?;
    }
    Ok(enumerator.outcomes)
}

/// Where `act` leaves the state, for every answer to its choices.
fn every_way<L: Clone, T>(
    state: &(L, Clock),
    act: impl Fn(&mut L, &mut Turn) -> Possible<T>,
) -> Vec<((L, Clock), T)> {
    let mut ways = Vec::new();
    let mut decisions = Decisions::default();
    loop {
        let (mut event_loop, mut clock) = state.clone();
        if let Ok(result) = act(&mut event_loop, &mut Turn::new(&mut clock, &mut decisions)) {
            ways.push(((event_loop, clock), result));
        }
        if !decisions.advance() {
            return ways;
        }
    }
}

impl<L: EventLoop> Enumerator<'_, L> {
    fn step(&mut self, state: &(L, Clock), empty_turns: usize) -> Result<(), Stop> {
        for (next, step) in every_way(state, L::step) {
            match step {
                LoopStep::Continue if empty_turns < MOST_EMPTY_TURNS => self.step(&next, empty_turns + 1)?,
                LoopStep::Continue => {}
                LoopStep::Run(command) => self.run(&next, command)?,
                LoopStep::End(end) => self.record(end),
                LoopStep::Unsupported(what) => return Err(Stop::Unsupported(what.to_owned())),
            }
        }
        Ok(())
    }

    fn run(&mut self, state: &(L, Clock), command: L::Command) -> Result<(), Stop> {
        self.commands.push(command);
        let ran = self.last_result();
        let lines_before = self.log.len();
        self.log.extend(ran.lines);
        match ran.stop {
            Some(Stop::End(end)) => self.record(end),
            Some(stop) => return Err(stop),
            None => {
                let apply = |event_loop: &mut L, turn: &mut Turn| {
                    ran.events.iter().try_for_each(|event| apply_event(event_loop, event, turn))
                };
                for (next, ()) in every_way(state, apply) {
                    self.step(&next, 0)?;
                }
            }
        }
        self.commands.pop();
        self.log.truncate(lines_before);
        Ok(())
    }

    fn last_result(&mut self) -> Ran<L::Effect> {
        let run_afresh = || {
            let mut execution = self.executor.start(Mode::default());
            self.commands.iter().fold(Ran::default(), |_, command| execution.run(command))
        };
        self.results.entry(self.commands.clone()).or_insert_with(run_afresh).clone()
    }

    fn record(&mut self, end: End) {
        self.outcomes.insert(Outcome { log: self.log.clone(), end });
    }
}
