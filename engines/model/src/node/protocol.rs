//! What Node's loop and its JavaScript say to each other.

use loopcheck_core::Rule;
use serde::{Deserialize, Serialize};

use crate::event_loop::{self, JobId};

/// A port is known by the job that reports its closing.
pub type PortId = JobId;

/// A socket or a server. The jobs of its callbacks follow this one, in the order of [`StreamCall`].
pub type StreamId = JobId;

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
    Stream(StreamId, StreamCall),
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
            Command::Stream(stream, call) => Some(call.job(stream)),
            Command::Main | Command::Drain | Command::Pick(_) | Command::BeforeExit | Command::Exit => None,
        }
    }

    fn source(&self) -> Option<JobId> {
        if let Command::Stream(stream, _) = *self { Some(stream) } else { self.job() }
    }

    fn option(&self) -> Option<usize> {
        if let Command::Pick(option) = *self { Some(option) } else { None }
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
    /// That request races with another use of its file, so it may take more trips, or perhaps fewer.
    ForgetTrips {
        job: JobId,
        may_end_early: bool,
    },
    /// Another request is to deliver this one.
    Withdraw(JobId),
    /// The command waits for a number below this one, which says whether a request on the thread
    /// pool takes effect before what the program is about to do. 0 is that none does.
    Choose(usize),
    /// The entry point was read on the thread pool, so it runs in the poll phase.
    StartedInPoll,
    Port(PortId, PortEffect),
    Stream(StreamId, StreamEffect),
    /// One of the long timeouts that Node's networking sets for itself is far from due, or with `None` no longer is.
    DistantTimer(JobId, Option<DistantTimer>),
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

/// What libuv does for a stream. Each but `Write` ends in a callback.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StreamCall {
    Accept,
    Connected,
    /// One `read`, which gives bytes, the end or an error.
    Read,
    /// The end, which libuv infers from a hang-up.
    End,
    /// Hands queued bytes to the kernel.
    Write,
    Written,
    ShutDown,
    Closed,
}

impl StreamCall {
    pub(super) fn job(self, JobId(stream): StreamId) -> JobId {
        JobId(stream + self as u64)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum StreamEffect {
    Status(StreamStatus),
    Connect {
        failed_at_once: bool,
        /// The stream that the server will get.
        peer: Option<StreamId>,
    },
    /// The kernel has not taken all of a write.
    WriteQueued,
    /// The oldest such write has gone out, or failed.
    WriteFinished,
    ShutDown,
    /// The read gave bytes, and either filled its buffer or did not.
    ReadBytes {
        filled_buffer: bool,
    },
    Close {
        has_callback: bool,
    },
}

/// What a stream waits for, and what the kernel would say of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StreamStatus {
    pub is_referenced: bool,
    pub is_listening: bool,
    pub is_reading: bool,
    pub input: Input,
    /// `POLLOUT`
    pub has_room: bool,
    /// `POLLHUP`
    pub is_hung_up: bool,
}

/// Whether there is something to read or to accept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Nothing,
    /// The sender's kernel may be holding it back, by Nagle's algorithm.
    Delayed,
    Arrived,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DistantTimer {
    pub duration: u32,
    /// It repeats, and does nothing until something else has happened.
    pub is_inert: bool,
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
