//! What the served lab does with the text in its editor. No file is ever written.

use loopcheck_core::Host;
use loopcheck_reports::{Lesson, lab_data, lab_page_with_editor};
use serde::Deserialize;
use serde_json::json;

use super::{
    lesson::{self, LessonMaker},
    tour,
};
use crate::{Entry, ModelError, error::Error};

/// The lesson that a reader starts from, where no file is given.
pub(super) const OWN_CODE_ID: &str = "your-code";
pub(super) const OWN_CODE: &str = include_str!("tour/your-code.js");

/// What the page sends after each change.
#[derive(Deserialize)]
pub(super) struct Edit {
    lesson: String,
    source: String,
}

pub(super) struct Editor {
    /// The user's program, which comes first.
    pub own: Entry,
    pub own_maker: LessonMaker,
    pub tour: Vec<Entry>,
    pub tour_maker: LessonMaker,
    /// Those that `--host` names.
    pub hosts: Vec<Host>,
}

impl Editor {
    pub fn page(&self) -> String {
        let lessons: Vec<_> = [&self.own].into_iter().chain(&self.tour).map(lesson::unexplored).collect();
        lab_page_with_editor(&lessons)
    }

    /// JSON for the page: the lesson's data, or an `error` with its `line`.
    pub fn explore(&self, edit: Edit) -> String {
        match self.lesson(edit) {
            Ok(lesson) => lab_data(&[lesson]),
            Err(error) => match error.downcast_ref() {
                Some(ModelError::Syntax(syntax)) => {
                    json!({ "error": format!("Syntax error: {syntax}"), "line": syntax.line }).to_string()
                }
                _ => json!({ "error": error.to_string() }).to_string(),
            },
        }
    }

    fn lesson(&self, Edit { lesson: id, source }: Edit) -> Result<Lesson, Error> {
        if id == self.own.id {
            let entry = self.own.with_source(source, &self.own_maker.model)?;
            return Ok(self.own_maker.lesson(&entry, lesson::hosts_of(&entry, &self.hosts))?);
        }
        let entry = self.tour.iter().find(|entry| entry.id == id).ok_or("there is no such lesson")?;
        if source == entry.case.program.source {
            return Ok(tour::lesson(&self.tour_maker, entry, &self.hosts)?);
        }
        let entry = entry.with_source(source, &self.own_maker.model)?;
        Ok(tour::lesson(&self.own_maker, &entry, &self.hosts)?)
    }
}
