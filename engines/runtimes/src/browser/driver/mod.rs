//! What a page cannot do for itself, in each browser's own protocol.

mod chromium;
mod control;
mod firefox;
mod input_sources;
mod keys;
mod processes;
mod rpc;
mod server;
mod snap;
mod target;
mod webdriver;
mod webkit;

pub use control::Gesture;
pub(super) use control::{ANSWER_TIMEOUT, Action, Driver};
pub(super) use processes::Processes;
pub(super) use server::Server;
pub(super) use target::Target;
