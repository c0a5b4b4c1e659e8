//! Sockets and servers in the loop: `uv__io_poll` and `uv__run_pending`.
//!
//! The kernel is Linux's, with both ends in this process. So what one end has sent is at the other
//! by the next poll, unless Nagle's algorithm holds it back.

use std::collections::VecDeque;

use loopcheck_core::Rule;

use super::{
    closing::{Closing, Handle},
    js::Js,
    stream::{Events, Stream, Visit},
};
use crate::{
    event_loop::JobId,
    node::{
        protocol::{Command, Input, StreamEffect, StreamId},
        version::Uv,
    },
    time::Moment,
    turn::{Possible, Turn},
};

/// How long Linux usually puts off the acknowledgement that Nagle's algorithm waits for.
const ACK_DELAY_MS: i64 = 40;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Streams {
    /// Those that are ready are in the order in which they became so. That is usually poll's order.
    all: Vec<Stream>,
    /// What this poll has found, and not yet visited.
    ready: Vec<(StreamId, Events)>,
    pending: VecDeque<StreamId>,
    /// The snapshot of `pending` that is being run.
    pending_batch: Option<VecDeque<StreamId>>,
    /// When the loop first had nothing to do but wait for delayed input.
    waiting_since: Option<Moment>,
    visit: Option<Visit>,
    in_callback: bool,
}

fn may_be_ready(stream: &Stream) -> bool {
    stream.events(|| true).is_some()
}

impl Streams {
    fn position(&self, id: StreamId) -> Option<usize> {
        self.all.iter().position(|stream| stream.id == id)
    }

    pub fn keep_loop_alive(&self) -> bool {
        self.all.iter().any(Stream::keeps_loop_alive)
    }

    pub fn any_may_be_ready(&self) -> bool {
        self.all.iter().any(may_be_ready)
    }

    pub fn any_surely_ready(&self) -> bool {
        self.all.iter().any(|stream| stream.events(|| false).is_some())
    }

    /// The kernel's own delay is no stall of the machine's, so the loop may sleep through it.
    pub fn wait_for_delayed_input(&mut self, next_timer: Option<Moment>, turn: &mut Turn) -> Possible<()> {
        let since = *self.waiting_since.get_or_insert_with(|| turn.read());
        if turn.stall().is_some() {
            let deadlines: Vec<_> = next_timer.into_iter().chain([since + ACK_DELAY_MS]).collect();
            turn.may_sleep(&deadlines)?;
        }
        Ok(())
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.waiting_since.iter_mut().for_each(visit);
    }

    pub fn any_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn any_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn apply(&mut self, id: StreamId, effect: StreamEffect, closing: &mut Closing) {
        let at = self.position(id).unwrap_or(self.all.len());
        if at == self.all.len() {
            self.all.push(Stream::new(id));
        }
        let stream = &mut self.all[at];
        let was_ready = may_be_ready(stream);
        let mut feeds = false;
        match effect {
            StreamEffect::Status(status) => stream.status = status,
            StreamEffect::Connect { failed_at_once, .. } => {
                stream.is_connecting = true;
                feeds = failed_at_once;
            }
            StreamEffect::WriteQueued => stream.queued_writes += 1,
            StreamEffect::WriteFinished => {
                stream.queued_writes -= 1;
                stream.finished_writes += 1;
                feeds = true;
            }
            StreamEffect::ShutDown => {
                stream.is_shutting_down = true;
                feeds = stream.queued_writes == 0;
            }
            StreamEffect::ReadBytes { filled_buffer } => {
                if let Some(visit) = &mut self.visit {
                    visit.filled_buffer = Some(filled_buffer);
                }
            }
            StreamEffect::Close { has_callback } => {
                stream.is_closing = true;
                stream.has_close_callback = has_callback;
                self.forget_events(id);
                closing.push(Handle::Stream(id));
            }
        }
        if !was_ready && may_be_ready(&self.all[at]) {
            self.all[at..].rotate_left(1);
        }
        if self.waiting_since.is_some()
            && !self.all.iter().any(|stream| stream.status.input == Input::Delayed)
        {
            self.waiting_since = None;
        }
        if feeds {
            self.feed(id);
        }
    }

    /// `uv__io_feed`
    fn feed(&mut self, id: StreamId) {
        if !self.pending.iter().chain(self.pending_batch.iter().flatten()).any(|each| *each == id) {
            self.pending.push_back(id);
        }
    }

    /// `uv__io_close`
    fn forget_events(&mut self, id: StreamId) {
        self.ready.retain(|(each, _)| *each != id);
        for queue in self.pending_batch.iter_mut().chain([&mut self.pending]) {
            queue.retain(|each| *each != id);
        }
    }

    /// `epoll_wait`. What becomes ready after this waits for the next poll.
    pub fn poll(&mut self, turn: &mut Turn) {
        let events = |stream: &Stream| Some((stream.id, stream.events(|| turn.maybe())?));
        self.ready = self.all.iter().filter_map(events).collect();
    }

    pub fn visit_any_ready(&mut self, turn: &mut Turn) {
        let (id, events) = self.ready.remove(turn.choose(self.ready.len()));
        turn.note("poll", Rule::SocketPolling, || "Poll has found a socket ready.".to_owned());
        self.visit = Some(Visit::new(id, events));
    }

    /// The next command for the stream that is being visited, if any.
    pub fn continue_visit(&mut self, js: &mut Js, uv: &mut Uv, turn: &mut Turn) -> Option<Command> {
        if std::mem::take(&mut self.in_callback)
            && let Some(drain) = js.close_callback_scope()
        {
            return Some(drain);
        }
        let mut visit = self.visit.take()?;
        let at = self.position(visit.stream)?;
        let call = self.all[at].next_call(&mut visit, uv, turn)?;
        self.visit = Some(visit);
        self.in_callback = true;
        js.threw = false;
        Some(Command::Stream(visit.stream, call))
    }

    /// `uv__run_pending`
    pub fn run_pending(&mut self, js: &mut Js, uv: &mut Uv, turn: &mut Turn) -> Option<Command> {
        loop {
            if let Some(command) = self.continue_visit(js, uv, turn) {
                return Some(command);
            }
            let mut batch = self.pending_batch.take().unwrap_or_else(|| std::mem::take(&mut self.pending));
            let id = batch.pop_front()?;
            turn.note("poll", Rule::PendingCallbacks, || {
                "The loop runs a socket's pending callbacks.".to_owned()
            });
            self.pending_batch = Some(batch);
            self.visit = Some(Visit::new(id, Events::WRITABLE));
        }
    }

    /// The next callback of a stream that the close phase has come to. `None` once it is gone.
    pub fn finish_closing(&mut self, id: StreamId, turn: &mut Turn) -> Option<Command> {
        let at = self.position(id)?;
        let Some(call) = self.all[at].next_closing_call() else {
            self.all.remove(at);
            return None;
        };
        turn.note("close", Rule::CloseCallbacks, || "The close phase finishes closing a socket.".to_owned());
        Some(Command::Stream(id, call))
    }

    /// The jobs that wait for a poll, or in the pending queue.
    pub fn waiting(&self, uv: Uv) -> Vec<JobId> {
        let mut jobs = Vec::new();
        for stream in self.all.iter().filter(|stream| !stream.is_closing) {
            let visit = self.visit.as_ref().filter(|visit| visit.stream == stream.id);
            jobs.extend(stream.waiting_calls(visit, uv).into_iter().map(|call| call.job(stream.id)));
        }
        jobs
    }

    /// The jobs of a closing stream that wait for the close phase.
    pub fn waiting_to_close(&self, id: StreamId) -> Vec<JobId> {
        let Some(at) = self.position(id) else { return Vec::new() };
        self.all[at].closing_calls().into_iter().map(|call| call.job(id)).collect()
    }
}
