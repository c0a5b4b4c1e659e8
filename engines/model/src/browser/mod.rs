//! HTML's event loop, and what it says to an executor.

mod event_loop;
mod protocol;
pub(crate) mod silent_timers;

pub use event_loop::BrowserLoop;
pub use protocol::{Command, Effect, IDLE_PERIOD_MS, Priority, Source, TimerKind};
