//! The other ways that a schedule could have gone, and what comes of taking them.

use std::collections::BTreeMap;

use loopcheck_core::{MaxStall, ORDINARY_STALL_MS, Outcome};

use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::Executor,
    search::{
        budget::Budget,
        history::Witness,
        states::Join,
        stepper::Stepper,
        walk::{Branch, Reached, Scope, Walker},
    },
};

/// Each alternative that is tried costs a run of the program.
const MOST_TRIED: usize = 300;

/// Something else that the loop could have done.
pub(super) struct Alternative<L: EventLoop> {
    pub step: LoopStep<L::Command>,
    /// The log that it gave when it was tried, if that is another.
    pub changed: Option<Outcome>,
    /// Whether it takes a longer stall than the schedule has.
    pub needs_stall: bool,
}

/// The alternatives, by how many commands come before them.
pub(super) type Alternatives<L> = BTreeMap<usize, Vec<Alternative<L>>>;

/// Those within the first `most_commands`. With `try_within_ms` each is run, and further ones that need
/// up to that stall are added if they give a log that the rest do not.
pub(super) fn find<L: EventLoop>(
    executor: &dyn Executor<L>,
    witness: &Witness<L>,
    most_commands: usize,
    try_within_ms: Option<u32>,
    budget: &Budget,
) -> Alternatives<L> {
    // They are worth only a little time. Without it, a step shows no choice.
    let budget = &budget.aside(MOST_TRIED);
    let within = |ms: u32| Detours {
        executor,
        witness,
        budget,
        scope: Scope { max_stall: MaxStall::Ms(ms), variant: witness.variant },
    };
    let own_stall_ms = match witness.stall_ms {
        0..=ORDINARY_STALL_MS => ORDINARY_STALL_MS,
        longer => longer.saturating_add(ORDINARY_STALL_MS),
    };
    let mut found = Alternatives::new();
    let usual = within(own_stall_ms);
    for (index, branch) in usual.branches_not_taken(most_commands) {
        let step = branch.step.clone();
        let changed = try_within_ms.and_then(|_| usual.other_log(index, branch));
        found.entry(index).or_default().push(Alternative { step, changed, needs_stall: false });
    }

    let Some(stalled) = try_within_ms.filter(|ms| *ms > own_stall_ms).map(within) else { return found };
    // The last chance of a log is the one that decides it.
    for (index, branch) in stalled.branches_not_taken(most_commands).into_iter().rev() {
        let step = branch.step.clone();
        if found.get(&index).is_some_and(|known| known.iter().any(|other| other.step == step)) {
            continue;
        }
        let changed = stalled.other_log(index, branch);
        if changed.is_some() && found.values().flatten().all(|known| known.changed != changed) {
            found.entry(index).or_default().push(Alternative { step, changed, needs_stall: true });
        }
    }
    found
}

/// The ways off one schedule, within one stall bound.
struct Detours<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    witness: &'a Witness<L>,
    scope: Scope,
    budget: &'a Budget,
}

impl<L: EventLoop> Detours<'_, L> {
    /// The schedule's commands, and then its end.
    fn own_steps(&self) -> Vec<LoopStep<L::Command>> {
        let runs = self.witness.history.items().into_iter().map(|entry| LoopStep::Run(entry.command.clone()));
        runs.chain([LoopStep::End(self.witness.end)]).collect()
    }

    /// Each with the number of commands before it. No JavaScript runs.
    fn branches_not_taken(&self, most_commands: usize) -> Vec<(usize, Branch<L>)> {
        let mut walker = Walker::new(self.executor, self.scope, self.budget);
        walker.stepper = Stepper::new(self.budget, Join::Exactly);
        let entries = self.witness.history.items();
        let mut branches = walker.roots().unwrap_or_default();
        let mut others = Vec::new();
        for (index, step) in self.own_steps().iter().enumerate().take(most_commands + 1) {
            let Some(at) = branches.iter().position(|branch| branch.step == *step) else { break };
            let taken = branches.remove(at);
            others.extend(branches.into_iter().map(|branch| (index, branch)));
            let Some(&entry) = entries.get(index) else { break };
            walker.history = taken.history.then(entry.clone());
            let Ok(Reached::Branches(next)) = walker.follow(taken) else { break };
            branches = next;
        }
        others
    }

    /// Takes `branch`, and from there keeps as close to the schedule's own order as the rules allow.
    /// Gives the log, if it is another.
    fn other_log(&self, index: usize, mut branch: Branch<L>) -> Option<Outcome> {
        if self.budget.is_spent() {
            return None;
        }
        let mut remaining = self.own_steps().split_off(index);
        let mut walker = Walker::new(self.executor, self.scope, self.budget);
        let end = loop {
            if let Some(at) = remaining.iter().position(|step| *step == branch.step) {
                remaining.remove(at);
            }
            walker.take(&branch).ok()?;
            let turn_of = |next: &Branch<L>| remaining.iter().position(|step| *step == next.step);
            branch = match walker.follow(branch).ok()? {
                Reached::Branches(next) => {
                    next.into_iter().min_by_key(|next| turn_of(next).unwrap_or(usize::MAX))?
                }
                Reached::End(end) => break end,
            };
        };
        let other = walker.witness(end).ok()??.result().outcome;
        (other != self.witness.result().outcome).then_some(other)
    }
}
