//! What a case says about a page and its user, for a page that has no case.

use loopcheck_core::{Input, Watch};
use serde::{Deserialize, Serialize};

use super::Entry;
use crate::InputError;

/// One visit to a page. The fields are those of [`loopcheck_core::Program`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Visit {
    pub input: Vec<Input>,
    pub answers: Vec<String>,
    pub hidden: bool,
    pub watch: Watch,
}

impl Visit {
    pub fn is_empty(&self) -> bool {
        *self == Visit::default()
    }

    /// The visit that a bare program was given. A case describes its own.
    pub fn of(entry: &Entry) -> Visit {
        if !entry.is_bare() {
            return Visit::default();
        }
        let program = &entry.case.program;
        Visit {
            input: program.input.clone(),
            answers: program.answers.clone(),
            hidden: program.hidden,
            watch: program.watch.clone(),
        }
    }

    /// Gives this visit to a bare program.
    pub fn apply(&self, mut entry: Entry) -> Result<Entry, InputError> {
        if self.is_empty() {
            return Ok(entry);
        }
        if !entry.is_bare() {
            let message = "flags such as --click are for a plain page; \
                           a case has the keys `input`, `answers`, `hidden` and `watch`";
            return Err(InputError::new(&entry.path, message));
        }
        let program = &mut entry.case.program;
        let Visit { input, answers, hidden, watch } = self.clone();
        program.input = input;
        program.answers = answers;
        program.hidden = hidden;
        program.watch = watch;
        Ok(entry)
    }
}
