//! What one turn of the loop can do.

use crate::{browser::protocol::Source, event_loop::JobId};

/// All but the last run a task.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Task(Source, JobId),
    Scheduler,
    Timer(usize),
    Frame,
    Layout,
    IdleCallback,
    IdleTimeout,
    IdlePeriod,
}
