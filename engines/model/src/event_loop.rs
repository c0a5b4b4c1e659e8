//! What an event loop is to the search: plain data and a step function.
//!
//! A loop never touches JavaScript. It asks for a [`Command`] to be run, and learns what that did
//! as effects. So one run of a callback serves every state that the loop could be in.

use std::{fmt::Debug, hash::Hash};

use loopcheck_core::{End, QueueKind, Rule};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    time::Moment,
    turn::{Possible, Turn},
};

/// Names a callback that the program has handed to the loop.
///
/// It derives from the callback that made it, so it is the same in every schedule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(pub u64);

/// Something for JavaScript to do.
///
/// What it does must follow from the commands before it alone. Each distinct sequence of commands
/// costs a run of the program, so a loop should not issue one that runs none of the program's code.
pub trait Command: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The callback that this runs, if it runs just one.
    fn job(&self) -> Option<JobId>;

    /// What the callback belongs to: its job, or a handle that has several.
    fn source(&self) -> Option<JobId> {
        self.job()
    }

    /// How to speak of this command if it has no job: a noun, and the rule that places it.
    fn cause(&self) -> Option<(&'static str, Rule)>;

    /// Which option it picks, if it answers a choice that JavaScript waits for.
    fn option(&self) -> Option<usize> {
        None
    }

    /// Whether it only finishes the command before it, as a drain does.
    fn is_continuation(&self) -> bool {
        self.job().is_none() && self.cause().is_none()
    }
}

/// What a loop does next.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum LoopStep<C> {
    /// Nothing yet. Equal states merge here, so every cycle of the loop must pass through this.
    Continue,
    Run(C),
    End(End),
    /// The named thing is not modelled.
    Unsupported(&'static str),
}

/// One of a loop's queues, for a trace.
#[derive(Clone)]
pub struct LoopQueue {
    pub name: &'static str,
    pub kind: QueueKind,
    pub jobs: Vec<JobId>,
}

/// The state of an event loop. States that are equal must have the same future.
pub trait EventLoop: Clone + Eq + Hash + Send + Sync + 'static {
    type Command: Command;
    /// What JavaScript does to the loop. It must not hold a clock value.
    type Effect: Clone + Debug + PartialEq + Send + Sync + 'static;

    /// Moves on. The search calls this on copies until every answer of `turn` has been tried.
    fn step(&mut self, turn: &mut Turn) -> Possible<LoopStep<Self::Command>>;

    /// Takes in one effect of the last command.
    fn apply(&mut self, effect: &Self::Effect, turn: &mut Turn) -> Possible<()>;

    /// Learns that the program kept the thread busy for about `ms`. The clock already knows.
    fn busy_wait(&mut self, _ms: u32) {}

    /// The job that `effect` puts off, if any, and by how many ms.
    fn delay_in(effect: &Self::Effect) -> Option<(JobId, u32)>;

    /// The job that `effect` lets the loop run with no command, if any, and the effects of that job.
    fn foreseen_in(_effect: &Self::Effect) -> Option<(JobId, &[Self::Effect])> {
        None
    }

    /// Whether it has been told of such a job, and so may go a long way between two commands.
    fn has_foreseen_jobs(&self) -> bool {
        false
    }

    /// The [sources](Command::source) of callbacks that `effect` sets going. They only guide a search.
    fn sources_started_by(_effect: &Self::Effect) -> impl Iterator<Item = JobId> {
        std::iter::empty()
    }

    /// The least stall that the loop does not follow once `effect` has happened, if there is one.
    fn unexplored_stall_ms(_effect: &Self::Effect) -> Option<u32> {
        None
    }

    /// How long a real loop may wait before any one command, beyond such a delay.
    const LONGEST_UNTIMED_WAIT_MS: u32 = 0;

    /// Whether a real loop that has run out of work in this state would still wait for more.
    fn stays_open(&self) -> bool {
        false
    }

    /// Shows `visit` every moment in the state, other than those passed to [`Turn::hold`].
    fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment));

    /// Where the loop is, for a trace.
    fn phase(&self) -> &'static str;

    /// What waits, for a trace: always the same queues, in the same order. They hold every job that
    /// the next step can run.
    fn queues(&self) -> Vec<LoopQueue>;

    /// The rule by which a run ends in this way.
    fn rule_of_end(end: End) -> Rule;

    /// The rule that lets callbacks placed by `rivals` come in either order.
    fn rule_that_permits(rivals: &[Rule]) -> Rule;

    /// The rule against running a callback placed by `found` before one placed by `due`.
    /// `None` stands for the end of the log, or for a line that the program never prints.
    fn rule_that_forbids(due: Option<Rule>, found: Option<Rule>) -> Rule;

    /// A better rule than that, if it matters that what was due is part of `command`.
    fn rule_within(_command: &Self::Command, _due: Option<Rule>, _found: Option<Rule>) -> Option<Rule> {
        None
    }
}
