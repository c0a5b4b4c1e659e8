//! The executor on a real Node.
//!
//! Node starts with the scripts of `driver` preloaded. They stand in for libuv, and never let Node's
//! own loop turn. That first process runs no program: each run is a fork of it, and a search forks
//! again wherever schedules part. Where forking cannot work, each run is a fresh process.

mod executor;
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

use crate::lock;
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
        Ok(Node { launcher: Launcher::start(binary, Launch::Forking).map_err(Error::Start)? })
    }

    /// The same, for a Node that takes a fresh process for each run.
    pub fn start_without_forking(binary: PathBuf) -> Result<Node, Error> {
        Ok(Node { launcher: Launcher::start(binary, Launch::Plain).map_err(Error::Start)? })
    }

    /// The same, for a Node whose first run waits for a debugger on this port of the loopback address.
    pub fn start_for_debugger(binary: PathBuf, port: u16) -> Result<Node, Error> {
        Ok(Node { launcher: Launcher::start(binary, Launch::ForDebugger(port)).map_err(Error::Start)? })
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
        // Looking for a syntax error would use up the run that is to be debugged.
        self.put(subject, environment, invocation, self.debugger_url().is_none(), question)
    }

    /// The same, for a program that is known to parse. That spares a run, which is slow if it hangs.
    pub fn ask_again<T>(
        &self,
        subject: Subject,
        environment: Environment,
        invocation: &Invocation,
        question: impl Fn(Model) -> T,
    ) -> Result<T, Error> {
        self.put(subject, environment, invocation, false, question)
    }

    fn put<T>(
        &self,
        subject: Subject,
        environment: Environment,
        invocation: &Invocation,
        checks_syntax: bool,
        question: impl Fn(Model) -> T,
    ) -> Result<T, Error> {
        let executor =
            NodeExecutor::new(&self.launcher, subject, environment, invocation).map_err(Error::Start)?;
        let syntax_error = if checks_syntax { executor.syntax_error() } else { None };
        if let Some(error) = syntax_error {
            return Err(Error::Syntax(error));
        }
        let answer = question(Model::Node(&executor));
        Ok(executor.unjoined().map_or(answer, |executor| question(Model::Node(&executor))))
    }
}
