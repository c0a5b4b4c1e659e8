//! A reference model of the browser's and Node's event loops: the loops, time and the search.
//!
//! It holds no JavaScript engine. An [`Executor`] runs the program, one command at a time.

mod accesses;
pub mod browser;
mod checked;
mod event_loop;
mod executor;
mod job_queue;
pub mod node;
mod program_clock;
pub mod recording;
mod sampling;
mod schedule;
mod search;
mod time;
mod turn;
mod waitlist;

use std::collections::BTreeSet;

use loopcheck_core::{Completeness, End, Exploration, Judgement, MaxStall, Outcome, Trace};

pub use accesses::Accesses;
use browser::silent_timers;
pub use checked::{CheckOptions, Checked, Diagnosis, Failure, Rival};
pub use event_loop::{Command, EventLoop, JobId};
pub use executor::{DeclaredTest, Event, Execution, Executor, Mode, Ran, Stop, Subject};
pub use program_clock::ProgramClock;
pub use sampling::{Pace, Sample, SampleKind, Sampled, Variant};
pub use schedule::{ReplayError, Replayed, Schedule};
pub use search::{ExploreOptions, TraceOptions};
use search::{TOO_MANY_STATES, Wanted};

/// A permitted log is mostly found within this many runs, so a reduction would only cost time.
const PLAIN_RUNS_FOR_ONE_LOG: usize = 8;

/// A program under one of the loops, ready for questions.
#[derive(Clone, Copy)]
pub enum Model<'a> {
    Node(&'a dyn Executor<node::NodeLoop>),
    Browser(&'a dyn Executor<browser::BrowserLoop>),
}

/// Calls a function of the search, which is generic over the loop, with the model's executor.
macro_rules! on_its_loop {
    ($model:expr, $function:path, $($argument:expr),+) => {
        match $model {
            Model::Node(executor) => $function(executor, $($argument),+),
            Model::Browser(executor) => $function(executor, $($argument),+),
        }
    };
}

impl Model<'_> {
    /// Every permitted log.
    pub fn explore(self, options: ExploreOptions) -> Exploration {
        match self {
            Model::Node(executor) => search::explore(executor, options),
            Model::Browser(executor) => silent_timers::ask(
                executor,
                1,
                |executor| search::explore(executor, options),
                |found| matches!(&found.status, Completeness::Incomplete(reason) if reason == TOO_MANY_STATES),
            ),
        }
    }

    /// The same, with a schedule for each of the first `most` logs.
    pub fn explore_schedules(self, options: ExploreOptions, most: usize) -> (Exploration, Vec<Schedule>) {
        on_its_loop!(self, search::explore_schedules, options, most)
    }

    /// Whether this whole log is permitted. With no `end`, any end will do.
    pub fn allows(self, log: &[String], end: Option<End>) -> Judgement {
        let wanted = Wanted { log, end };
        match self {
            Model::Node(executor) => search::allows(executor, wanted),
            Model::Browser(executor) => silent_timers::ask(
                executor,
                PLAIN_RUNS_FOR_ONE_LOG,
                |executor| search::allows(executor, wanted),
                |judgement| matches!(judgement, Judgement::Inconclusive { reason } if reason == TOO_MANY_STATES),
            ),
        }
    }

    /// A schedule with the least stall that gives this log, if one is found.
    pub fn schedule_of(self, log: &[String], end: Option<End>) -> Option<Schedule> {
        on_its_loop!(self, search::schedule_of, Wanted { log, end })
    }

    /// That schedule, step by step.
    pub fn trace(self, log: &[String], end: Option<End>) -> Option<Trace> {
        self.trace_schedule(&self.schedule_of(log, end)?, TraceOptions::default()).ok()
    }

    /// Any schedule, step by step.
    pub fn trace_schedule(self, schedule: &Schedule, options: TraceOptions) -> Result<Trace, ReplayError> {
        on_its_loop!(self, search::trace, schedule, options)
    }

    /// Looks for a schedule that fails. `on_schedule` is called for each that is tried.
    pub fn check(self, options: CheckOptions, on_schedule: &(dyn Fn() + Sync)) -> Checked {
        on_its_loop!(self, search::check, options, on_schedule)
    }

    /// Runs one schedule again. `on_output` is given each command's lines and standard error.
    pub fn replay(
        self,
        schedule: &Schedule,
        on_output: &dyn Fn(&[String], &str),
    ) -> Result<Replayed, ReplayError> {
        on_its_loop!(self, search::run_again, schedule, on_output)
    }

    /// The logs of a program with a handful of callbacks, by brute force. It is for testing the search.
    pub fn enumerate(self, max_stall: MaxStall) -> Result<BTreeSet<Outcome>, Stop> {
        on_its_loop!(self, search::enumerate, max_stall)
    }
}
