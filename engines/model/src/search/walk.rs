//! Running one schedule from a branch to its end.

use std::collections::VecDeque;

use loopcheck_core::{End, MaxStall};

use super::{
    budget::Budget,
    history::{Chain, Entry, History, Witness},
    stall::least_stall,
    states::{Join, States},
    stepper::Stepper,
};
use crate::{
    event_loop::{Command, EventLoop, JobId, LoopStep},
    executor::{Execution, Executor, Mode, Stop},
    recording::Recording,
    sampling::{SampleKind, Variant},
};

/// Which tree of schedules is walked.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub max_stall: MaxStall,
    pub variant: Variant,
}

impl Scope {
    pub fn within(max_stall: MaxStall) -> Scope {
        Scope { max_stall, variant: Variant::default() }
    }
}

/// A node of the tree of schedules that is yet to be visited.
pub(super) struct Branch<L: EventLoop> {
    pub history: History<L>,
    pub step: LoopStep<L::Command>,
    states: States<L>,
}

impl<L: EventLoop> Branch<L> {
    pub fn job(&self) -> Option<JobId> {
        let LoopStep::Run(command) = &self.step else { return None };
        command.job()
    }

    /// How late the machine has to be when it gets here. Without a stall bound, that is not kept.
    pub fn lateness_ms(&self) -> i64 {
        self.states.iter().map(|state| state.clock.least_lateness_ms()).min().unwrap_or(0)
    }

    /// Whether this is an end at which a real loop may go on waiting.
    fn stays_open(&self) -> bool {
        matches!(self.step, LoopStep::End(_)) && self.states.iter().any(|state| state.event_loop.stays_open())
    }
}

/// What one step along a branch leads to.
pub(super) enum Reached<L: EventLoop> {
    Branches(Vec<Branch<L>>),
    End(End),
}

/// Follows one schedule, with an execution that has been brought to its start.
pub(super) struct Walker<'a, L: EventLoop> {
    pub executor: &'a dyn Executor<L>,
    pub scope: Scope,
    /// Whether the last step was an end at which a real loop may go on waiting.
    pub stays_open: bool,
    pub stepper: Stepper<'a>,
    execution: Option<Box<dyn Execution<L> + 'a>>,
    /// Everything run so far, including the last step.
    pub history: History<L>,
}

impl<'a, L: EventLoop> Walker<'a, L> {
    pub fn new(executor: &'a dyn Executor<L>, scope: Scope, budget: &'a Budget) -> Self {
        Walker {
            executor,
            scope,
            stays_open: false,
            stepper: Stepper::new(budget, Join::Loosely),
            execution: None,
            history: Chain::new(),
        }
    }

    /// The branches at the root of the tree.
    pub fn roots(&mut self) -> Result<Vec<Branch<L>>, Stop> {
        self.history = Chain::new();
        self.branches(States::start(self.executor.loops(), self.scope.max_stall, false))
    }

    fn branches(&mut self, states: States<L>) -> Result<Vec<Branch<L>>, Stop> {
        let branches = self.stepper.branches(states)?.into_iter();
        Ok(branches.map(|(step, states)| Branch { history: self.history.clone(), step, states }).collect())
    }

    /// Tells the execution that all of `branches`, which follow its last command, will be taken.
    pub fn expect_returns_for(&mut self, branches: &VecDeque<Branch<L>>) {
        let commands = branches.iter().filter(|branch| matches!(branch.step, LoopStep::Run(_))).count();
        if let Some(execution) = &mut self.execution
            && commands > 1
        {
            execution.expect_returns(commands - 1);
        }
    }

    /// Makes the next [`take`](Self::take) start a new schedule.
    pub fn restart(&mut self) {
        self.execution = None;
    }

    /// Runs a branch's command. It must follow from the last one, unless the walker was restarted.
    pub fn take(&mut self, branch: &Branch<L>) -> Result<(), Stop> {
        self.history = branch.history.clone();
        self.stays_open = branch.stays_open();
        let command = match &branch.step {
            LoopStep::Run(command) => command,
            LoopStep::Unsupported(what) => return Err(Stop::Unsupported((*what).to_owned())),
            LoopStep::End(_) | LoopStep::Continue => return Ok(()),
        };
        let execution = match &mut self.execution {
            Some(execution) => execution,
            None => {
                self.stepper.budget.start_schedule()?;
                self.execution.insert(resume(self.executor, &branch.history, self.scope.variant)?)
            }
        };
        self.stepper.budget.check_time()?;
        let mut ran = execution.run(command);
        let tasks =
            self.history.last().map_or(0, |entry| entry.tasks) + usize::from(!command.is_continuation());
        if tasks > self.executor.subject().limits.tasks {
            ran.stop.get_or_insert(Stop::End(End::Endless));
        }
        self.stepper.rules.merge(ran.rules);
        self.stepper.has_read_clock |= ran.sampled.has(SampleKind::Clock);
        let lines = self.history.lines() + ran.lines.len();
        self.history = self.history.then(Entry { command: command.clone(), ran, lines, tasks });
        Ok(())
    }

    /// The schedule that has just come to `end`, unless only joined states let it happen.
    pub fn witness(&self, end: End) -> Result<Option<Witness<L>>, Stop> {
        let max_stall = self.scope.max_stall;
        let stall = least_stall(self.executor, &self.history, end, max_stall, true, self.stepper.budget)?;
        Ok(stall.map(|stall_ms| self.witness_with(end, stall_ms)))
    }

    /// The same, where its least stall is known.
    pub fn witness_with(&self, end: End, stall_ms: u32) -> Witness<L> {
        Witness {
            history: self.history.clone(),
            end,
            stall_ms,
            stays_open: self.stays_open,
            is_reduced: self.executor.is_reduced(),
            interests: self.executor.interests(),
            variant: self.scope.variant,
        }
    }

    /// Has the schedule that is about to start keep a recording.
    pub fn start_recording(&mut self) {
        self.execution = Some(self.executor.start(Mode { variant: self.scope.variant, detailed: true }));
    }

    /// That recording. It ends the schedule.
    pub fn take_recording(&mut self) -> Recording {
        self.execution.take().expect("a recording was started").recording()
    }

    /// What follows the branch that was just taken.
    pub fn follow(&mut self, branch: Branch<L>) -> Result<Reached<L>, Stop> {
        let (LoopStep::Run(_), Some(Entry { ran, .. })) = (&branch.step, self.history.last()) else {
            let LoopStep::End(end) = branch.step else { unreachable!("`take` refuses other steps") };
            return Ok(Reached::End(end));
        };
        match &ran.stop {
            Some(Stop::End(end)) => Ok(Reached::End(*end)),
            Some(stop) => Err(stop.clone()),
            None => {
                let states = self.stepper.apply(&branch.states, &ran.events)?;
                self.branches(states).map(Reached::Branches)
            }
        }
    }
}

/// A fresh execution that has been given every command of `history`.
pub(super) fn replay<'a, L: EventLoop>(
    executor: &'a dyn Executor<L>,
    history: &History<L>,
    mode: Mode,
) -> Box<dyn Execution<L> + 'a> {
    let mut execution = executor.start(mode);
    for entry in history.items() {
        execution.run(&entry.command);
    }
    execution
}

/// What a schedule does, in detail.
pub(super) fn record<L: EventLoop>(executor: &dyn Executor<L>, witness: &Witness<L>) -> Recording {
    replay(executor, &witness.history, Mode { variant: witness.variant, detailed: true }).recording()
}

/// Like [`replay`], for a search, which is exact only if every command does again what it did before.
fn resume<'a, L: EventLoop>(
    executor: &'a dyn Executor<L>,
    history: &History<L>,
    variant: Variant,
) -> Result<Box<dyn Execution<L> + 'a>, Stop> {
    let mut execution = executor.start(Mode { variant, ..Mode::default() });
    for entry in history.items() {
        execution.run(&entry.command).must_repeat(&entry.ran)?;
    }
    Ok(execution)
}
