//! Runtimes that take a process for each program: Node, Deno, Bun, and any command.
//!
//! A [`Launch`] says how to start one, [`supervise`] follows one run of it, and a [`ProcessEngine`]
//! chooses the launch for each run and reads its result.

mod disturbed;
mod engine;
mod family;
mod gaps;
mod identity;
mod launch;
mod open;
mod pauses;
mod running;
mod stage;
mod stderr;
mod stopwatch;
mod supervise;
mod variants;

pub(crate) use engine::ProcessEngine;
pub(crate) use family::Family;
pub(crate) use gaps::lacking;
pub use launch::plain_environment;
pub(crate) use launch::{Launch, find};
pub(crate) use open::{Overrides, open};
pub(crate) use running::LogStream;
pub use stage::Stage;
