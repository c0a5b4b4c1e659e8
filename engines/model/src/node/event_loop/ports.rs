//! Message ports: `uv__async_io` and `MessagePort::OnMessage`.

use loopcheck_core::Rule;

use super::{
    closing::{Closing, Handle},
    js::Js,
};
use crate::{
    event_loop::JobId,
    job_queue::JobQueue,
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
}

impl Port {
    fn new(id: PortId, peer: Option<PortId>) -> Port {
        Port {
            id,
            peer,
            messages: JobQueue::default(),
            hung_up: false,
            started: false,
            referenced: false,
            signalled: false,
            watched: false,
            closing: false,
        }
    }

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

    pub fn apply(&mut self, id: PortId, effect: PortEffect, closing: &mut Closing) {
        if let PortEffect::Open { peer } = effect {
            self.all.insert(self.visited.unwrap_or(self.all.len()), Port::new(id, peer));
            if let Some(visited) = &mut self.visited {
                *visited += 1;
            }
        }
        let Some(port) = self.get(id) else { return };
        match effect {
            PortEffect::Open { .. } => {}
            PortEffect::Receive(message) if !port.hung_up => {
                port.messages.push(message);
                port.signal();
            }
            PortEffect::Receive(_) => {}
            PortEffect::Take => {
                let message = port.messages.pop();
                if message.is_none() && port.hung_up {
                    self.start_closing(id, closing);
                }
            }
            PortEffect::Started(started) => {
                port.started = started;
                if started && (port.hung_up || !port.messages.is_empty()) {
                    port.signal();
                }
            }
            PortEffect::Referenced(referenced) => port.referenced = referenced,
            PortEffect::Watched => port.watched = true,
            PortEffect::Close => self.start_closing(id, closing),
        }
    }

    fn start_closing(&mut self, id: PortId, closing: &mut Closing) {
        if let Some(port) = self.get(id).filter(|port| !port.closing) {
            port.closing = true;
            port.signalled = false;
            closing.push(Handle::Port(id));
        }
    }

    pub fn start_visits(&mut self) {
        self.visited = Some(0);
    }

    /// The next command of this poll's visits. `None` when every port has had its turn.
    pub fn deliver(&mut self, js: &mut Js, closing: &mut Closing, turn: &mut Turn) -> Option<Command> {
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
                    self.current = Some((id, allowance - 1));
                    self.in_callback = true;
                    turn.rule(Rule::PortDelivery);
                    return Some(Command::Message(id, message));
                } else if port.hung_up && port.messages.is_empty() {
                    self.start_closing(id, closing);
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

    /// Finishes closing a port. Its callback, unless that would do nothing.
    pub fn finish_closing(&mut self, id: PortId, js: &Js, turn: &mut Turn) -> Option<Command> {
        let port = self.all.remove(self.all.iter().position(|port| port.id == id)?);
        if let Some(peer) = port.peer.and_then(|peer| self.get(peer)) {
            peer.hung_up = true;
            peer.signal();
        }
        if !port.watched && !js.status.needs_drain {
            return None;
        }
        turn.note("close", Rule::CloseCallbacks, || "The close phase finishes closing a port.".to_owned());
        Some(Command::Closed(id))
    }

    pub fn waiting(&self) -> impl Iterator<Item = JobId> {
        self.all.iter().flat_map(|port| port.messages.iter())
    }

    /// Whether the close phase has yet to come to a port.
    pub fn contains(&self, id: PortId) -> bool {
        self.all.iter().any(|port| port.id == id)
    }

    /// The ports that start closing at their next visit, since their peers have closed.
    pub fn about_to_close(&self) -> impl Iterator<Item = PortId> {
        let is_done = |port: &&Port| port.hung_up && !port.closing && port.messages.is_empty();
        self.all.iter().filter(is_done).map(|port| port.id)
    }
}
