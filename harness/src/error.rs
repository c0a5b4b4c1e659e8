//! Input that cannot be used, and where it is.

use std::{fmt, fs, io, path::Path};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use loopcheck_reports::visible;

/// Why a command stopped. Any error converts to it, and so does text.
pub(crate) type Error = Box<dyn std::error::Error + Send + Sync>;

/// A fault in a user's file. It displays as `FILE:LINE:COLUMN: MESSAGE`, safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    file: String,
    message: String,
    position: Option<Position>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Position {
    line: usize,
    column: usize,
    excerpt: String,
}

impl InputError {
    pub(crate) fn new(file: &Path, message: impl ToString) -> Self {
        Self { file: file.display().to_string(), message: message.to_string(), position: None }
    }

    /// Points at a line and a column of `text`, both from 1. A place past the end means the end.
    pub(crate) fn at(mut self, text: &str, line: usize, column: usize) -> Self {
        let (index, excerpt) = text.lines().enumerate().take(line.max(1)).last().unwrap_or_default();
        let column = if index + 1 < line { excerpt.chars().count() + 1 } else { column.max(1) };
        self.position = Some(Position { line: index + 1, column, excerpt: excerpt.to_owned() });
        self
    }

    /// The line at fault, from 1, if there is one.
    pub fn line(&self) -> Option<usize> {
        self.position.as_ref().map(|position| position.line)
    }

    /// The message above the line at fault, in colour.
    pub(crate) fn annotated(&self) -> Option<String> {
        let Position { line, column, excerpt } = self.position.as_ref()?;
        let offset = excerpt.char_indices().nth(column - 1).map_or(excerpt.len(), |(offset, _)| offset);
        // Such a character has two bytes, so the offset still holds.
        let excerpt: String = excerpt.replace(|c: char| c.is_control() && !c.is_ascii(), "??");
        let snippet = Snippet::source(excerpt)
            .path(visible(&self.file))
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(offset..offset));
        let report = Level::ERROR.primary_title(visible(&self.message)).element(snippet);
        Some(Renderer::styled().render(&[report]))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(&self.file))?;
        if let Some(Position { line, column, .. }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", visible(&self.message))
    }
}

impl std::error::Error for InputError {}

/// Every value, or else every error, so that a user learns of all bad files at once.
pub(crate) fn all_or_errors<T>(
    results: impl IntoIterator<Item = Result<T, InputError>>,
) -> Result<Vec<T>, Vec<InputError>> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error),
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

/// Reads a user's text file.
pub(crate) fn read_text(path: &Path) -> Result<String, InputError> {
    decode(path, fs::read(path))
}

/// UTF-8 as text, without its byte-order mark.
pub(crate) fn decode(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<String, InputError> {
    let bytes = bytes.map_err(|error| InputError::new(path, format!("cannot be read: {error}")))?;
    match str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(error) => {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            let error = InputError::new(path, "this is not UTF-8; save it in that encoding");
            Err(error.at(&String::from_utf8_lossy(&bytes), line, 1))
        }
    }
}
