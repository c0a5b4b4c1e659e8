//! `loopcheck new --record`.

use loopcheck_core::{Engine, Limits, Program, RunOptions};
use loopcheck_reports::visible;
use loopcheck_runtimes::Config;

use crate::{
    Case, Entry, Expectation, HostKey, InputError, ModelError, ModelPool,
    cli::{Error, output},
    diff::{NoRecording, record},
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
    let reason = match record(engine.as_ref(), &alone, model.limits()) {
        Ok(recording) => {
            if entry.is_bare()
                && !holds_in_place(&recording.expectation, entry, engine.as_ref(), model.limits())
            {
                return Err(depends_on_its_folder(entry).into());
            }
            return Ok(Some(recording.into_case(entry.case.clone(), hosts)));
        }
        Err(NoRecording::Error(cause)) => return Err(InputError::new(&entry.path, cause).into()),
        Err(NoRecording::Unfit(reason)) => reason,
        Err(NoRecording::Silent(Some(error))) if entry.is_bare() && is_about_a_missing_module(&error) => {
            return Err(depends_on_its_folder(entry).into());
        }
        Err(NoRecording::Silent(error)) => {
            if let Err(error @ ModelError::Syntax(_)) = model.check_syntax(&alone, engine.info().host) {
                return Err(entry.blame(&error).into());
            }
            format!("no run printed a line{}", error.map(|error| format!(" ({error})")).unwrap_or_default())
        }
    };
    output::note(&visible(&format!("nothing was recorded: {reason}")));
    Ok(None)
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
