//! One of libuv's stream handles: `uv__stream_io`, `uv__server_io` and `uv__stream_destroy`.

use crate::{
    node::{
        protocol::{Input, StreamCall, StreamId, StreamStatus},
        version::Uv,
    },
    turn::Turn,
};

/// `uv__read` goes on while its reads fill the buffer, but no more often than this.
const MOST_READS: u8 = 32;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Stream {
    pub id: StreamId,
    pub status: StreamStatus,
    pub is_connecting: bool,
    /// Writes that wait for room in the kernel.
    pub queued_writes: u32,
    /// Writes that wait for their callback.
    pub finished_writes: u32,
    pub is_shutting_down: bool,
    pub is_closing: bool,
    pub has_close_callback: bool,
}

/// What poll has reported of a descriptor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Events {
    readable: bool,
    writable: bool,
    hung_up: bool,
}

impl Events {
    /// What the pending queue passes.
    pub const WRITABLE: Events = Events { readable: false, writable: true, hung_up: false };
}

/// How far libuv has got with the events of one stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Visit {
    pub stream: StreamId,
    events: Events,
    at: At,
    /// Whether the last read filled its buffer, if it gave bytes.
    pub filled_buffer: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum At {
    Start,
    Accept,
    Read { reads_left: u8 },
    AfterRead { reads_left: u8 },
    HangUp,
    Write,
    AfterWrite,
    WriteCallbacks { left: u32 },
    Finished,
}

impl Visit {
    pub fn new(stream: StreamId, events: Events) -> Visit {
        Visit { stream, events, at: At::Start, filled_buffer: None }
    }

    /// Whether it has just read the last bytes from a peer that has hung up.
    fn has_reached_hang_up(&self) -> bool {
        self.events.hung_up && matches!(self.at, At::AfterRead { .. }) && self.filled_buffer == Some(false)
    }

    /// Whether its last call was [`StreamCall::End`], since no other leaves it just before the writes.
    fn has_told_end(&self) -> bool {
        self.at == At::Write
    }
}

impl Stream {
    pub fn new(id: StreamId) -> Stream {
        Stream {
            id,
            status: StreamStatus::default(),
            is_connecting: false,
            queued_writes: 0,
            finished_writes: 0,
            is_shutting_down: false,
            is_closing: false,
            has_close_callback: false,
        }
    }

    fn wants_input(&self) -> bool {
        self.status.is_reading || self.status.is_listening
    }

    /// A request counts even if its handle is unreferenced.
    pub fn keeps_loop_alive(&self) -> bool {
        let has_request =
            self.is_connecting || self.is_shutting_down || self.queued_writes + self.finished_writes > 0;
        has_request || (self.status.is_referenced && self.wants_input())
    }

    /// What poll would report, if delayed input has arrived or has not.
    pub fn events(&self, has_arrived: impl FnOnce() -> bool) -> Option<Events> {
        if self.is_closing {
            return None;
        }
        let readable = self.wants_input()
            && match self.status.input {
                Input::Nothing => false,
                Input::Delayed => has_arrived(),
                Input::Arrived => true,
            };
        let writable = self.is_connecting || (self.queued_writes > 0 && self.status.has_room);
        (readable || writable).then_some(Events { readable, writable, hung_up: self.status.is_hung_up })
    }

    /// The next call of a visit. `None` when it is over.
    pub fn next_call(&mut self, visit: &mut Visit, uv: &mut Uv, turn: &mut Turn) -> Option<StreamCall> {
        while visit.at != At::Finished && !self.is_closing {
            let (next, call) = self.advance(visit, uv, turn);
            visit.at = next;
            if call.is_some() {
                return call;
            }
        }
        None
    }

    fn advance(&mut self, visit: &mut Visit, uv: &mut Uv, turn: &mut Turn) -> (At, Option<StreamCall>) {
        let Events { readable, writable, hung_up } = visit.events;
        let StreamStatus { is_listening, is_reading, input, has_room, .. } = self.status;
        match visit.at {
            At::Start if self.is_connecting => {
                self.is_connecting = false;
                (At::Finished, Some(StreamCall::Connected))
            }
            At::Start if is_listening => (At::Accept, None),
            At::Start if readable => (At::Read { reads_left: MOST_READS }, None),
            At::Start => (At::Write, None),
            At::Accept if input == Input::Nothing => (At::Finished, None),
            At::Accept => (if uv.accepts_all { At::Accept } else { At::Finished }, Some(StreamCall::Accept)),
            At::Read { reads_left } if is_reading && reads_left > 0 && input != Input::Nothing => {
                (At::AfterRead { reads_left: reads_left - 1 }, Some(StreamCall::Read))
            }
            At::Read { .. } => (At::Write, None),
            At::AfterRead { reads_left } => match visit.filled_buffer.take() {
                Some(true) if input == Input::Arrived => (At::Read { reads_left }, None),
                Some(false) => (At::HangUp, None),
                _ => (At::Write, None),
            },
            At::HangUp => {
                // Where the host leaves the libuv open, the first hang-up settles it for the whole run.
                let ends = hung_up && is_reading && *uv.ends_at_hang_up.get_or_insert_with(|| turn.maybe());
                (At::Write, ends.then_some(StreamCall::End))
            }
            At::Write if !writable && !hung_up => (At::Finished, None),
            At::Write => (At::AfterWrite, (self.queued_writes > 0 && has_room).then_some(StreamCall::Write)),
            At::AfterWrite => (At::WriteCallbacks { left: self.finished_writes }, None),
            At::WriteCallbacks { left: left @ 1.. } => {
                self.finished_writes -= 1;
                (At::WriteCallbacks { left: left - 1 }, Some(StreamCall::Written))
            }
            At::WriteCallbacks { .. } if self.is_shutting_down && self.queued_writes == 0 => {
                self.is_shutting_down = false;
                (At::Finished, Some(StreamCall::ShutDown))
            }
            At::WriteCallbacks { .. } | At::Finished => (At::Finished, None),
        }
    }

    /// Every call that can come before the stream next changes, for a trace. `visit` is its own, if it has one.
    pub fn waiting_calls(&self, visit: Option<&Visit>, uv: Uv) -> Vec<StreamCall> {
        let StreamStatus { is_listening, is_reading, input, .. } = self.status;
        let may_end = visit.is_some_and(Visit::has_reached_hang_up) && uv.ends_at_hang_up != Some(false);
        let mut calls = Vec::new();
        if self.is_connecting {
            calls.push(StreamCall::Connected);
        }
        if is_listening && input != Input::Nothing {
            calls.push(StreamCall::Accept);
        } else if is_reading && may_end {
            calls.push(StreamCall::End);
        } else if is_reading && input != Input::Nothing && !visit.is_some_and(Visit::has_told_end) {
            calls.push(StreamCall::Read);
        }
        if self.queued_writes > 0 {
            calls.push(StreamCall::Write);
        }
        if self.finished_writes > 0 {
            calls.push(StreamCall::Written);
        }
        if self.is_shutting_down {
            calls.push(StreamCall::ShutDown);
        }
        calls
    }

    /// The same for a stream that is closing: those that the close phase has yet to make.
    pub fn closing_calls(&self) -> Vec<StreamCall> {
        let mut stream = self.clone();
        let mut calls: Vec<_> = std::iter::from_fn(|| stream.next_closing_call()).collect();
        calls.dedup();
        calls
    }

    /// The next callback of a stream that the close phase has come to. Its requests are cancelled first.
    pub fn next_closing_call(&mut self) -> Option<StreamCall> {
        self.finished_writes += std::mem::take(&mut self.queued_writes);
        if std::mem::take(&mut self.is_connecting) {
            Some(StreamCall::Connected)
        } else if self.finished_writes > 0 {
            self.finished_writes -= 1;
            Some(StreamCall::Written)
        } else if std::mem::take(&mut self.is_shutting_down) {
            Some(StreamCall::ShutDown)
        } else if std::mem::take(&mut self.has_close_callback) {
            Some(StreamCall::Closed)
        } else {
            None
        }
    }
}
