//! Node's loop, and what it says to an executor.

mod event_loop;
mod protocol;
mod version;

pub use event_loop::NodeLoop;
pub use protocol::{
    Command, DistantTimer, Effect, Input, PortEffect, PortId, Status, StreamCall, StreamEffect, StreamId,
    StreamStatus, TimerEffect, Trips,
};
pub use version::loads_modules_on_pool;
