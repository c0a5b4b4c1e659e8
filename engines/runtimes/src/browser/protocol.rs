//! What we and the runner's page say to each other. `runner/host.js` and `runner/run.js` are its side.

use serde::{Deserialize, Serialize};

use super::job::Job;

/// What we tell the page.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Instruction<'a> {
    Run(&'a Job<'a>),
    /// Asks for [`Report::Alive`].
    Ping,
}

/// What the page tells us.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Report {
    /// It can take a job.
    Ready,
    /// The last program left something behind in it.
    Tainted,
    /// The program is about to load.
    Started,
    /// Its event loop turns.
    Alive,
    /// The program has run tasks since the last ping.
    Tasks,
    /// It is in a long run of microtasks.
    Microtasks,
    /// The start of a long text.
    Piece(String),
    /// The text of one `console.log`, or the rest of it.
    Print(String),
    /// The program read geometry.
    Read,
    /// It wants a click at this point.
    Click(i64, i64),
    /// It wants this key pressed.
    Key(String),
    /// A dialog is about to open (true), or has closed (false).
    Dialog(bool),
    /// The run is over.
    End(Ending),
    /// The run is over: the program uses this.
    Unsupported(String),
}

/// The ends that a page can see for itself.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Ending {
    Idle,
    /// All that is left is due after the timeout.
    OutOfTime,
}
