//! The built-in lessons.

use loopcheck_core::{Completeness, Host, Limits};
use loopcheck_hosted::node::MAJORS;
use loopcheck_reports::{HostLogs, Lesson};

use super::lesson::LessonMaker;
use crate::{Entry, InputError, ModelError, model::users_node};

/// Only the lesson on starvation comes near this, and the usual limit takes seconds to reach.
const MOST_MICROTASKS: usize = 5_000;

macro_rules! lesson_files {
    ($($id:literal),*) => { [$(($id, include_str!(concat!("tour/", $id, ".yaml")))),*] };
}

const FILES: [(&str, &str); 10] = lesson_files![
    "classic-ordering",
    "starvation",
    "await",
    "rendering",
    "two-clicks",
    "node-phases",
    "timer-clamps",
    "forced-layout",
    "streams",
    "race"
];

/// This lesson runs Node's own library, which the embedded executor lacks.
pub(super) const NEEDS_NODE: &str = "streams";

/// A lesson, and a line that a reader may expect of it though it never comes.
const NEVER_PRINTED: [(&str, &str); 1] = [("starvation", "timer")];

pub(super) fn limits(usual: Limits) -> Limits {
    Limits { microtasks: usual.microtasks.min(MOST_MICROTASKS), ..usual }
}

/// The lessons that are for any of the `chosen` hosts, or all if there are none.
pub(super) fn entries(chosen: &[Host]) -> Result<Vec<Entry>, InputError> {
    let mut entries = Vec::new();
    for (id, text) in FILES {
        let mut entry = Entry::built_in(id, text)?;
        entry.case.program.is_built_in = id != NEEDS_NODE;
        if !hosts(&entry, chosen).is_empty() {
            entries.push(entry);
        }
    }
    Ok(entries)
}

fn hosts(entry: &Entry, chosen: &[Host]) -> Vec<Host> {
    match chosen {
        [] if entry.id == NEEDS_NODE => vec![users_node()],
        [] => entry.hosts(),
        _ => chosen.iter().copied().filter(|host| entry.runs_on(*host, &[])).collect(),
    }
}

/// One of the tour's entries, which the reader may have edited.
pub(super) fn lesson(maker: &LessonMaker, entry: &Entry, chosen: &[Host]) -> Result<Lesson, ModelError> {
    let mut lesson = maker.lesson(entry, hosts(entry, chosen))?;
    if entry.case.program.is_built_in {
        let lines = NEVER_PRINTED.iter().filter(|(id, _)| *id == entry.id);
        lesson.never_printed = lines.map(|(_, line)| (*line).to_owned()).collect();
    }
    let lacks_node = |logs: &&mut HostLogs| {
        entry.id == NEEDS_NODE && !maker.model.has_real_executor(logs.host, &entry.case.program)
    };
    for logs in lesson.hosts.iter_mut().filter(lacks_node) {
        if let Completeness::Unsupported(reason) = &mut logs.status {
            *reason = format!(
                "Node's own streams, without a real Node. Put Node {} or later on PATH, and run `loopcheck lab` again",
                MAJORS.start()
            );
        }
    }
    Ok(lesson)
}
