//! What Node's loop and its JavaScript say to each other.

use loopcheck_core::Rule;
use serde::{Deserialize, Serialize};

use crate::event_loop::{self, JobId};

/// A port is known by the job that reports its closing.
pub type PortId = JobId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Command {
    Main,
    /// Ticks, microtasks and rejections.
    Drain,
    Timer(JobId),
    Immediate(JobId),
    /// A request has come back from the thread pool.
    Done(JobId),
    Message(PortId, JobId),
    Closed(PortId),
    /// Answers [`Effect::Choose`]. The command that asked then goes on.
    Pick(usize),
    BeforeExit,
    Exit,
}

impl event_loop::Command for Command {
    fn job(&self) -> Option<JobId> {
        match *self {
            Command::Timer(job)
            | Command::Immediate(job)
            | Command::Done(job)
            | Command::Message(_, job)
            | Command::Closed(job) => Some(job),
            Command::Main | Command::Drain | Command::Pick(_) | Command::BeforeExit | Command::Exit => None,
        }
    }

    fn cause(&self) -> Option<(&'static str, Rule)> {
        match self {
            Command::Main => Some(("the main module", Rule::EntryPoint)),
            Command::BeforeExit => Some(("the `beforeExit` event", Rule::ProcessExit)),
            Command::Exit => Some(("the `exit` event", Rule::ProcessExit)),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Timer(TimerEffect),
    QueueImmediate(JobId),
    ClearImmediate(JobId),
    /// Work for the thread pool, which takes between two numbers of trips.
    Request(JobId, Trips),
    /// That request races with another use of its file, so it may take any number of trips.
    ForgetTrips(JobId),
    /// The command waits for a number below this one, which says whether a request on the thread
    /// pool takes effect before what the program is about to do. 0 is that none does.
    Choose(usize),
    /// The entry point was read on the thread pool, so it runs in the poll phase.
    StartedInPoll,
    Port(PortId, PortEffect),
    /// An exception has left the callback. Its handlers run next.
    Threw,
    /// The last effect of every command that does not wait for a choice.
    Finished(Status),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TimerEffect {
    /// A timer joins the end of its list, starting now.
    Insert { job: JobId, duration: u32 },
    /// A timer leaves its list, for a refresh or for good.
    Remove { job: JobId, duration: u32, may_delete_list: bool },
    /// A timer is cleared, even if it has been picked to run next.
    Cancel(JobId),
    /// An interval is about to run, and reads its next start.
    Restart,
    /// That interval rejoins its list.
    Reinsert { job: JobId, duration: u32 },
    /// Node 10 gives an unreferenced timer a libuv timer of its own.
    Detach { job: JobId, duration: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trips {
    pub least: u8,
    pub most: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PortEffect {
    Open {
        peer: Option<PortId>,
    },
    /// A message arrives at this port.
    Receive(JobId),
    /// The program takes the oldest message itself.
    Take,
    Started(bool),
    Referenced(bool),
    /// It has a `close` listener.
    Watched,
    Close,
}

/// What the loop needs to know of JavaScript's side, between commands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Status {
    /// Ticks, microtasks or rejections are waiting.
    pub needs_drain: bool,
    pub has_referenced_timers: bool,
    pub has_referenced_immediates: bool,
    /// Nothing would notice the end of the process.
    pub ends_silently: bool,
}
