//! The words for something that runs.

use loopcheck_core::{Cause, Rule};

/// Something that runs, in words.
#[derive(Debug, Clone)]
pub struct Label {
    pub noun: String,
    pub rule: Rule,
    pub line: Option<u32>,
    /// The file that `line` is in, unless that is the entry point.
    pub file: Option<String>,
}

impl Label {
    /// A label that belongs to no line.
    pub fn new(noun: impl Into<String>, rule: Rule) -> Label {
        Label { noun: noun.into(), rule, line: None, file: None }
    }

    /// As an item of a queue or of the stack.
    pub fn text(&self) -> String {
        self.place().map_or_else(|| self.noun.clone(), |place| format!("{}, {place}", self.noun))
    }

    /// As part of a sentence.
    pub(crate) fn name(&self) -> String {
        let subject = if self.noun.starts_with("after ") { "the code " } else { "" };
        let place = self.place().map_or(String::new(), |place| format!(" ({place})"));
        format!("{subject}{}{place}", self.noun)
    }

    pub(crate) fn line_in_entry(&self) -> Option<u32> {
        self.line.filter(|_| self.file.is_none())
    }

    pub(super) fn cause(&self) -> Cause {
        Cause { label: self.name(), rule: self.rule }
    }

    fn place(&self) -> Option<String> {
        let line = self.line?;
        Some(self.file.as_ref().map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}")))
    }
}
