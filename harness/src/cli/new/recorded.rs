//! `loopcheck new --record`.

use loopcheck_core::{Engine, Host, Limits, Program, RunOptions};
use loopcheck_reports::visible;
use loopcheck_runtimes::Config;

use super::detached::Detached;
use crate::{
    Case, Entry, Expectation, HostKey, InputError, ModelError, ModelPool,
    cli::output,
    diff::{NoRecording, record},
    error::Error,
    missing_module,
    roster::{self, Member},
};

/// The case with the logs of the engine `spec`, if they make one.
pub(super) fn case(
    entry: &Entry,
    spec: &str,
    config: &Config,
    hosts: &[HostKey],
    model: &ModelPool,
) -> Result<Option<Case>, Error> {
    roster::check_temporary_folder()?;
    let engine = Member::open(spec, config)?.runtime;
    let engine = engine.ok_or("--record takes a real runtime; without it, `new` asks the model")?;
    // A page has to run in its folder to show what it loads. Any other program may write there.
    let records_in_place = !entry.is_bare() || engine.info().host == Host::Browser;
    let in_place = &entry.case.program;
    let recorded = if records_in_place { in_place.clone() } else { Detached::of(entry)?.program };
    let recording = match record(engine.as_ref(), &recorded, model.limits()) {
        Ok(recording) => recording,
        Err(NoRecording::Error(cause)) => return Err(InputError::new(&entry.path, cause).into()),
        Err(NoRecording::Unfit(reason)) => return Ok(give_up(&reason)),
    };
    let mut case = entry.case.clone();
    if entry.is_bare() {
        let detached = Detached::of(entry)?;
        let other = if records_in_place { &detached.program } else { in_place };
        if !holds_for(other, &recording.expectation, engine.as_ref(), model.limits()) {
            return Err(detached.differs(entry).into());
        }
        case.program = detached.program;
    }
    if entry.is_bare()
        && let Some(reason) = recording.error.as_deref().and_then(missing_module::explain)
    {
        return Err(InputError::new(&entry.path, reason).into());
    }
    if recording.is_silent {
        if let Err(error @ ModelError::Syntax(_)) = model.check_syntax(&recorded, engine.info().host) {
            return Err(entry.blame(&error).into());
        }
        let error = recording.error.map(|error| format!(" ({error})"));
        return Ok(give_up(&format!("no run printed a line{}", error.unwrap_or_default())));
    }
    Ok(Some(recording.into_case(case, hosts)))
}

fn give_up(reason: &str) -> Option<Case> {
    output::note(&visible(&format!("nothing was recorded: {reason}")));
    None
}

/// Whether `program` prints what was recorded in the other place.
fn holds_for(program: &Program, expectation: &Expectation, engine: &dyn Engine, limits: Limits) -> bool {
    /// One run might print a rare log that the recording lacks.
    const TRIES: u32 = 3;
    let run = |attempt| engine.run(program, &RunOptions { attempt, limits });
    (0..TRIES).any(|attempt| run(attempt).is_ok_and(|outcome| expectation.accepts(&outcome)))
}
