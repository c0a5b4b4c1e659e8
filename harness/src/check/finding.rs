//! What came of checking one target.

use std::{path::Path, time::Duration};

use loopcheck_core::{Completeness, Location};
use loopcheck_model::{Checked, Diagnosis, Failure, Rival};
use serde::Serialize;
use serde_json::{Value, json};

use super::Target;

pub(crate) struct Finding<'a> {
    pub target: Target<'a>,
    pub checked: Checked,
    /// What ran the JavaScript.
    pub executor: String,
    pub duration: Duration,
    /// The file itself skips this test.
    pub is_skipped: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CheckVerdict {
    /// Some schedules fail, and some pass.
    Flaky,
    /// Every schedule fails.
    Broken,
    /// Every schedule that was tried fails, but not all were tried.
    Failing,
    Incomplete,
    Unsupported,
    Passed,
    Skipped,
}

impl CheckVerdict {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl<'a> Finding<'a> {
    pub fn skipped(target: Target<'a>) -> Self {
        let checked = Checked::untried(Completeness::Complete);
        Finding { target, checked, executor: String::new(), duration: Duration::ZERO, is_skipped: true }
    }

    pub fn verdict(&self) -> CheckVerdict {
        match (self.checked.failure.as_ref().map(|failure| &failure.diagnosis), &self.checked.status) {
            (Some(Diagnosis::Race { .. } | Diagnosis::Values), _) => CheckVerdict::Flaky,
            (Some(Diagnosis::Broken), _) => CheckVerdict::Broken,
            (Some(Diagnosis::NonePassed { .. }), _) => CheckVerdict::Failing,
            (None, Completeness::Incomplete(_)) => CheckVerdict::Incomplete,
            (None, Completeness::Unsupported(_)) => CheckVerdict::Unsupported,
            (None, Completeness::Complete) if self.is_skipped => CheckVerdict::Skipped,
            (None, Completeness::Complete) => CheckVerdict::Passed,
        }
    }

    /// Why the answer is not whole.
    pub fn reason(&self) -> Option<&str> {
        match &self.checked.status {
            Completeness::Complete => None,
            Completeness::Incomplete(reason) | Completeness::Unsupported(reason) => Some(reason),
        }
    }

    /// The model's places are relative to the entry point's folder. This one is as the user named that.
    pub fn place(&self, at: &Location) -> Location {
        let mut file = self.target.entry.path.parent().unwrap_or(Path::new("")).to_owned();
        for part in Path::new(&at.file) {
            if part == ".." && file.file_name().is_some() {
                file.pop();
            } else {
                file.push(part);
            }
        }
        Location { file: file.display().to_string(), line: at.line }
    }

    /// `saved` is the file that holds its schedule.
    pub fn to_json(&self, saved: Option<&Path>) -> Value {
        let Checked { coverage, samples, failure, .. } = &self.checked;
        json!({
            "file": self.target.entry.path.display().to_string(),
            "test": self.target.invocation.test,
            "host": self.target.host.major_only(),
            "executor": self.executor,
            "verdict": self.verdict(),
            "reason": self.reason(),
            "coverage": coverage,
            "samples": samples,
            "duration_ms": self.duration.as_millis() as u64,
            "failure": failure.as_ref().map(|failure| self.failure_to_json(failure, saved)),
        })
    }

    fn failure_to_json(&self, failure: &Failure, saved: Option<&Path>) -> Value {
        let placed = |at: &Option<Location>| at.as_ref().map(|at| self.place(at));
        let rival = |Rival { what, at, nth }: &Rival| json!({ "what": what, "at": placed(at), "nth": nth });
        let race = match &failure.diagnosis {
            Diagnosis::Race { failing, passing, passing_outcome } => Some(
                json!({ "failing": rival(failing), "passing": rival(passing), "passing_outcome": passing_outcome }),
            ),
            _ => None,
        };
        let error = failure.result.error.as_ref();
        json!({
            "outcome": failure.result.outcome,
            "error": error.map(|error| json!({ "message": error.message, "at": placed(&error.at), "report": error.report })),
            "stderr": failure.stderr,
            "stall_ms": failure.result.stall_ms,
            "may_need_less": failure.may_need_less,
            "departures": failure.departures,
            "needs": failure.needs,
            "race": race,
            "schedule": saved.map(|path| path.display().to_string()),
        })
    }
}
