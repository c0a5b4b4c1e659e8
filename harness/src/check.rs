//! Checking programs and test files: what there is to check in them, and what came of each.

mod discover;
mod finding;
mod junit;
mod runner;
mod schedule_file;
mod target;
mod text;

pub(crate) use discover::files_in;
pub(crate) use finding::{CheckVerdict, Finding};
pub(crate) use junit::junit;
use loopcheck_core::{Completeness, Host};
use loopcheck_hosted::node::{Invocation, Runner};
use loopcheck_model::{CheckOptions, Checked};
pub(crate) use schedule_file::ScheduleFile;
pub(crate) use target::Target;
pub(crate) use text::{describe, summary};

use crate::{InputError, ModelPool, model::Note};

/// Puts the model's check to targets.
pub(crate) struct Checker<'a> {
    pub model: &'a ModelPool,
    /// Called with the number of schedules that were tried since the last call.
    pub on_progress: &'a (dyn Fn(usize) + Sync),
}

impl Checker<'_> {
    pub fn check<'a>(&self, target: Target<'a>, options: CheckOptions) -> Result<Finding<'a>, InputError> {
        let Target { entry, host, invocation } = &target;
        let on_note = |note| {
            if let Note::Tried(schedules) = note {
                (self.on_progress)(schedules);
            }
        };
        let options = CheckOptions { must_exit: invocation.test.is_some(), ..options };
        let start = std::time::Instant::now();
        let (mut checked, executor) = match entry.lack_of(*host).or_else(|| lack_of_host(*host)) {
            Some(lack) => (refused(lack), String::new()),
            None => (self.model.check(&entry.case.program, *host, invocation, options, &on_note))
                .map_err(|error| entry.blame(&error))?,
        };
        if let Some(reason) = checked.failure.as_ref().and_then(|failure| runner::lack(failure, &target)) {
            checked = refused(reason);
        }
        // A test may skip itself once it runs.
        let is_skipped = invocation.test.is_some() && checked.tests.iter().any(|test| test.is_skipped);
        Ok(Finding { target, checked, executor, duration: start.elapsed(), is_skipped })
    }

    /// Checks a file with none of its tests running. For a program, that is the whole check.
    pub fn check_file<'a>(
        &self,
        target: Target<'a>,
        options: CheckOptions,
    ) -> Result<Finding<'a>, InputError> {
        let finding = self.check(target, options)?;
        let Finding { target, checked, .. } = &finding;
        if checked.failure.as_ref().is_some_and(|failure| runner::needs_mocha(failure, target)) {
            let invocation = Invocation { runner: Some(Runner::Mocha), ..target.invocation.clone() };
            return self.check(Target { invocation, ..target.clone() }, options);
        }
        Ok(finding)
    }
}

fn lack_of_host(host: Host) -> Option<String> {
    host.is_subset()
        .then(|| format!("{host}, where a run has no status to fail with; `explore` lists its logs"))
}

fn refused(reason: String) -> Checked {
    Checked::untried(Completeness::Unsupported(reason))
}
