//! `loopcheck new --record`.

use loopcheck_core::{Engine, Limits, Program, RunOptions};
use loopcheck_reports::visible;
use loopcheck_runtimes::Config;

use crate::{
    Case, Entry, Expectation, HostKey, InputError, ModelError, ModelPool,
    cli::output,
    diff::{NoRecording, record},
    error::Error,
    judge::is_about_a_missing_module,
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
    // The case will hold the program away from its folder.
    let alone = Program { path: None, ..entry.case.program.clone() };
    let recording = match record(engine.as_ref(), &alone, model.limits()) {
        Ok(recording) => recording,
        Err(NoRecording::Error(cause)) => return Err(InputError::new(&entry.path, cause).into()),
        Err(NoRecording::Unfit(reason)) => return Ok(give_up(&reason)),
    };
    if entry.is_bare() && !holds_in_place(&recording.expectation, entry, engine.as_ref(), model.limits()) {
        return Err(depends_on_its_folder(entry).into());
    }
    if let Some(error) =
        recording.error.as_ref().filter(|error| entry.is_bare() && is_about_a_missing_module(error))
    {
        return Err(InputError::new(&entry.path, format!("the program cannot load a module: {error}")).into());
    }
    if recording.is_silent {
        if let Err(error @ ModelError::Syntax(_)) = model.check_syntax(&alone, engine.info().host) {
            return Err(entry.blame(&error).into());
        }
        let error = recording.error.map(|error| format!(" ({error})"));
        return Ok(give_up(&format!("no run printed a line{}", error.unwrap_or_default())));
    }
    Ok(Some(recording.into_case(entry.case.clone(), hosts)))
}

fn give_up(reason: &str) -> Option<Case> {
    output::note(&visible(&format!("nothing was recorded: {reason}")));
    None
}

/// Whether the program, where it is stored, prints what it did alone.
fn holds_in_place(expectation: &Expectation, entry: &Entry, engine: &dyn Engine, limits: Limits) -> bool {
    /// One run might print a rare log that the recording lacks.
    const TRIES: u32 = 3;
    let run = |attempt| engine.run(&entry.case.program, &RunOptions { attempt, limits });
    (0..TRIES).any(|attempt| run(attempt).is_ok_and(|outcome| expectation.accepts(&outcome)))
}

pub(super) fn depends_on_its_folder(entry: &Entry) -> InputError {
    let message =
        "the log depends on the files around this program; run it as it is, or write a case with `files`";
    InputError::new(&entry.path, message)
}
