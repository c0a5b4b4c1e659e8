//! The executor on a real Node.
//!
//! Node starts with the scripts of `driver` preloaded. They stand in for libuv, and never let Node's
//! own loop turn. That first process runs no program: each run is a fork of it, and a search forks
//! again wherever schedules part. Where forking cannot work, each run is a fresh process.

mod executor;
mod history;
mod installed;
mod invocation;
mod launcher;
mod observer;
mod parking;
mod process;
mod protocol;
mod recorder;

use std::path::PathBuf;

use loopcheck_core::SyntaxError;
use loopcheck_model::{Model, Subject};

use executor::NodeExecutor;
pub use installed::{Installed, MAJORS};
pub use invocation::{Environment, Invocation, Runner};
use launcher::{Launch, Launcher};

/// A Node that is ready to run programs for the model.
pub struct Node {
    launcher: Launcher,
}

/// Why a question could not be put.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Error {
    Syntax(SyntaxError),
    /// Node could not be started, or the program's files could not be written.
    Start(String),
}

impl Node {
    /// Starts `binary`, which must be Node itself and no wrapper.
    pub fn start(binary: PathBuf) -> Result<Node, Error> {
        Node::launch(binary, Launch::Forking)
    }

    /// The same, for a Node that takes a fresh process for each run.
    pub fn start_without_forking(binary: PathBuf) -> Result<Node, Error> {
        Node::launch(binary, Launch::Plain)
    }

    /// The same, for a Node whose first run waits for a debugger on this port of the loopback address.
    pub fn start_for_debugger(binary: PathBuf, port: u16) -> Result<Node, Error> {
        Node::launch(binary, Launch::ForDebugger(port))
    }

    fn launch(binary: PathBuf, kind: Launch) -> Result<Node, Error> {
        Ok(Node { launcher: Launcher::start(binary, kind).map_err(Error::Start)? })
    }

    /// Where that debugger is to connect.
    pub fn debugger_url(&self) -> Option<&str> {
        self.launcher.hello.debugger_url.as_deref()
    }

    /// Puts `question` to the model of a program. The host must be this Node's major version.
    /// It may be put more than once.
    pub fn ask<T>(
        &self,
        subject: Subject,
        environment: Environment,
        invocation: &Invocation,
        question: impl Fn(Model) -> T,
    ) -> Result<T, Error> {
        let executor =
            NodeExecutor::new(&self.launcher, subject, environment, invocation).map_err(Error::Start)?;
        // Looking for a syntax error would use up the run that is to be debugged.
        if self.debugger_url().is_none()
            && let Some(error) = executor.syntax_error()
        {
            return Err(Error::Syntax(error));
        }
        Ok(answer(executor, question))
    }

    /// The same, for a program that is known to parse. That spares a run, which is slow if it hangs.
    pub fn ask_again<T>(
        &self,
        subject: Subject,
        environment: Environment,
        invocation: &Invocation,
        question: impl Fn(Model) -> T,
    ) -> Result<T, Error> {
        let executor =
            NodeExecutor::new(&self.launcher, subject, environment, invocation).map_err(Error::Start)?;
        Ok(answer(executor, question))
    }
}

/// Puts the question a second time if the first answer rests on a reduction that did not hold.
fn answer<T>(executor: NodeExecutor, question: impl Fn(Model) -> T) -> T {
    let first = question(Model::Node(&executor));
    match executor.unjoined() {
        Some(unjoined) => question(Model::Node(&unjoined)),
        None => first,
    }
}
