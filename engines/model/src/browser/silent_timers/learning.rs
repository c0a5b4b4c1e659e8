//! Finding the timers that are worth running ahead, in the first runs of a search.
//!
//! What is found here is only a proposal. Every run that relies on it checks it again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rpds::VectorSync;
use rustc_hash::FxHashSet;

use super::plan::{Attempt, Plan, only_sets_timers, timer_set_by};
use crate::{
    accesses::Accesses,
    browser::{
        event_loop::BrowserLoop,
        protocol::{Command, Effect},
    },
    event_loop::JobId,
    executor::{Execution, Executor, Mode, Ran},
    recording::Recording,
};

/// How many runs can add to the plan. Each that does starts the search again.
const LEARNING_RUNS: usize = 16;

/// Every run has to check each of its commands against this many timers at most.
const MOST_TIMERS: usize = 256;

pub(super) struct Learning {
    plain_runs: usize,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    runs: usize,
    /// The timers that have been observed. None is proposed twice, so the attempts come to an end.
    examined: FxHashSet<JobId>,
    /// The longest run so far that ends with a silent timer which has not been observed.
    unexamined: VectorSync<Command>,
}

impl Learning {
    pub fn new(plain_runs: usize) -> Learning {
        Learning { plain_runs, seen: Mutex::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Revises the plan by what the earlier runs have shown. True if the new run is to be [followed](Self::follow).
    pub fn start_run(&self, executor: &dyn Executor<BrowserLoop>, attempt: &Attempt) -> bool {
        let mut seen = self.seen();
        if attempt.is_void() || seen.runs >= self.plain_runs + LEARNING_RUNS {
            return false;
        }
        seen.runs += 1;
        if seen.runs > self.plain_runs && !seen.unexamined.is_empty() {
            let proposed = seen.examine(executor, MOST_TIMERS - attempt.plan.len());
            if !proposed.is_empty() {
                attempt.revise(|plan| plan.extend(proposed));
            }
        }
        true
    }

    /// Proposes no more timers.
    pub fn stop(&self) {
        self.seen().runs = self.plain_runs + LEARNING_RUNS;
    }

    /// The same execution, which now tells of the silent timers that it runs.
    pub fn follow<'a>(
        &'a self,
        execution: Box<dyn Execution<BrowserLoop> + 'a>,
    ) -> Box<dyn Execution<BrowserLoop> + 'a> {
        Box::new(Followed {
            execution,
            learning: self,
            commands: VectorSync::default(),
            timers: FxHashSet::default(),
        })
    }
}

impl Seen {
    /// Repeats the unexamined run under observation, and gives at most `room` timers of it.
    fn examine(&mut self, executor: &dyn Executor<BrowserLoop>, room: usize) -> Plan {
        let mut execution = executor.start_observed(Mode::default());
        let mut proposed = Plan::default();
        for command in &std::mem::take(&mut self.unexamined) {
            let ran = execution.run(command);
            let accesses = execution.accesses().filter(|accesses| accesses.is_exhaustive);
            if let Command::Task(job) = *command
                && self.examined.insert(job)
                && let Some(accesses) = accesses
                && only_sets_timers(&ran)
                && proposed.len() < room
            {
                proposed.insert(job, accesses);
            }
        }
        proposed
    }
}

struct Followed<'a> {
    execution: Box<dyn Execution<BrowserLoop> + 'a>,
    learning: &'a Learning,
    commands: VectorSync<Command>,
    timers: FxHashSet<JobId>,
}

impl Execution<BrowserLoop> for Followed<'_> {
    fn run(&mut self, command: &Command) -> Ran<Effect> {
        let ran = self.execution.run(command);
        self.commands.push_back_mut(command.clone());
        self.timers.extend(ran.effects().filter_map(timer_set_by));
        if let Command::Task(job) = command
            && self.timers.remove(job)
            && only_sets_timers(&ran)
        {
            let mut seen = self.learning.seen();
            if !seen.examined.contains(job) && self.commands.len() > seen.unexamined.len() {
                seen.unexamined = self.commands.clone();
            }
        }
        ran
    }

    fn expect_returns(&mut self, times: usize) {
        self.execution.expect_returns(times);
    }

    fn accesses(&mut self) -> Option<Accesses> {
        self.execution.accesses()
    }

    fn recording(self: Box<Self>) -> Recording {
        self.execution.recording()
    }
}
