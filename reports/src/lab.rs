//! The lab: a page that steps through the model's traces.

mod deciding;
mod lesson;
mod pack;

pub use lesson::{HostLogs, Lesson};

use crate::{page, visible};

/// The whole page. With several lessons it is a tour, which asks for a prediction before it shows a log.
pub fn lab_page(lessons: &[Lesson]) -> String {
    page::render("lab", &title(lessons), pack::LabData::of(lessons))
}

/// The page that `lab --serve` gives. It posts each lesson's text to `explore`, and expects [`lab_data`].
pub fn lab_page_with_editor(lessons: &[Lesson]) -> String {
    page::render("lab", &title(lessons), pack::LabData::of(lessons).with_editor())
}

/// The lessons as JSON, in the form that the page reads.
pub fn lab_data(lessons: &[Lesson]) -> String {
    serde_json::to_string(&pack::LabData::of(lessons)).expect("the lab's data is plain")
}

fn title(lessons: &[Lesson]) -> String {
    match lessons {
        [only] => format!("{} in the lab", visible(&only.case.id)),
        _ => "A tour of the event loop".to_owned(),
    }
}
