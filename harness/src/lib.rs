//! A conformance suite and differential checker for the order in which JavaScript runs things.
//!
//! A [`Case`] is a program and the logs that it may print. A [`Suite`] holds the cases of some
//! folders, or the built-in ones. A [`Judge`] runs one on the model, through a [`ModelPool`], or on an
//! [`Engine`], and gives a verdict that [`Baselines`] may excuse.
//!
//! To run cases from another crate's `cargo test`, start at [`Trials`].

mod baseline;
mod case;
mod check;
pub mod cli;
mod diff;
mod error;
mod export;
pub mod fuzz;
mod interrupt;
mod job;
mod judge;
mod missing_module;
mod model;
mod roster;
mod runner;
mod suite;
mod text;
mod traced_logs;
mod trials;
mod yaml;

pub use baseline::{Baselines, KnownFailure};
pub use case::{Case, Expect, Expectation, HostKey};
pub use error::InputError;
pub use judge::Judge;
pub use loopcheck_core::{
    Basis, End, Engine, EngineInfo, Host, Limits, MaxStall, Observation, Outcome, Program, RunError,
    RunOptions, SourceKind, Timing,
};
pub use loopcheck_model::ExploreOptions;
pub use loopcheck_reports::{CaseResult, Recorded, Verdict};
pub use model::{Executor, ModelError, ModelPool, serve_if_worker};
pub use suite::{Entry, Suite};
pub use traced_logs::traced_logs;
pub use trials::Trials;
