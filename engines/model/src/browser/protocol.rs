//! What passes between the browser's loop and its JavaScript.

use loopcheck_core::Rule;
use serde::{Deserialize, Serialize};

use crate::event_loop::{self, JobId};

/// The longest idle period, in ms.
pub const IDLE_PERIOD_MS: u32 = 50;

/// A task for JavaScript to run, with its microtask checkpoints.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Command {
    /// Parse the page, up to and including its first script.
    Open,
    Task(JobId),
    /// Call an idle callback whose timeout has passed.
    IdleTimeout(JobId),
    UpdateTheRendering,
    /// Lay the page out between frames, as engines do while it loads and to aim a click.
    LayOut,
}

impl event_loop::Command for Command {
    fn job(&self) -> Option<JobId> {
        match self {
            Command::Task(job) | Command::IdleTimeout(job) => Some(*job),
            Command::Open | Command::UpdateTheRendering | Command::LayOut => None,
        }
    }

    fn cause(&self) -> Option<(&'static str, Rule)> {
        match self {
            Command::Open => Some(("the script", Rule::RunToCompletion)),
            Command::UpdateTheRendering => Some(("a frame", Rule::RenderingOrder)),
            Command::LayOut => Some(("a layout of the browser's own", Rule::ForcedLayout)),
            Command::Task(_) | Command::IdleTimeout(_) => None,
        }
    }
}

/// A line of tasks that keep their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    /// The parser may have several ways to go on. The first to run withdraws the others.
    Parser(usize),
    DomManipulation,
    PostedMessage,
    /// HTML has one queue for all ports that were never transferred. No engine does.
    Port(usize),
    /// HTML queues broadcasts at once. Every engine sends them through another process.
    Broadcast,
    /// Requests finish in any order, so each is alone in its line.
    Network(JobId),
    /// Inserted scripts whose `async` is false.
    OrderedScripts,
    IntersectionObserver,
    UserInteraction,
}

/// HTML's "ordering identifier": a timer waits only for timers of its own kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TimerKind {
    Callback,
    Signal,
    Scheduler,
}

/// The priorities of the scheduler, lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Priority {
    Background,
    UserVisible,
    UserBlocking,
}

/// Something that JavaScript does to the loop. Delays are in ms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Queue(Source, JobId),
    /// A task will join the DOM manipulation source, at a time that the program cannot see.
    QueueSoon(JobId),
    /// The running task goes on with this job, and with others like it in any order.
    FinishTaskWith(JobId),
    SetTimer {
        job: JobId,
        kind: TimerKind,
        delay: u32,
    },
    SetInterval {
        job: JobId,
        delay: u32,
    },
    /// The interval that has just run is set again.
    Repeat {
        job: JobId,
        delay: u32,
    },
    PostTask {
        job: JobId,
        priority: Priority,
        is_continuation: bool,
        delay: u32,
    },
    SetPriority(JobId, Priority),
    /// A `timeout` of 0 is none.
    RequestIdle {
        job: JobId,
        timeout: u32,
    },
    RequestFrame(JobId),
    /// Whether a frame would do anything that shows, besides running frame callbacks.
    NeedsRendering(bool),
    /// Whether a layout would change what the program logs.
    NeedsLayout(bool),
    /// The running task waits for the user to close a dialog. That takes any time, and is no stall.
    Pause,
    /// Withdraws a job from wherever it waits.
    Cancel(JobId),
    /// When this timer's turn comes it will have these effects, and needs no command. Only the model's
    /// own reduction of silent timers says so.
    Foresee {
        job: JobId,
        effects: Vec<Effect>,
    },
}
