//! What the lab shows.

use loopcheck_core::{Completeness, Exploration, Host, Permitted, Trace};

use crate::Case;

/// A program, and what the model says of it on each host.
#[derive(Debug, Clone)]
pub struct Lesson {
    /// The program, with its title and notes.
    pub case: Case,
    /// Shown side by side.
    pub hosts: Vec<HostLogs>,
    /// Lines that are in no log, and that a reader may put in a guess all the same.
    pub never_printed: Vec<String>,
}

/// A program's logs on one host.
#[derive(Debug, Clone)]
pub struct HostLogs {
    /// Whose rules.
    pub host: Host,
    /// Whether `logs` holds every ordinary log.
    pub status: Completeness,
    /// Whether every schedule was followed to its end or to a limit.
    pub search_finished: bool,
    /// Whether `logs` also holds every log that needs a stall.
    pub with_every_stall: bool,
    /// Whether the traces show the code after an `await` even if it prints and schedules nothing.
    pub shows_every_await: bool,
    /// The permitted logs. A guess is judged against all of them.
    pub logs: Vec<Permitted>,
    /// Schedules for some or all of those logs.
    pub traces: Vec<Trace>,
}

impl HostLogs {
    /// The logs that an exploration found, with no traces yet.
    pub fn new(host: Host, Exploration { status, search_finished, outcomes, .. }: Exploration) -> Self {
        Self {
            host,
            status,
            search_finished,
            with_every_stall: false,
            shows_every_await: true,
            logs: outcomes,
            traces: Vec::new(),
        }
    }
}
