//! Makes a [`Recording`] of the page's notes.

use loopcheck_core::{Host, Location, Rule, StepKind, Thrown};
use loopcheck_model::{
    Command as _, JobId,
    browser::Command,
    recording::{self, Label, Recording},
};
use serde::Deserialize;

/// What a detailed run tells besides.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Note {
    Job {
        job: JobId,
        rule: Rule,
        noun: String,
        position: Position,
    },
    /// The callback of this job starts, within a frame.
    Callback(JobId),
    /// The browser calls the program, as it calls a listener. `position` is the caller's.
    Called {
        rule: Rule,
        noun: String,
        position: Position,
    },
    /// The latest such call has returned.
    Returned,
    /// A page cannot see a microtask wait, so it tells of one only as it runs.
    Microtask {
        rule: Rule,
        noun: String,
        at: Option<Location>,
    },
    Painted(String),
    Threw(Thrown, bool),
    /// Where the next lines are printed.
    Printing(Position),
}

#[derive(Default, Deserialize)]
pub(super) struct Position {
    at: Option<Location>,
    /// The program's functions, outermost first.
    stack: Vec<String>,
}

pub(super) struct Recorder {
    recording: Recording,
    printing: recording::Position,
    /// What each call that has not returned has interrupted.
    interrupted: Vec<usize>,
}

impl Recorder {
    pub fn new(entry_name: &str, host: Host) -> Recorder {
        Recorder {
            recording: Recording::new(entry_name, host),
            printing: Default::default(),
            interrupted: Vec::new(),
        }
    }

    pub fn finish(self) -> Recording {
        self.recording
    }

    pub fn command_started(&mut self, command: &Command) {
        self.recording.command_started();
        let of_job = command.job().and_then(|job| self.recording.jobs.get(&job).copied());
        let of_cause =
            || command.cause().map(|(noun, rule)| self.recording.add_label(Label::new(noun, rule)));
        if let Some(label) = of_job.or_else(of_cause) {
            self.recording.task_started(label);
        }
    }

    /// `events` is how many the command has had so far.
    pub fn note(&mut self, note: Note, events: usize) {
        match note {
            Note::Job { job, rule, noun, position } => {
                let label = self.recording.add_label_at(noun, rule, position.at.clone());
                self.recording.jobs.insert(job, label);
                self.recording.job_queued(label, self.locate(position, events));
            }
            Note::Callback(job) => {
                self.recording.microtask_ended();
                let (label, position) =
                    (self.recording.label_of_job(job), recording::Position::outside(events));
                self.recording.callback_started(StepKind::Task, label, position);
            }
            Note::Called { rule, noun, position } => {
                if position.stack.is_empty() {
                    self.recording.microtask_ended();
                }
                let label = self.recording.add_label(Label::new(noun, rule));
                let position = self.locate(position, events);
                self.interrupted.push(self.recording.callback_started(StepKind::Task, label, position));
            }
            Note::Returned => {
                if let Some(label) = self.interrupted.pop() {
                    self.recording.resume(label);
                }
            }
            Note::Microtask { rule, noun, at } => {
                self.recording.microtask_ended();
                let label = self.recording.add_label_at(noun, rule, at);
                self.recording.microtask_started(label, events);
            }
            Note::Painted(text) => {
                self.recording.microtask_ended();
                self.recording.painted(text, events);
            }
            Note::Threw(error, is_rejection) => {
                self.recording.threw(error, is_rejection, recording::Position::outside(events));
            }
            Note::Printing(position) => self.printing = self.locate(position, events),
        }
    }

    pub fn line_printed(&mut self, line: &str) {
        self.recording.line_printed(line, self.printing.clone());
    }

    fn locate(&self, Position { at, stack }: Position, events: usize) -> recording::Position {
        recording::Position::new(self.recording.line_in_entry(at.as_ref()), stack, false, events)
    }
}
