//! The file in which `check` leaves a schedule for `replay` and `lab`.

use std::path::Path;

use loopcheck_core::Host;
use loopcheck_hosted::node::Invocation;
use loopcheck_model::{ReplayError, Schedule, Stop};
use serde::{Deserialize, Serialize};

use crate::{Executor, InputError, error::read_text, suite::Visit};

const FORMAT: &str = "loopcheck-schedule";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct ScheduleFile {
    format: String,
    version: u64,
    /// For whoever reads the file. A replay is given its program.
    program: String,
    pub host: Host,
    /// What ran the JavaScript. The embedded executor names callbacks in a way of its own.
    executor: String,
    /// What flags such as `--click` said about a plain page.
    #[serde(default, skip_serializing_if = "Visit::is_empty")]
    pub visit: Visit,
    #[serde(flatten)]
    pub invocation: Invocation,
    #[serde(flatten)]
    pub schedule: Schedule,
}

impl ScheduleFile {
    pub fn of(finding: &super::Finding) -> Option<ScheduleFile> {
        Some(ScheduleFile {
            format: FORMAT.to_owned(),
            version: VERSION,
            program: finding.target.entry.path.display().to_string(),
            host: finding.target.host,
            executor: finding.executor.clone(),
            visit: Visit::of(finding.target.entry),
            invocation: finding.target.invocation.clone(),
            schedule: finding.checked.failure.as_ref()?.schedule.clone(),
        })
    }

    pub fn read(path: &Path) -> Result<ScheduleFile, InputError> {
        let text = read_text(path)?;
        let blame = |error: serde_json::Error| {
            let message = format!("this is not a schedule from `loopcheck check --out`: {error}");
            InputError::new(path, message).at(&text, error.line(), error.column())
        };
        let heading: serde_json::Value = serde_json::from_str(&text).map_err(blame)?;
        if heading["format"] != FORMAT {
            return Err(InputError::new(path, "this is not a schedule from `loopcheck check --out`"));
        }
        if heading["version"] != VERSION {
            let version = &heading["version"];
            let message =
                format!("this schedule has format version {version}, and this loopcheck reads {VERSION}");
            return Err(InputError::new(path, message));
        }
        serde_json::from_str(&text).map_err(blame)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a schedule is plain data") + "\n"
    }

    pub fn executor(&self) -> Executor {
        Executor::named(&self.executor)
    }

    /// Why the schedule could not be followed in `program`.
    pub fn blame(&self, program: &Path, error: ReplayError) -> InputError {
        let message = match error {
            ReplayError::Misfit { step, possible } => self.misfit(step, &possible),
            ReplayError::Stopped(Stop::Unsupported(what)) => format!("unsupported: {what}"),
            ReplayError::Stopped(Stop::Incomplete(reason)) => {
                format!("the schedule was not finished: {reason}")
            }
            ReplayError::Stopped(Stop::End(_)) => unreachable!("an end is a result"),
        };
        InputError::new(program, message)
    }

    fn misfit(&self, step: usize, possible: &[String]) -> String {
        let labels = &self.schedule.labels;
        let last = labels.iter().take(step).rfind(|label| !label.is_empty());
        let place = last.map_or_else(|| "at the start".to_owned(), |label| format!("after {label}"));
        let wanted = match labels.get(step) {
            _ if step >= self.schedule.commands.len() => "it ends".to_owned(),
            Some(label) if !label.is_empty() => format!("it runs {label}"),
            _ => "it goes on".to_owned(),
        };
        let instead = match possible {
            [] => "has ended".to_owned(),
            _ => format!("can only run {}", possible.join(", or ")),
        };
        format!(
            "the schedule no longer fits at its step {}, {place}: {wanted}, but the program {instead}; \
             run `loopcheck check` again",
            step + 1
        )
    }
}
