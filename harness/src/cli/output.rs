//! Standard output, standard error and files. Nothing here panics on a closed pipe.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use indicatif::{ProgressBar, ProgressStyle};
use loopcheck_reports::{visible, visible_lines, write_atomically};
use serde::Serialize;

use super::Error;
use crate::{
    InputError,
    text::{RED, YELLOW, paint},
};

pub(super) fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Prints text for people. Its colours stay only where they are wanted.
pub(crate) fn print(text: &str) -> Result<(), Error> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print_plain(&plain(text)),
        _ => print_plain(text),
    }
}

/// Prints text exactly as it is.
pub(crate) fn print_plain(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => "standard output was closed before everything was written".into(),
        _ => format!("standard output cannot be written: {error}").into(),
    })
}

/// Prints one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print_plain(&(serde_json::to_string(value)? + "\n"))
}

/// Prints a line on standard error.
pub(crate) fn note(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr().lock(), "{}", text.trim_end());
}

/// Prints a warning on standard error.
pub(crate) fn warn(message: &str) {
    note(&format!("{}: {}", paint(YELLOW.bold(), "warning"), visible(message)));
}

/// Shows an error on standard error, with the line at fault if it has one.
pub(crate) fn complain(error: &(dyn std::error::Error + 'static)) {
    let annotated = error.downcast_ref::<InputError>().and_then(InputError::annotated);
    note(
        &annotated.unwrap_or_else(|| {
            format!("{}: {}", paint(RED.bold(), "error"), visible_lines(&error.to_string()))
        }),
    );
}

/// A progress bar on standard error, which shows only on a terminal.
pub(crate) fn progress(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    ProgressBar::new(length as u64).with_style(style.expect("the template is valid"))
}

/// Replaces a file, or leaves it as it was.
pub(crate) fn write_file(path: &Path, contents: &str) -> Result<(), Error> {
    write_atomically(path, contents).map_err(|error| unwritable(path, &error))
}

/// Writes a whole file, unless there is one already.
pub(crate) fn write_new_file(path: &Path, contents: &str) -> Result<(), Error> {
    let written = draft_beside(path).and_then(|mut draft| {
        draft.write_all(contents.as_bytes())?;
        Ok(draft.persist_noclobber(path)?)
    });
    match written {
        Ok(_) => Ok(()),
        Err(_) if path.exists() => {
            Err(InputError::new(path, "this exists already, and was left as it is").into())
        }
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Finds out before a long run that its output would have nowhere to go.
pub(crate) fn check_writable(path: &Path) -> Result<(), Error> {
    let checked = match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => Ok(()),
        _ => draft_beside(path).map(drop),
    };
    checked.map_err(|error| unwritable(path, &error))
}

/// Refuses an output file that is one of the command's own inputs.
pub(crate) fn refuse_to_replace(
    out: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let Ok(real) = fs::canonicalize(out) else { return Ok(()) };
    match inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        true => Err(InputError::new(out, "this is also an input; give --out another name").into()),
        false => Ok(()),
    }
}

fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    tempfile::Builder::new().prefix(".loopcheck").make_in(folder, |path| fs::File::create_new(path))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    InputError::new(path, format!("cannot be written: {error}")).into()
}

/// `text` without its colours.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
