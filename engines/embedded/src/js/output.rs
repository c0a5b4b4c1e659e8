//! What a program prints, line by line. Text that a real host would print otherwise is refused.

use boa_engine::{Context, JsResult};

use super::{
    boa_messages,
    compiled::is_in_program,
    kernel::{kernel, state},
    recording,
    rewrite::{HIDDEN_DOT, HIDDEN_GLOBAL},
    stop::{check_running, incomplete, refuse},
    text::{UNKNOWABLE, is_unknowable},
};

#[derive(Default)]
struct Output {
    /// The lines of the current command.
    lines: Vec<String>,
    /// Output since the last line break.
    unfinished_line: String,
    lines_printed: usize,
}

/// The lines that were printed since this was last called.
pub(super) fn take_lines(js: &mut Context) -> Vec<String> {
    std::mem::take(&mut state::<Output>(js).lines)
}

/// Prints a line.
pub(crate) fn print(js: &mut Context, line: &str) -> JsResult<()> {
    write(js, line)?;
    write(js, "\n")
}

/// Ends a line that was left unfinished, as the end of the output does.
pub(crate) fn flush(js: &mut Context) -> JsResult<()> {
    if state::<Output>(js).unfinished_line.is_empty() { Ok(()) } else { write(js, "\n") }
}

/// Prints text that need not end its line.
pub(crate) fn write(js: &mut Context, text: &str) -> JsResult<()> {
    check_running(js)?;
    check_printable(js, text)?;
    kernel(js).clock.note_progress();
    for (at, part) in text.split('\n').enumerate() {
        if at > 0 {
            end_line(js)?;
        }
        state::<Output>(js).unfinished_line.push_str(part);
    }
    Ok(())
}

fn end_line(js: &mut Context) -> JsResult<()> {
    let limit = kernel(js).limits.lines;
    let output = state::<Output>(js);
    if output.lines_printed == limit {
        return Err(incomplete(js, format!("it prints more than {limit} lines (raise --max-lines)")));
    }
    output.lines_printed += 1;
    let line = std::mem::take(&mut output.unfinished_line);
    recording::line_printed(js, &line);
    state::<Output>(js).lines.push(line);
    Ok(())
}

fn check_printable(js: &mut Context, text: &str) -> JsResult<()> {
    if is_unknowable(text) {
        // The program may have cut one of the marks off.
        let what = text.split_once(UNKNOWABLE.0).and_then(|(_, rest)| rest.split_once(UNKNOWABLE.1));
        let what = what.map_or("part of a message, a stack trace or a path", |(what, _)| what);
        return Err(refuse(js, format!("printing text that differs between runs or engines ({what})")));
    }
    // The model shows a host's function as native code.
    if [HIDDEN_DOT, HIDDEN_GLOBAL, "{ [native code] }"].iter().any(|mark| text.contains(mark)) {
        return Err(refuse(js, "printing the source of this function"));
    }
    if ["GMT+", "GMT-"].iter().any(|zone| text.contains(zone) && !is_in_program(zone, js)) {
        return Err(refuse(js, "printing a date in the local time zone"));
    }
    if boa_messages::has_message(text, js) {
        return Err(refuse(js, "printing the message of an error that the engine made"));
    }
    Ok(())
}
