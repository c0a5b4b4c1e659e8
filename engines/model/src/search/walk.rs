//! Running one schedule from a branch to its end.

use loopcheck_core::{End, MaxStall};

use super::{
    budget::Budget,
    history::{Chain, Entry, History},
    states::{Join, States},
    stepper::Stepper,
};
use crate::{
    event_loop::Step,
    js::{Mode, Realm},
    platform::{CommandOf, Platform, Stop},
};

/// A place in the tree of schedules that is yet to be visited.
pub(super) struct Branch<P: Platform> {
    pub history: History<P>,
    pub step: Step<CommandOf<P>>,
    states: States<P::Loop>,
}

/// What one step along a branch leads to.
pub(super) enum Reached<P: Platform> {
    Branches(Vec<Branch<P>>),
    End(End),
}

/// Follows one schedule, with a realm that has been brought to its start.
pub(super) struct Walker<'a, P: Platform> {
    platform: &'a P,
    pub stepper: Stepper<'a>,
    realm: Option<Realm<'a, P>>,
    /// Everything run so far, including the last step.
    pub history: History<P>,
}

impl<'a, P: Platform> Walker<'a, P> {
    pub fn new(platform: &'a P, budget: &'a Budget) -> Self {
        Walker { platform, stepper: Stepper::new(budget, Join::Loosely), realm: None, history: Chain::new() }
    }

    /// The branches at the root of the tree.
    pub fn roots(&mut self, max_stall: MaxStall) -> Result<Vec<Branch<P>>, Stop> {
        self.history = Chain::new();
        self.branches(States::start(self.platform.loops(), max_stall, false))
    }

    fn branches(&mut self, states: States<P::Loop>) -> Result<Vec<Branch<P>>, Stop> {
        let branches = self.stepper.branches(states)?.into_iter();
        Ok(branches.map(|(step, states)| Branch { history: self.history.clone(), step, states }).collect())
    }

    /// Makes the next [`take`](Self::take) start a new schedule.
    pub fn restart(&mut self) {
        self.realm = None;
    }

    /// Runs a branch's command. It must follow from the last one, unless the walker was restarted.
    pub fn take(&mut self, branch: &Branch<P>) -> Result<(), Stop> {
        self.history = branch.history.clone();
        let command = match &branch.step {
            Step::Run(command) => command,
            Step::Unsupported(what) => return Err(Stop::Unsupported((*what).to_owned())),
            Step::End(_) | Step::Continue => return Ok(()),
        };
        let realm = match &mut self.realm {
            Some(realm) => realm,
            None => {
                self.stepper.budget.start_schedule()?;
                self.realm.insert(replay(self.platform, &branch.history, Mode::default()))
            }
        };
        self.stepper.budget.check_time()?;
        let ran = realm.run(command);
        self.stepper.rules.merge(ran.rules);
        self.stepper.has_read_clock |= ran.sampled.clock;
        let lines = self.history.lines() + ran.lines.len();
        self.history = self.history.then(Entry { command: command.clone(), ran, lines });
        Ok(())
    }

    /// What follows the branch that was just taken.
    pub fn follow(&mut self, branch: Branch<P>) -> Result<Reached<P>, Stop> {
        let (Step::Run(_), Some(Entry { ran, .. })) = (&branch.step, self.history.last()) else {
            let Step::End(end) = branch.step else { unreachable!("`take` refuses other steps") };
            return Ok(Reached::End(end));
        };
        match &ran.stop {
            Some(Stop::End(end) | Stop::Presumed(end)) => Ok(Reached::End(*end)),
            Some(stop) => Err(stop.clone()),
            None => {
                let states = self.stepper.apply(&branch.states, &ran.events)?;
                self.branches(states).map(Reached::Branches)
            }
        }
    }
}

/// A fresh realm that has been given every command of `history`.
pub(super) fn replay<'a, P: Platform>(platform: &'a P, history: &History<P>, mode: Mode) -> Realm<'a, P> {
    let mut realm = Realm::new(platform, mode);
    for entry in history.items() {
        realm.run(&entry.command);
    }
    realm
}
