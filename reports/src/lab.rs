//! The lab: a page that steps through the model's traces.

mod deciding;
mod pack;

use loopcheck_core::{Completeness, Exploration, Host, Permitted, Trace};

use crate::{Case, page};

/// A program, and what the model says of it on each host.
#[derive(Debug, Clone)]
pub struct Lesson {
    /// The program, with its title and notes.
    pub case: Case,
    /// Shown side by side.
    pub hosts: Vec<HostLogs>,
}

/// A program's logs on one host.
#[derive(Debug, Clone)]
pub struct HostLogs {
    /// Whose rules.
    pub host: Host,
    /// Whether `logs` holds every ordinary log.
    pub status: Completeness,
    /// Whether it also holds every log that needs a stall.
    pub with_every_stall: bool,
    /// The permitted logs. A guess is judged against all of them.
    pub logs: Vec<Permitted>,
    /// Schedules for some or all of those logs.
    pub traces: Vec<Trace>,
}

impl HostLogs {
    /// The logs that an exploration found, with no traces yet.
    pub fn new(host: Host, Exploration { status, outcomes, .. }: Exploration) -> Self {
        Self { host, status, with_every_stall: false, logs: outcomes, traces: Vec::new() }
    }
}

/// The whole page. With several lessons it is a tour, which asks for a prediction before it shows a log.
pub fn lab_page(lessons: &[Lesson]) -> String {
    let title = match lessons {
        [only] => format!("{} in the lab", crate::visible(&only.case.id)),
        _ => "A tour of the event loop".to_owned(),
    };
    page::render("lab", &title, pack::Data::of(lessons))
}
