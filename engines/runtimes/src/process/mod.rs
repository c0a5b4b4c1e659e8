//! Runtimes that take a process for each program: Node, Deno, Bun, and any command.

mod disturbed;
mod family;
mod launch;
mod pauses;
mod running;
mod stage;
mod stderr;
mod stopwatch;
mod supervise;

use std::sync::OnceLock;

pub(crate) use family::{Changes, Family};
pub use launch::plain_environment;
pub(crate) use launch::{Launch, find};
use loopcheck_core::{
    End, Engine, EngineInfo, Host, Limits, Observation, Outcome, Program, RunError, RunOptions, SourceKind,
};
pub(crate) use running::LogStream;
pub use stage::Stage;

use self::{
    disturbed::DisturbedLaunch,
    family::Variants,
    stderr::{last_words, uncaught_error},
    supervise::Finished,
};
use crate::stop::Stop;

/// A command says that it lacks something by a line of standard error that starts with this.
const LACKS_PREFIX: &str = "loopcheck: lacks ";

/// The globals of Node and of browsers that ordering programs use. If a program dies for want of
/// one, an imitation lacks it; any other ReferenceError is the program's own.
const SHARED_GLOBALS: &[&str] = &[
    "AbortController",
    "AbortSignal",
    "BroadcastChannel",
    "Event",
    "EventTarget",
    "MessageChannel",
    "clearInterval",
    "clearTimeout",
    "fetch",
    "performance",
    "queueMicrotask",
    "setInterval",
    "setTimeout",
];
const NODE_GLOBALS: &[&str] = &["clearImmediate", "process", "require", "setImmediate"];
const BROWSER_GLOBALS: &[&str] = &[
    "MutationObserver",
    "document",
    "postMessage",
    "requestAnimationFrame",
    "requestIdleCallback",
    "window",
];

/// An engine that starts a process for each run.
pub(crate) struct ProcessEngine {
    info: EngineInfo,
    launch: Launch,
    /// `None` for a plain command.
    variants: Option<Variants>,
    /// Why a plain command cannot run even an empty program, once a run has given cause to ask.
    defect: OnceLock<Option<String>>,
}

/// The refusal of an engine that lacks `what`.
pub(crate) fn lacking(engine: &EngineInfo, what: &str) -> RunError {
    RunError::Unsupported(format!("{} lacks {what}", engine.id))
}

impl ProcessEngine {
    /// An engine of which we know only the command.
    pub(crate) fn of_command(info: EngineInfo, launch: Launch) -> Self {
        Self { info, launch, variants: None, defect: OnceLock::new() }
    }

    fn refuse_what_no_process_can(&self, program: &Program) -> Result<(), RunError> {
        let is_pageless = !self.launch.takes_page();
        let is_node_10 = Some(self.info.host.major_only()) == Host::node(10, None);
        let gaps = [
            ("a user's input (`input`)", !program.input.is_empty()),
            ("a user's answers (`answers`)", !program.answers.is_empty()),
            ("hidden pages (`hidden`)", program.hidden),
            ("paints and layouts (`watch`)", program.watch != Default::default()),
            ("a document (`html`)", is_pageless && !program.html.is_empty()),
            ("whole pages", is_pageless && program.kind == SourceKind::Html),
            ("ES modules", is_node_10 && self.variants.is_some() && program.kind == SourceKind::Module),
        ];
        gaps.iter().find(|(_, applies)| *applies).map_or(Ok(()), |(gap, _)| Err(lacking(&self.info, gap)))
    }

    fn run_as(&self, launch: &Launch, program: &Program, options: &RunOptions) -> Observation {
        let limits = &options.limits;
        if let Some(Some(defect)) = self.defect.get() {
            return Err(RunError::Failed(defect.clone())).into();
        }
        let Finished { stop, log, errors, timing } = match supervise::run(launch, program, limits) {
            Ok(finished) => finished,
            Err(cause) => return Err(RunError::Failed(cause.to_string())).into(),
        };
        let gap = self.gap(program, &stop, &errors);
        let has_failed = matches!(stop, Stop::Ended(End::Exit { .. }));
        // Node, Deno and Bun have already run a script, to say who they are.
        let may_not_have_started = self.variants.is_none()
            && log.is_empty()
            && gap.is_none()
            && (has_failed || matches!(stop, Stop::Limit(_) | Stop::Ended(End::Hung)));
        let result = if may_not_have_started
            && let Some(defect) = self.defect.get_or_init(|| self.find_defect(limits))
        {
            Err(RunError::Failed(defect.clone()))
        } else if let Some(gap) = gap {
            Err(lacking(&self.info, gap))
        } else {
            stop.answer(log, limits)
        };
        let error = if has_failed { uncaught_error(&errors, program.file_name()) } else { None };
        Observation { result, error, stderr: errors, timing }
    }

    fn find_defect(&self, limits: &Limits) -> Option<String> {
        let Finished { stop, errors, .. } = supervise::run(&self.launch, &Program::default(), limits).ok()?;
        let what = match stop {
            Stop::Ended(End::Exit { code }) => format!("it exits with status {code}{}", last_words(&errors)),
            Stop::Ended(End::Hung) => format!("it is still busy after {:?}", limits.timeout),
            Stop::Limit(reason) => reason,
            _ => return None,
        };
        Some(format!("`{}` cannot run even an empty program: {what}", self.launch.binary.display()))
    }

    /// What a run's standard error says that the engine lacks.
    fn gap<'a>(&self, program: &Program, stop: &Stop, errors: &'a str) -> Option<&'a str> {
        let reported = errors.lines().find_map(|line| line.strip_prefix(LACKS_PREFIX));
        let is_node_itself = self.variants.as_ref().is_some_and(|variants| variants.family == Family::Node);
        if reported.is_some() || is_node_itself || !matches!(stop, Stop::Ended(End::Exit { .. })) {
            return reported;
        }
        let complaint = errors.lines().find_map(|line| Some(line.split_once("ReferenceError: ")?.1))?;
        let own_globals = if self.info.host.is_node() { NODE_GLOBALS } else { BROWSER_GLOBALS };
        complaint.split(|letter: char| !letter.is_alphanumeric()).find(|word| {
            let is_due = *word != "require" || program.kind == SourceKind::Script;
            is_due && (SHARED_GLOBALS.contains(word) || own_globals.contains(word))
        })
    }
}

impl Engine for ProcessEngine {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.observe(program, options).result
    }

    fn observe(&self, program: &Program, options: &RunOptions) -> Observation {
        if let Err(gap) = self.refuse_what_no_process_can(program) {
            return Err(gap).into();
        }
        let Some(variants) = &self.variants else { return self.run_as(&self.launch, program, options) };
        // A stored program may change the user's files, so it must not run twice.
        if let Some(formatted) = variants.node_format.as_ref().filter(|_| program.path.is_some()) {
            return self.run_as(formatted, program, options);
        }
        let warmed = variants.warm_console.as_ref().filter(|_| options.attempt % 2 == 1);
        let observation = self.run_as(warmed.unwrap_or(&self.launch), program, options);
        // Only a log that may show an object pays for having it formatted as Node does.
        let may_show_object = match &observation.result {
            Ok(Outcome { log, .. }) | Err(RunError::Limit { log, .. }) => {
                log.iter().any(|line| line.contains(['{', '[']))
            }
            Err(_) => false,
        };
        match &variants.node_format {
            Some(formatted) if may_show_object => self.run_as(formatted, program, options),
            _ => observation,
        }
    }

    fn observe_disturbed(
        &self,
        program: &Program,
        options: &RunOptions,
        slowdown: u32,
    ) -> Option<Observation> {
        if let Err(gap) = self.refuse_what_no_process_can(program) {
            return Some(Err(gap).into());
        }
        Some(match DisturbedLaunch::new(&self.launch, self.variants.as_ref(), slowdown) {
            Ok(disturbed) => self.run_as(&disturbed.launch, program, options),
            Err(cause) => Err(RunError::Failed(format!("cannot write a temporary folder: {cause}"))).into(),
        })
    }
}
