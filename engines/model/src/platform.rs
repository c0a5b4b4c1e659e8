//! Joins an event loop to the JavaScript that it runs.

use boa_engine::{Context, JsResult};
use loopcheck_core::{End, Host, Limits, Program, RuleSet, SyntaxError};

use crate::{event_loop::EventLoop, js::Sampled};

pub(crate) type CommandOf<P> = <<P as Platform>::Loop as EventLoop>::Command;
pub(crate) type EffectOf<P> = <<P as Platform>::Loop as EventLoop>::Effect;

/// What is being asked about.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub program: &'a Program,
    pub host: Host,
    pub limits: Limits,
}

/// A host with one program. It is made once, and serves every run.
pub(crate) trait Platform: Sync {
    type Loop: EventLoop;

    fn subject(&self) -> Subject<'_>;

    /// Parses the program without running it.
    fn check_syntax(&self) -> Result<(), SyntaxError>;

    /// The states that the loop can start in.
    fn loops(&self) -> Vec<Self::Loop>;

    /// Gives a fresh realm the host's state and globals. This is paid for by every schedule.
    fn install(&self, js: &mut Context) -> JsResult<()>;

    /// Runs one command. The program's own exceptions must have been dealt with.
    fn run(&self, command: &CommandOf<Self>, js: &mut Context) -> JsResult<()>;
}

/// Something that JavaScript did which bears on the loop.
#[derive(Debug, PartialEq)]
pub(crate) enum Event<E> {
    Effect(E),
    /// It read the clock.
    Read,
    /// It waited until this many ms after that reading.
    Busy(u32),
}

/// Why JavaScript cannot go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Stop {
    End(End),
    /// It has reached a limit, and shows no sign that it would ever end.
    Presumed(End),
    Unsupported(String),
    Incomplete(String),
}

/// What one command did.
#[derive(Debug)]
pub(crate) struct Ran<E> {
    pub events: Vec<Event<E>>,
    pub lines: Vec<String>,
    pub stop: Option<Stop>,
    pub rules: RuleSet,
    /// What the program has sampled in this command or an earlier one.
    pub sampled: Sampled,
}
