//! What the model and the page say to each other. `page/main.js` and `page/run.js` are the other end.

use std::collections::BTreeSet;

use loopcheck_core::{Input, Rule, Thrown};
use loopcheck_model::{
    Event, Sampled, Stop, Variant,
    browser::{Command, Effect},
};
use loopcheck_runtimes::{AllowedScript, Gesture};
use serde::{Deserialize, Serialize};

use super::{edits::Edit, recorder::Note};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Order<'a> {
    Start(Start<'a>),
    Run(&'a Command),
    /// Follows a gesture once it has been handled, and gives an edited script unless that is unchanged.
    Answer(Option<String>),
    /// The run is over. The page clears up, and says `ready`.
    End,
}

/// The page that a fresh frame is to hold. `page/types.d.ts` describes the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Start<'a> {
    pub markup: String,
    pub address: String,
    pub entry: &'a str,
    pub is_page: bool,
    pub input: &'a [Input],
    pub answers: &'a [String],
    pub hidden: bool,
    pub paint: Option<&'a str>,
    pub interests: &'a BTreeSet<String>,
    pub ends_at_error: bool,
    pub most_microtasks: usize,
    pub variant: Variant,
    pub is_detailed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Report {
    /// The start of a long text.
    Piece(String),
    /// The text of one `console.log`, or the rest of it.
    Print(String),
    /// A note for the recording, after so many of the command's events.
    Note(Note, usize),
    /// The function with this source is given the time of a frame.
    FrameCallback(String),
    /// The script that may arrive now.
    Serve(Option<Serve>),
    /// The text of an inline script, or the rest of it, which is wanted back with this edit.
    Edit(String, Edit),
    Act(Gesture),
    Error(Thrown),
    Stop(Stop),
    /// The page's own scripts have thrown this.
    Fault(String),
    Done(Summary),
}

/// A script that the site may serve.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Serve {
    path: String,
    may_be_cached: bool,
    edit: Edit,
}

impl From<Serve> for AllowedScript {
    fn from(Serve { path, may_be_cached, edit }: Serve) -> Self {
        AllowedScript { path, may_be_cached, edit: Box::new(move |source| edit.apply(source)) }
    }
}

/// What a command did, besides printing.
#[derive(Deserialize)]
pub(super) struct Summary {
    pub events: Vec<Event<Effect>>,
    pub rules: Vec<Rule>,
    pub sampled: Sampled,
    /// The interests that it showed.
    pub noticed: Vec<String>,
}
