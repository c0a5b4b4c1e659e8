//! Running one schedule, by saying which way it goes at each choice.

use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::Executor,
    search::{
        budget::Budget,
        history::Witness,
        route::Route,
        walk::{Branch, Reached, Scope, Walker},
    },
};

/// A point at which a schedule could go several ways.
pub(super) struct ChoicePoint<L: EventLoop> {
    /// How many commands came before.
    pub commands: usize,
    /// With the usual one first.
    pub options: Vec<LoopStep<L::Command>>,
    pub taken: usize,
}

/// A schedule, and the choices that it made.
pub(super) struct Steered<L: EventLoop> {
    pub witness: Witness<L>,
    pub choices: Vec<ChoicePoint<L>>,
}

/// The usual step at some choice, and the one to take in its place.
pub(super) type Departure<L> = (LoopStep<<L as EventLoop>::Command>, LoopStep<<L as EventLoop>::Command>);

impl<L: EventLoop> Steered<L> {
    pub fn departures(&self) -> Vec<Departure<L>> {
        let departing = self.choices.iter().filter(|choice| choice.taken > 0);
        departing.map(|choice| (choice.options[0].clone(), choice.options[choice.taken].clone())).collect()
    }
}

/// Each way of running gives `None` if the schedule cannot happen, or reaches a limit.
pub(super) struct Steering<'a, L: EventLoop> {
    pub executor: &'a dyn Executor<L>,
    pub scope: Scope,
}

impl<L: EventLoop> Clone for Steering<'_, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: EventLoop> Copy for Steering<'_, L> {}

impl<L: EventLoop> Steering<'_, L> {
    /// The same schedule again.
    pub fn repeat(self, budget: &Budget, witness: &Witness<L>) -> Option<Steered<L>> {
        let entries = witness.history.items();
        self.run(budget, None, |_, choice| {
            let step = entries
                .get(choice.commands)
                .map_or(LoopStep::End(witness.end), |entry| LoopStep::Run(entry.command.clone()));
            choice.options.iter().position(|option| *option == step)
        })
    }

    /// The usual schedule, but for each of these departures at the first choice that it fits.
    pub fn depart(self, budget: &Budget, mut departures: Vec<Departure<L>>) -> Option<Steered<L>> {
        self.run(budget, None, |_, ChoicePoint { options, .. }| {
            let fits = |(usual, instead): &Departure<L>| options[0] == *usual && options.contains(instead);
            let Some(at) = departures.iter().position(fits) else { return Some(0) };
            let (_, instead) = departures.remove(at);
            options.iter().position(|option| *option == instead)
        })
    }

    /// These choices, then `option`, and from there on as a punctual machine would.
    pub fn branch_off(
        self,
        budget: &Budget,
        choices: &[ChoicePoint<L>],
        option: usize,
    ) -> Option<Steered<L>> {
        self.run(budget, Some(choices.len()), |made, _| match choices.get(made) {
            Some(choice) => Some(choice.taken),
            None if made == choices.len() => Some(option),
            None => Some(0),
        })
    }

    /// `choose` is told how many choices were made. Nothing stays postponed after the one at `catch_up`.
    fn run(
        self,
        budget: &Budget,
        catch_up: Option<usize>,
        mut choose: impl FnMut(usize, &ChoicePoint<L>) -> Option<usize>,
    ) -> Option<Steered<L>> {
        let mut walker = Walker::new(self.executor, self.scope, budget);
        let mut branches = walker.roots().ok()?;
        let (mut route, mut choices) = (Route::default(), Vec::new());
        for commands in 0.. {
            let mut taken = 0;
            if branches.len() > 1 {
                route.sort(&mut branches);
                let options = branches.iter().map(|branch| branch.step.clone()).collect();
                let choice = ChoicePoint { commands, options, taken };
                taken = choose(choices.len(), &choice).filter(|taken| *taken < branches.len())?;
                route = route.through(&branches.iter().map(Branch::job).collect::<Vec<_>>(), taken);
                if catch_up == Some(choices.len()) {
                    route = Route::default();
                }
                choices.push(ChoicePoint { taken, ..choice });
            }
            let branch = branches.into_iter().nth(taken)?;
            walker.take(&branch).ok()?;
            branches = match walker.follow(branch).ok()? {
                Reached::Branches(next) => next,
                Reached::End(end) => return Some(Steered { witness: walker.witness(end).ok()??, choices }),
            };
        }
        None
    }
}
