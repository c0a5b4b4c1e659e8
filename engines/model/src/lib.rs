//! A reference model of the browser's and Node's event loops: the loops, time and the search.
//!
//! It holds no JavaScript engine. An [`Executor`] runs the program, one command at a time.

pub mod browser;
mod event_loop;
mod executor;
pub mod node;
pub mod recording;
mod sampling;
mod search;
mod time;
mod turn;
mod waitlist;

use loopcheck_core::{End, Exploration, Judgement, MaxStall, Trace};

pub use event_loop::{Command, EventLoop, JobId};
pub use executor::{Event, Execution, Executor, Mode, Ran, Stop, Subject};
pub use sampling::{Pace, Sample, SampleKind, Sampled, Variant};
use search::Wanted;

/// A program under one of the loops, ready for questions.
#[derive(Clone, Copy)]
pub enum Model<'a> {
    Node(&'a dyn Executor<node::NodeLoop>),
    Browser(&'a dyn Executor<browser::BrowserLoop>),
}

/// What [`Model::explore`] is to find.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ExploreOptions {
    /// List the logs that need at most this stall.
    pub max_stall: MaxStall,
    /// Also find where logs part ways, and whether longer stalls give more.
    pub explain: bool,
    /// How many threads may share the search.
    pub threads: usize,
}

impl Model<'_> {
    /// Every permitted log.
    pub fn explore(self, options: ExploreOptions) -> Exploration {
        match self {
            Model::Node(executor) => search::explore(executor, options),
            Model::Browser(executor) => search::explore(executor, options),
        }
    }

    /// Whether this whole log is permitted. With no `end`, any end will do.
    pub fn allows(self, log: &[String], end: Option<End>) -> Judgement {
        match self {
            Model::Node(executor) => search::allows(executor, Wanted { log, end }),
            Model::Browser(executor) => search::allows(executor, Wanted { log, end }),
        }
    }

    /// A schedule with the least stall that gives this log, if one is found.
    pub fn trace(self, log: &[String], end: Option<End>) -> Option<Trace> {
        match self {
            Model::Node(executor) => search::trace(executor, Wanted { log, end }),
            Model::Browser(executor) => search::trace(executor, Wanted { log, end }),
        }
    }
}
