//! One schedule, step by step.

use serde::{Deserialize, Serialize};

use crate::{Host, Outcome, Permitted, Rule, Thrown};

/// A schedule that gives a permitted log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    /// Whose loop this is.
    pub host: Host,
    /// What the schedule gives.
    pub result: Permitted,
    /// What happens, in order. Very long runs are cut, by a step of kind [`StepKind::Elided`].
    pub steps: Vec<Step>,
}

impl Trace {
    /// Where steps go round in a cycle until they are cut, keeps only the first few rounds.
    pub fn fold_repeats(mut self) -> Self {
        const LONGEST_CYCLE: usize = 40;
        const ROUNDS_KEPT: usize = 3;
        let Some(cut) = self.steps.iter().position(|step| step.kind == StepKind::Elided) else { return self };
        let shape = |at: usize| (self.steps[at].kind, self.steps[at].rule, self.steps[at].line);
        let steps_to_keep = |cycle: usize| {
            let repeating = (cycle..cut).rev().take_while(|&at| shape(at) == shape(at - cycle)).count();
            // Whole rounds go, so that the step before the cut keeps its place in the cycle.
            cut - (repeating / cycle).saturating_sub(ROUNDS_KEPT - 1) * cycle
        };
        let kept = (1..=LONGEST_CYCLE).map(steps_to_keep).min().unwrap_or(cut);
        let printed: Vec<_> = self.steps.drain(kept..cut).flat_map(|step| step.printed).collect();
        self.steps[kept].printed.splice(..0, printed);
        self
    }
}

/// One thing that happens, with the state just after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// What sort of thing.
    pub kind: StepKind,
    /// One plain sentence.
    pub say: String,
    /// The rule by which it happens.
    pub rule: Rule,
    /// The current line of the entry point, from 1.
    pub line: Option<u32>,
    /// The call stack, outermost first.
    pub stack: Vec<String>,
    /// Where the loop is: one of Node's phases, a task source or a rendering step.
    pub phase: String,
    /// The earliest time at which this can happen, in ms from the start.
    pub clock_ms: u64,
    /// Everything that waits. Every step of a trace has the same queues, in the same order.
    pub queues: Vec<Queue>,
    /// The lines that this step prints.
    pub printed: Vec<String>,
    /// The text on the screen, if this step paints.
    pub painted: Option<String>,
    /// The error or the rejection that nothing has handled, if this step tells of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Thrown>,
    /// Set where the loop could have done something else.
    pub choice: Option<Choice>,
}

/// The sorts of step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    /// The loop moves on, or waits.
    Loop,
    /// The loop starts a script or a callback.
    Task,
    /// A tick or a microtask starts.
    Microtask,
    /// The program queues or cancels something.
    Queue,
    /// The program prints.
    Log,
    /// Layout or paint.
    Render,
    /// Nothing catches an error, or handles a rejection.
    Error,
    /// Many steps are left out.
    Elided,
    /// The run is over.
    End,
}

/// A line of waiting work.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queue {
    /// Such as "microtasks" or "immediates".
    pub name: String,
    /// How to show it.
    pub kind: QueueKind,
    /// Labels such as "after await, line 9", oldest first.
    pub items: Vec<String>,
}

/// The sorts of queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QueueKind {
    /// Ticks or microtasks.
    Microtasks,
    /// A task source, or the callbacks of one of Node's phases.
    Tasks,
    /// Timers that have not run yet.
    Timers,
    /// Work for the next frame.
    Rendering,
}

/// A freedom that the schedule used.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// What else could have come next.
    pub others: Vec<String>,
    /// The other ways that were tried and changed the log. With any, the choice decides the log.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

/// What comes of going another way at a choice, and otherwise keeping to the same order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// What runs instead.
    pub other: String,
    /// The log that this gives.
    pub outcome: Outcome,
    /// Whether that takes a longer stall than the schedule has. It is then not among [`Choice::others`].
    pub needs_stall: bool,
}
