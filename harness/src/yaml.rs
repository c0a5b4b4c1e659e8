//! YAML as a tree of text: in a log, `1.10`, `007` and `null` are what was typed.

mod events;
mod node;
mod tree;

use std::path::Path;

use events::{Mark, SyntaxError};
pub(crate) use node::{Fault, Fields, Node, Value};
use tree::{ParseError, parse};

use crate::InputError;

/// Parses `text` and gives its root to `read`, turning any fault into an error with a position.
pub(crate) fn read<T>(
    file: &Path,
    text: &str,
    read: impl FnOnce(&Node) -> Result<T, Fault>,
) -> Result<T, InputError> {
    refuse_control_characters(file, text)?;
    let error_at = |at: Mark, message: &str| InputError::new(file, message).at(text, at.line, at.column);
    match parse(text) {
        Ok(root) => read(&root).map_err(|fault| error_at(fault.at, &fault.message)),
        Err(ParseError::Syntax(SyntaxError { problem, at })) => {
            Err(error_at(at, &format!("invalid YAML: {problem}; {}", hint(text, at.line))))
        }
        Err(ParseError::TooDeep(at)) => Err(error_at(
            at,
            "YAML's lists and maps nest too deeply here; if this is text, put it in quotes or under `|`",
        )),
        Err(ParseError::TooManyAliases(at)) => {
            Err(error_at(at, "the aliases up to here repeat too much text"))
        }
        Err(ParseError::SecondDocument(at)) => {
            Err(error_at(at, "a second YAML document starts here; give each a file of its own"))
        }
        Err(ParseError::Empty) => Err(InputError::new(file, "the file is empty")),
    }
}

/// The line and column at which the value of a top-level key starts.
pub(crate) fn place_of_value(text: &str, key: &str) -> Option<(usize, usize)> {
    let root = parse(text).ok()?;
    let Mark { line, column } = root.entries().ok()?.get(key)?.start;
    Some((line, column))
}

/// The parser refuses them too, but does not say on which line.
fn refuse_control_characters(file: &Path, text: &str) -> Result<(), InputError> {
    let is_refused = |c: char| {
        c.is_control() && !matches!(c, '\t' | '\r' | '\u{85}') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let found = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((number, line.chars().position(is_refused)? + 1)));
    found.map_or(Ok(()), |(line, column)| {
        let message = r#"YAML cannot hold this control character; write an escape, such as "\e" or "\x07""#;
        Err(InputError::new(file, message).at(text, line, column))
    })
}

/// The likeliest fix for a syntax error on `line`.
fn hint(text: &str, line: usize) -> &'static str {
    let nearby: Vec<_> = text.lines().skip(line.saturating_sub(2)).take(2).collect();
    if nearby.iter().any(|line| line.starts_with("```")) {
        "remove the Markdown fence around the file"
    } else if nearby.iter().any(|line| line.contains('\u{a0}')) {
        "replace the no-break spaces (U+00A0) with plain ones"
    } else if nearby.iter().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        "indent with spaces, not tabs"
    } else {
        "check the indentation, and put quotes around text that starts with a symbol or holds `: `"
    }
}
