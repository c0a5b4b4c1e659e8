//! Message ports: `uv__async_io`, `MessagePort::OnMessage` and `uv__run_closing_handles`.

use loopcheck_core::Rule;

use super::Js;
use crate::{
    event_loop::{JobId, JobQueue},
    node::protocol::{Command, PortEffect, PortId},
    turn::Turn,
};

/// A port delivers this many messages in one visit, or its backlog if that is more.
const BATCH: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Port {
    id: PortId,
    peer: Option<PortId>,
    messages: JobQueue,
    /// The peer has closed, and this port will once it has delivered its messages.
    hung_up: bool,
    started: bool,
    referenced: bool,
    /// `uv_async_send` was called since its last visit.
    signalled: bool,
    watched: bool,
    closing: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Ports {
    all: Vec<Port>,
    /// How many this poll has visited. libuv puts a port made meanwhile ahead of the rest.
    visited: Option<usize>,
    /// The port being visited, and how many more messages it may deliver.
    current: Option<(PortId, usize)>,
    in_callback: bool,
    /// Oldest first.
    closing: Vec<PortId>,
    /// The snapshot of `closing` that the close phase works through.
    closing_now: Option<Vec<PortId>>,
}

impl Port {
    fn signal(&mut self) {
        self.signalled = !self.closing;
    }
}

impl Ports {
    fn get(&mut self, id: PortId) -> Option<&mut Port> {
        self.all.iter_mut().find(|port| port.id == id)
    }

    pub fn any_referenced(&self) -> bool {
        self.all.iter().any(|port| port.referenced && !port.closing)
    }

    pub fn any_signalled(&self) -> bool {
        self.all.iter().any(|port| port.signalled)
    }

    pub fn any_closing(&self) -> bool {
        !self.closing.is_empty()
    }

    pub fn apply(&mut self, id: PortId, effect: PortEffect) {
        if let PortEffect::Open { peer } = effect {
            let (messages, no) = (JobQueue::default(), false);
            let port = Port {
                id,
                peer,
                messages,
                hung_up: no,
                started: no,
                referenced: no,
                signalled: no,
                watched: no,
                closing: no,
            };
            self.all.insert(self.visited.unwrap_or(self.all.len()), port);
            self.visited = self.visited.map(|visited| visited + 1);
        }
        let Some(port) = self.get(id) else { return };
        match effect {
            PortEffect::Open { .. } => {}
            PortEffect::Receive(message) if !port.hung_up => {
                port.messages.push(message);
                port.signal();
            }
            PortEffect::Receive(_) => {}
            PortEffect::Take if port.messages.pop().is_none() && port.hung_up => self.start_closing(id),
            PortEffect::Take => {}
            PortEffect::Started(started) => {
                port.started = started;
                if started && (port.hung_up || !port.messages.is_empty()) {
                    port.signal();
                }
            }
            PortEffect::Referenced(referenced) => port.referenced = referenced,
            PortEffect::Watched => port.watched = true,
            PortEffect::Close => self.start_closing(id),
        }
    }

    fn start_closing(&mut self, id: PortId) {
        if let Some(port) = self.get(id).filter(|port| !port.closing) {
            (port.closing, port.signalled) = (true, false);
            self.closing.push(id);
        }
    }

    pub fn start_visits(&mut self) {
        self.visited = Some(0);
    }

    pub fn deliver(&mut self, js: &mut Js, turn: &mut Turn) -> Option<Command> {
        if std::mem::take(&mut self.in_callback)
            && let Some(drain) = js.close_callback_scope()
        {
            return Some(drain);
        }
        let mut interrupted = js.take_threw();
        loop {
            if let Some((id, allowance)) = self.current.take() {
                let port = self.get(id)?;
                if interrupted || allowance == 0 {
                    port.signal();
                } else if port.started
                    && let Some(message) = port.messages.pop()
                {
                    (self.current, self.in_callback) = (Some((id, allowance - 1)), true);
                    turn.rule(Rule::PortDelivery);
                    return Some(Command::Message(id, message));
                } else if port.hung_up && port.messages.is_empty() {
                    self.start_closing(id);
                }
            }
            interrupted = false;
            let visited = self.visited.take()?;
            let port = self.all.get_mut(visited)?;
            self.visited = Some(visited + 1);
            if std::mem::take(&mut port.signalled) {
                self.current = Some((port.id, port.messages.iter().count().max(BATCH)));
            }
        }
    }

    pub fn close(&mut self, js: &mut Js, turn: &mut Turn) -> Option<Command> {
        if std::mem::take(&mut self.in_callback)
            && let Some(drain) = js.close_callback_scope()
        {
            return Some(drain);
        }
        let mut batch = self.closing_now.take().unwrap_or_else(|| std::mem::take(&mut self.closing));
        while let Some(id) = batch.pop() {
            let port = self.all.remove(self.all.iter().position(|port| port.id == id)?);
            if let Some(peer) = port.peer.and_then(|peer| self.get(peer)) {
                peer.hung_up = true;
                peer.signal();
            }
            if port.watched || js.status.needs_drain {
                turn.note("close", Rule::CloseCallbacks, || {
                    "The close phase finishes closing a port.".to_owned()
                });
                (self.closing_now, self.in_callback, js.threw) = (Some(batch), true, false);
                return Some(Command::Closed(id));
            }
        }
        None
    }

    pub fn waiting(&self) -> impl Iterator<Item = JobId> {
        self.all.iter().flat_map(|port| port.messages.iter())
    }

    pub fn waiting_to_close(&self) -> Vec<JobId> {
        self.closing_now.iter().flatten().rev().chain(self.closing.iter().rev()).copied().collect()
    }
}
