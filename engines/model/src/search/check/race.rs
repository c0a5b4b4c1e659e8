//! Which two callbacks decide whether a schedule fails.

use super::{
    ending::{Ending, Predicate},
    steer::{Steered, Steering},
};
use crate::{
    checked::Diagnosis,
    event_loop::EventLoop,
    executor::Executor,
    recording::Recording,
    search::{budget::Budget, history::Witness, walk::record},
};

/// A schedule that passes, and stays with the failing one for as long as any does by one other choice.
/// That last chance is where the race is lost; an earlier one may only change what leads up to it.
pub(super) fn nearest_passing<L: EventLoop>(
    steering: Steering<L>,
    budget: &Budget,
    failing: &Steered<L>,
    passes: Predicate,
) -> Option<Witness<L>> {
    for (made, choice) in failing.choices.iter().enumerate().rev() {
        for option in (0..choice.options.len()).filter(|option| *option != choice.taken) {
            match steering.branch_off(budget, &failing.choices[..made], option) {
                Some(run) if passes(&Ending::of(&run.witness)) => return Some(run.witness),
                None if budget.is_spent() => return None,
                _ => {}
            }
        }
    }
    None
}

/// Names what each of two schedules does where they part.
pub(super) fn between<L: EventLoop>(
    executor: &dyn Executor<L>,
    failing: &Witness<L>,
    recording: &Recording,
    passing: &Witness<L>,
) -> Diagnosis {
    let pairs = failing.history.items().into_iter().zip(passing.history.items());
    let shared = pairs.take_while(|(one, other)| one.command == other.command).count();
    let rival = |witness: &Witness<L>, recording: &Recording| {
        let command = witness.history.items().get(shared).map(|entry| &entry.command);
        recording.command_as_rival(command, shared)
    };
    Diagnosis::Race {
        failing: rival(failing, recording),
        passing: rival(passing, &record(executor, passing)),
        passing_outcome: passing.result().outcome,
    }
}
