//! The handles that wait for the close phase, which takes the last closed first.

use super::js::Js;
use crate::node::protocol::{Command, PortId, StreamId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Handle {
    Port(PortId),
    Stream(StreamId),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Closing {
    /// Oldest first.
    queue: Vec<Handle>,
    /// The snapshot of `queue` that the close phase works through.
    batch: Option<Vec<Handle>>,
    in_callback: bool,
}

impl Closing {
    pub fn push(&mut self, handle: Handle) {
        self.queue.push(handle);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// The handle to finish closing now. `None` ends the phase.
    pub fn current(&mut self) -> Option<Handle> {
        let current = self.batch.get_or_insert_with(|| std::mem::take(&mut self.queue)).last().copied();
        if current.is_none() {
            self.batch = None;
        }
        current
    }

    pub fn finish_current(&mut self) {
        if let Some(batch) = &mut self.batch {
            batch.pop();
        }
    }

    pub fn before_callback(&mut self, js: &mut Js) {
        self.in_callback = true;
        js.threw = false;
    }

    pub fn after_callback(&mut self, js: &mut Js) -> Option<Command> {
        if std::mem::take(&mut self.in_callback) { js.close_callback_scope() } else { None }
    }

    /// The handles that are not yet gone, in the order in which the close phase takes them.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.batch.iter().flatten().rev().chain(self.queue.iter().rev()).copied()
    }
}
