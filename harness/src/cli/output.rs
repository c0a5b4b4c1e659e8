//! Standard output and standard error. Nothing here panics on a closed pipe.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use loopcheck_reports::{visible, visible_lines};
use serde::Serialize;

use crate::{
    InputError,
    error::Error,
    text::{RED, YELLOW, paint, plain},
};

pub(super) fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Prints text for people. Its colours stay only where they are wanted.
pub(super) fn print(text: &str) -> Result<(), Error> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print_plain(&plain(text)),
        _ => print_plain(text),
    }
}

/// Prints text exactly as it is.
pub(super) fn print_plain(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => "standard output was closed before everything was written".into(),
        _ => format!("standard output cannot be written: {error}").into(),
    })
}

/// Prints one line of JSON.
pub(super) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print_plain(&(serde_json::to_string(value)? + "\n"))
}

/// Prints a line on standard error.
pub(super) fn note(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr().lock(), "{}", text.trim_end());
}

/// Prints a warning on standard error.
pub(super) fn warn(message: &str) {
    note(&format!("{}: {}", paint(YELLOW.bold(), "warning"), visible(message)));
}

/// Shows an error on standard error, with the line at fault if it has one.
pub(super) fn complain(error: &(dyn std::error::Error + 'static)) {
    let annotated = error.downcast_ref::<InputError>().and_then(InputError::annotated);
    note(
        &annotated.unwrap_or_else(|| {
            format!("{}: {}", paint(RED.bold(), "error"), visible_lines(&error.to_string()))
        }),
    );
}

/// A progress bar on standard error, which shows only on a terminal.
pub(super) fn progress(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    ProgressBar::new(length as u64).with_style(style.expect("the template is valid"))
}
