//! Short ways to ask the model.
#![allow(dead_code, reason = "each test file uses some of these")]

use std::time::Duration;

use loopcheck_core::{
    Completeness, End, Exploration, Host, Judgement, Limits, MaxStall, Program, SyntaxError, Trace,
};
use loopcheck_model::{ExploreOptions, Subject};

/// A program on a host, on the embedded executor.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub program: &'a Program,
    pub host: Host,
    pub limits: Limits,
}

impl Model<'_> {
    fn ask<T>(&self, question: impl Fn(loopcheck_model::Model) -> T) -> Result<T, SyntaxError> {
        loopcheck_embedded::ask(
            Subject { program: self.program, host: self.host, limits: self.limits },
            question,
        )
    }

    pub fn check_syntax(&self) -> Result<(), SyntaxError> {
        self.ask(|_| ())
    }

    pub fn explore(&self, options: ExploreOptions) -> Result<Exploration, SyntaxError> {
        self.ask(|model| model.explore(options))
    }

    pub fn allows(&self, log: &[String], end: Option<End>) -> Result<Judgement, SyntaxError> {
        self.ask(|model| model.allows(log, end))
    }

    pub fn trace(&self, log: &[String], end: Option<End>) -> Result<Option<Trace>, SyntaxError> {
        self.ask(|model| model.trace(log, end))
    }
}

pub fn model<'a>(program: &'a Program, host: &str) -> Model<'a> {
    // No answer in a test may depend on how busy the machine is.
    let limits = Limits { timeout: Duration::from_secs(600), ..Limits::default() };
    Model { program, host: host.parse().unwrap(), limits }
}

pub fn explore(model: Model, max_stall: MaxStall) -> Exploration {
    model.explore(ExploreOptions { max_stall, explain: true, threads: 1 }).unwrap()
}

/// The ordinary logs, sorted, each with its lines joined by commas.
pub fn logs_of(program: &Program, host: &str) -> Vec<String> {
    let exploration = explore(model(program, host), MaxStall::ORDINARY);
    assert_eq!(exploration.status, Completeness::Complete, "{}", program.source);
    sorted_logs(&exploration)
}

/// The same for a program that takes a sample, which no other value that is tried may change.
pub fn sampled_logs(program: &Program, host: &str) -> Vec<String> {
    let exploration = explore(model(program, host), MaxStall::ORDINARY);
    assert!(
        exploration.search_finished && exploration.status != Completeness::Complete,
        "{}",
        program.source
    );
    sorted_logs(&exploration)
}

pub fn sorted_logs(exploration: &Exploration) -> Vec<String> {
    let mut logs: Vec<_> =
        exploration.outcomes.iter().map(|permitted| permitted.outcome.log.join(",")).collect();
    logs.sort();
    logs
}

pub fn logs(source: &str, host: &str) -> Vec<String> {
    logs_of(&Program::script(source), host)
}

pub fn status(source: &str, host: &str) -> Completeness {
    explore(model(&Program::script(source), host), MaxStall::ORDINARY).status
}

pub fn lines(log: &str) -> Vec<String> {
    log.split(',').filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

pub fn judge(source: &str, host: &str, log: &str) -> Judgement {
    model(&Program::script(source), host).allows(&lines(log), None).unwrap()
}

pub fn with_files(program: Program, files: &[(&str, &str)]) -> Program {
    Program {
        files: files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect(),
        ..program
    }
}

/// Why the model refuses a program.
pub fn refusal_of(program: &Program, host: &str) -> String {
    match explore(model(program, host), MaxStall::ORDINARY).status {
        Completeness::Unsupported(reason) => reason,
        status => panic!("{} is {status:?}", program.source),
    }
}

pub fn refusal(source: &str, host: &str) -> String {
    refusal_of(&Program::script(source), host)
}
