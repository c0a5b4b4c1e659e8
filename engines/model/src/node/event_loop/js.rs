//! What the last command left behind in JavaScript.

use crate::node::protocol::{Command, Status};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Js {
    pub status: Status,
    pub threw: bool,
}

impl Js {
    pub fn take_threw(&mut self) -> bool {
        std::mem::take(&mut self.threw)
    }

    /// A drain, unless it would do nothing.
    pub fn drain(&mut self) -> Option<Command> {
        self.threw = false;
        std::mem::take(&mut self.status.needs_drain).then_some(Command::Drain)
    }

    /// `InternalCallbackScope::Close`: a callback that threw gets no drain.
    pub fn close_callback_scope(&mut self) -> Option<Command> {
        if self.threw { None } else { self.drain() }
    }
}
