//! Runtimes that take a process for each program: Node, Deno, Bun, and any command.

mod family;
mod launch;
mod runaway;
mod running;
mod screen;
mod stage;
mod supervise;

use std::io;

pub(crate) use family::{Changes, Family};
pub(crate) use launch::{Launch, find};
use loopcheck_core::{End, Engine, EngineInfo, Host, Outcome, Program, RunError, RunOptions, SourceKind};

use self::{
    family::Variants,
    screen::Screen,
    supervise::{Finished, Pace},
};

/// A command says that it lacks something by a line of standard error that starts with this.
const LACKS_PREFIX: &str = "loopcheck: lacks ";

/// The globals of Node and of browsers that ordering programs use. If a program dies for want of
/// one, an imitation lacks it; any other ReferenceError is the program's own.
const HOST_GLOBALS: [(&str, Option<bool>); 23] = {
    const BOTH: Option<bool> = None;
    const NODE: Option<bool> = Some(true);
    const BROWSER: Option<bool> = Some(false);
    [
        ("AbortController", BOTH),
        ("AbortSignal", BOTH),
        ("BroadcastChannel", BOTH),
        ("Event", BOTH),
        ("EventTarget", BOTH),
        ("MessageChannel", BOTH),
        ("clearInterval", BOTH),
        ("clearTimeout", BOTH),
        ("fetch", BOTH),
        ("performance", BOTH),
        ("queueMicrotask", BOTH),
        ("setInterval", BOTH),
        ("setTimeout", BOTH),
        ("clearImmediate", NODE),
        ("process", NODE),
        ("require", NODE),
        ("setImmediate", NODE),
        ("MutationObserver", BROWSER),
        ("document", BROWSER),
        ("postMessage", BROWSER),
        ("requestAnimationFrame", BROWSER),
        ("requestIdleCallback", BROWSER),
        ("window", BROWSER),
    ]
};

/// An engine that starts a process for each run.
pub(crate) struct ProcessEngine {
    info: EngineInfo,
    launch: Launch,
    /// `None` for a plain command.
    variants: Option<Variants>,
    screen: Screen,
    pace: Pace,
}

/// The refusal of an engine that lacks `what`.
pub(crate) fn lacking(engine: &EngineInfo, what: &str) -> RunError {
    RunError::Unsupported(format!("{} lacks {what}", engine.id))
}

fn failed(cause: io::Error) -> RunError {
    RunError::Failed(cause.to_string())
}

impl ProcessEngine {
    /// An engine of which we know only the command.
    pub(crate) fn of_command(info: EngineInfo, launch: Launch) -> Self {
        Self { info, launch, variants: None, screen: Screen::default(), pace: Pace::default() }
    }

    fn refuse_what_no_process_can(&self, program: &Program) -> Result<(), RunError> {
        let is_pageless = !self.launch.takes_page();
        let is_node_10 = Some(self.info.host.without_libuv()) == Host::node(10, None);
        let gaps = [
            ("a user's input (`input`)", !program.input.is_empty()),
            ("hidden pages (`hidden`)", program.hidden),
            ("paints and layouts (`watch`)", program.watch != Default::default()),
            ("a document (`html`)", is_pageless && !program.html.is_empty()),
            ("whole pages", is_pageless && program.kind == SourceKind::Html),
            ("ES modules", is_node_10 && self.variants.is_some() && program.kind == SourceKind::Module),
        ];
        gaps.iter().find(|(_, applies)| *applies).map_or(Ok(()), |(gap, _)| Err(lacking(&self.info, gap)))
    }

    fn run_as(&self, launch: &Launch, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        let Finished { outcome, errors } = supervise::run(launch, program, &options.limits, &self.pace)?;
        let reported = errors.lines().find_map(|line| line.strip_prefix(LACKS_PREFIX));
        let is_node_itself = self.variants.as_ref().is_some_and(|variants| variants.family == Family::Node);
        let has_crashed = matches!(outcome.end, End::Exit { .. });
        let missing = || (has_crashed && !is_node_itself).then(|| self.missing_global(program, &errors))?;
        reported.or_else(missing).map_or(Ok(outcome), |gap| Err(lacking(&self.info, gap)))
    }

    /// The global of its host that an imitation complained of not knowing.
    fn missing_global(&self, program: &Program, errors: &str) -> Option<&'static str> {
        let complaint = errors.lines().find_map(|line| Some(line.split_once("ReferenceError: ")?.1))?;
        let words: Vec<_> = complaint.split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_due = |name, on_node: Option<bool>| {
            on_node.is_none_or(|on_node| on_node == self.info.host.is_node())
                && (name != "require" || program.kind == SourceKind::Script)
        };
        HOST_GLOBALS
            .into_iter()
            .find(|&(name, on)| words.contains(&name) && is_due(name, on))
            .map(|found| found.0)
    }
}

impl Engine for ProcessEngine {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.refuse_what_no_process_can(program)?;
        let Some(variants) = &self.variants else { return self.run_as(&self.launch, program, options) };
        let warmed = variants.warm_console.as_ref().filter(|_| options.attempt % 2 == 1);
        let outcome = self.run_as(warmed.unwrap_or(&self.launch), program, options)?;
        // Only a log that may show an object pays for having it formatted as Node does.
        let may_show_object = outcome.log.iter().any(|line| line.contains(['{', '[']));
        match &variants.node_format {
            Some(formatted) if may_show_object => self.run_as(formatted, program, options),
            _ => Ok(outcome),
        }
    }

    fn screen(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.refuse_what_no_process_can(program)?;
        let screened = self.variants.as_ref().and_then(|variants| {
            self.screen.run(&self.launch, &variants.screen_script, program, self.info.host, &options.limits)
        });
        screened.map_or_else(|| self.run(program, options), Ok)
    }
}
