//! How a command ends, and what it says about input that it doubts or refuses.

use super::output;
use crate::{Entry, Host, InputError, error::Error};

/// How a command went. Of several, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// All is well.
    Success,
    /// The model could not give a whole answer.
    Partial,
    /// A failure, a finding or a forbidden log.
    Failure,
    /// Bad usage, bad input, or an engine that could not run.
    Error,
    /// That of the program which was run.
    Programs(u8),
}

impl Status {
    pub(super) fn code(self) -> u8 {
        match self {
            Status::Success => 0,
            Status::Failure => 1,
            Status::Error => 2,
            Status::Partial => 3,
            Status::Programs(code) => code,
        }
    }
}

/// Shows each error, and gives one that sums them up.
pub(super) fn refuse(mut errors: Vec<InputError>) -> Error {
    if errors.len() == 1 {
        return errors.remove(0).into();
    }
    errors.iter().for_each(|error| output::complain(error));
    format!("{} files cannot be used, so nothing ran", errors.len()).into()
}

/// On the wrong host a program just throws, which a browser's log does not show.
pub(super) fn warn_of_other_host(entry: &Entry, host: Host) {
    // A subset refuses what it lacks, by name.
    if !host.is_subset() && entry.hosts().iter().all(|own| own.is_node() != host.is_node()) {
        let own = if host.is_node() { "a browser" } else { "Node" };
        output::warn(&format!(
            "{} seems to be written for {own}, and may throw on {host}",
            entry.path.display()
        ));
    }
}
