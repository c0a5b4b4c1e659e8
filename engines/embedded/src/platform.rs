//! What a host's APIs give to be an executor.

use std::path::Path;

use boa_engine::{Context, JsResult};
use loopcheck_core::SyntaxError;
use loopcheck_model::{EventLoop, Subject};

use crate::js::{HostHooks, HostState};

pub(crate) type CommandOf<P> = <<P as Platform>::Loop as EventLoop>::Command;
pub(crate) type EffectOf<P> = <<P as Platform>::Loop as EventLoop>::Effect;

/// A host with one program. It is made once, and serves every run.
pub(crate) trait Platform: Sync {
    type Loop: EventLoop;
    type State: HostState<Effect = EffectOf<Self>>;

    const HOOKS: HostHooks;

    fn subject(&self) -> Subject<'_>;

    /// The path that the entry point is compiled under.
    fn entry(&self) -> &Path;

    /// Parses the program without running it.
    fn check_syntax(&self) -> Result<(), SyntaxError>;

    /// The states that the loop can start in.
    fn loops(&self) -> Vec<Self::Loop>;

    /// What the APIs of a fresh realm are given.
    fn new_state(&self) -> Self::State;

    /// Readies a fresh realm for the program. This is paid for by every schedule.
    fn install(&self, js: &mut Context) -> JsResult<()>;

    /// Runs one command. The program's own exceptions must have been dealt with.
    fn run(&self, command: &CommandOf<Self>, js: &mut Context) -> JsResult<()>;
}
