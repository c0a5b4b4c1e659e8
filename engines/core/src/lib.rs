//! The vocabulary that loopcheck's model, runtimes, harness and reports share.
//!
//! A [`Program`] runs on a [`Host`] and gives an [`Outcome`]. A real runtime is an [`Engine`].
//! The model answers with an [`Exploration`], a [`Judgement`] or a [`Trace`], and explains
//! itself in terms of [`Rule`]s.

mod answer;
mod engine;
mod host;
mod limits;
mod outcome;
mod program;
mod rule;
mod served;
mod suggest;
mod thrown;
mod trace;
mod verdict;

pub use answer::{
    Cause, Completeness, Coverage, Divergence, Exploration, Footprint, Fork, Judgement, Next, Permitted,
};
pub use engine::{Engine, EngineInfo, Observation, RunError, RunOptions, Timing};
pub use host::{Host, Libuv, NodeHost};
pub use limits::{Limits, MaxStall, ORDINARY_STALL_MS};
pub use outcome::{End, Outcome};
pub use program::{Input, Program, SourceKind, SyntaxError, Watch};
pub use rule::{Basis, Rule, RuleScope, RuleSet};
pub use served::ServedFiles;
pub use suggest::{UnknownName, nearest};
pub use thrown::{Location, Thrown};
pub use trace::{Change, Choice, Queue, QueueKind, Step, StepKind, Trace};
pub use verdict::{Tally, Verdict};
