//! What runs JavaScript for a loop: a command goes in, and effects and lines come out.
//!
//! An executor holds no rule about which callback comes next. What a command does must follow from
//! the [`Mode`] and the commands before it alone.

use loopcheck_core::{End, Host, Limits, Program, RuleSet, Thrown};

use crate::{
    accesses::Accesses,
    event_loop::EventLoop,
    recording::Recording,
    sampling::{Sampled, Variant},
};

/// What is being asked about.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    pub program: &'a Program,
    pub host: Host,
    pub limits: Limits,
}

/// Runs one program, as often as a search asks and from several threads at once.
pub trait Executor<L: EventLoop>: Sync {
    fn subject(&self) -> Subject<'_>;

    /// The states that the loop can start in.
    fn loops(&self) -> Vec<L>;

    /// The program, before its first command.
    fn start(&self, mode: Mode) -> Box<dyn Execution<L> + '_>;

    /// Whether it has [`start_observed`](Self::start_observed).
    fn can_observe(&self) -> bool {
        false
    }

    /// Like [`start`](Self::start), for a run that tells the [`accesses`](Execution::accesses) of its commands.
    fn start_observed(&self, mode: Mode) -> Box<dyn Execution<L> + '_> {
        self.start(mode)
    }

    /// Whether it leaves out orders that no log can show, as long as no run proves otherwise.
    fn is_reduced(&self) -> bool {
        false
    }

    /// Makes the answers from here on void, so that the question is put again with no such reduction.
    fn drop_reductions(&self) {}

    /// The tasks of the host's own that it does not leave out, by names of its own. They decide what
    /// its commands are, so a schedule keeps them.
    fn interests(&self) -> Vec<String> {
        Vec::new()
    }

    /// Has the question put again with these among its interests, unless they are already.
    fn attend_to(&self, _interests: &[String]) {}

    /// Whether a run takes so long that only some are repeated with other values from the clock and
    /// from chance, once the answer is known to be incomplete.
    fn has_costly_runs(&self) -> bool {
        false
    }

    /// Called by a thread that the search started, just before it ends.
    fn leave_thread(&self) {}
}

/// One run of a program, which waits between commands.
pub trait Execution<L: EventLoop> {
    fn run(&mut self, command: &L::Command) -> Ran<L::Effect>;

    /// A hint that this many later executions will repeat every command so far.
    fn expect_returns(&mut self, _times: usize) {}

    /// What the last command used, if the run is observed and nothing has escaped that.
    fn accesses(&mut self) -> Option<Accesses> {
        None
    }

    /// What happened so far. The mode must be detailed.
    fn recording(self: Box<Self>) -> Recording;
}

/// How to run.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mode {
    pub variant: Variant,
    /// Keep a [`Recording`].
    pub detailed: bool,
}

impl Mode {
    pub fn detailed() -> Mode {
        Mode { detailed: true, ..Mode::default() }
    }
}

/// Something that JavaScript did which bears on the loop.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
pub enum Event<E> {
    Effect(E),
    /// It read the clock.
    Read,
    /// It waited until this many ms after that reading.
    Busy(u32),
}

/// Why JavaScript cannot go on.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Stop {
    /// The program has exited, or has reached the limit on one callback or on microtasks in a row.
    /// The search itself counts tasks.
    End(End),
    Unsupported(String),
    Incomplete(String),
}

/// A test that the program has handed to its runner.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct DeclaredTest {
    /// With the names of the suites around it.
    pub name: String,
    pub is_skipped: bool,
}

/// What one command did.
#[derive(Debug, Clone)]
pub struct Ran<E> {
    pub events: Vec<Event<E>>,
    pub lines: Vec<String>,
    /// What it wrote to standard error, which is no part of the log.
    pub stderr: String,
    /// The error that ended the run.
    pub error: Option<Box<Thrown>>,
    pub stop: Option<Stop>,
    pub rules: RuleSet,
    /// The made-up values that this command was given.
    pub sampled: Sampled,
    /// Whether a real run would have changed the disk by now.
    pub has_written_files: bool,
    /// Only an executor that runs tests one at a time tells of them.
    pub tests: Vec<DeclaredTest>,
}

impl<E> Ran<E> {
    /// Its events, less the readings of the clock and the busy-waits.
    pub(crate) fn effects(&self) -> impl Iterator<Item = &E> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Effect(effect) = event { Some(effect) } else { None })
    }
}

impl<E: PartialEq> Ran<E> {
    /// A search is exact only if a command that is given again does what it did `before`.
    pub fn must_repeat(&self, before: &Ran<E>) -> Result<(), Stop> {
        match &self.stop {
            Some(stop @ Stop::Incomplete(_)) => Err(stop.clone()),
            stop if *stop == before.stop && self.events == before.events && self.lines == before.lines => {
                Ok(())
            }
            _ => Err(Stop::Incomplete("it did something else when the same schedule ran again".to_owned())),
        }
    }
}

impl<E> Default for Ran<E> {
    fn default() -> Self {
        Ran {
            events: Vec::new(),
            lines: Vec::new(),
            stderr: String::new(),
            error: None,
            stop: None,
            rules: RuleSet::default(),
            sampled: Sampled::default(),
            has_written_files: false,
            tests: Vec::new(),
        }
    }
}
