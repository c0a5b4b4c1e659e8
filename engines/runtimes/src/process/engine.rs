//! An engine that starts a process for each run.

use std::sync::OnceLock;

use loopcheck_core::{
    End, Engine, EngineInfo, Host, Limits, Observation, Outcome, Program, RunError, RunOptions, SourceKind,
};

use super::{
    disturbed::DisturbedLaunch,
    family::Family,
    gaps::{self, lacking},
    launch::Launch,
    stderr::{error_suffix, uncaught_error},
    supervise::{self, Finished},
    variants::Variants,
};
use crate::stop::Stop;

pub(crate) struct ProcessEngine {
    info: EngineInfo,
    launch: Launch,
    /// `None` for a plain command.
    variants: Option<Variants>,
    /// Why a plain command cannot run even an empty program, once a run has given cause to ask.
    defect: OnceLock<Option<String>>,
}

impl ProcessEngine {
    /// An engine of which we know only the command.
    pub(crate) fn of_command(info: EngineInfo, launch: Launch) -> Self {
        Self { info, launch, variants: None, defect: OnceLock::new() }
    }

    /// An engine of one of the families.
    pub(super) fn of_family(info: EngineInfo, launch: Launch, variants: Variants) -> Self {
        Self { variants: Some(variants), ..Self::of_command(info, launch) }
    }

    fn refuse_known_gaps(&self, program: &Program) -> Result<(), RunError> {
        if let Some(gap) = gaps::beyond_a_process(program, self.launch.takes_page()) {
            return Err(lacking(&self.info, gap));
        }
        let is_node_10 = self.variants.is_some() && Some(self.info.host.major_only()) == Host::node(10, None);
        if is_node_10 && program.kind == SourceKind::Module {
            return Err(lacking(&self.info, "ES modules"));
        }
        Ok(())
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

    /// Runs an empty program, to tell a command that cannot start from a program that fails.
    fn find_defect(&self, limits: &Limits) -> Option<String> {
        let Finished { stop, errors, .. } = supervise::run(&self.launch, &Program::default(), limits).ok()?;
        let what = match stop {
            Stop::Ended(End::Exit { code }) => {
                format!("it exits with status {code}{}", error_suffix(&errors))
            }
            Stop::Ended(End::Hung) => format!("it is still busy after {:?}", limits.timeout),
            Stop::Limit(reason) => reason,
            _ => return None,
        };
        Some(format!("`{}` cannot run even an empty program: {what}", self.launch.binary.display()))
    }

    /// What a run's standard error says that the engine lacks.
    fn gap<'a>(&self, program: &Program, stop: &Stop, errors: &'a str) -> Option<&'a str> {
        if let Some(gap) = gaps::reported(errors) {
            return Some(gap);
        }
        let is_node_itself = self.variants.as_ref().is_some_and(|variants| variants.family == Family::Node);
        if is_node_itself || !matches!(stop, Stop::Ended(End::Exit { .. })) {
            return None;
        }
        gaps::missing_global(errors, self.info.host, program.kind)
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
        if let Err(gap) = self.refuse_known_gaps(program) {
            return Err(gap).into();
        }
        let Some(variants) = &self.variants else { return self.run_as(&self.launch, program, options) };
        // A stored program may change the user's files, so it must not run twice.
        if let Some(formatted) = variants.node_format.as_ref().filter(|_| program.path.is_some()) {
            return self.run_as(formatted, program, options);
        }
        // Attempts take turns, since a cold `console.log` and a warm one each hide some orders.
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
        if let Err(gap) = self.refuse_known_gaps(program) {
            return Some(Err(gap).into());
        }
        Some(match DisturbedLaunch::new(&self.launch, self.variants.as_ref(), slowdown) {
            Ok(disturbed) => self.run_as(&disturbed.launch, program, options),
            Err(cause) => Err(RunError::Failed(format!("cannot write a temporary folder: {cause}"))).into(),
        })
    }
}
