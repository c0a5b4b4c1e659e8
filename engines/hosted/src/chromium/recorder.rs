//! Makes a [`Recording`] of the page's notes.
//!
//! A page learns when a microtask was queued only as it runs. So a command's notes are kept until its
//! end, and each microtask is then queued in its place among them.

use std::{collections::VecDeque, mem};

use loopcheck_core::{Host, Location, Rule, StepKind, Thrown};
use loopcheck_model::{
    Command as _, JobId,
    browser::Command,
    recording::{self, Label, MicrotaskQueue, Recording},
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
        at: Option<Location>,
        position: Position,
    },
    /// The latest such call has returned.
    Returned,
    /// A microtask starts.
    Microtask(Microtask),
    /// A call that may queue a microtask starts here.
    Queueing(Position),
    /// That call has returned.
    Queued,
    Painted(String),
    Threw(Thrown, bool),
    /// Where the next lines are printed.
    Printing(Position),
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Microtask {
    rule: Rule,
    noun: String,
    at: Option<Location>,
    /// How many notes the run had sent when it was queued.
    notes_before: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Position {
    at: Option<Location>,
    /// The program's functions, outermost first.
    stack: Vec<String>,
    /// Whether the outermost are missing.
    is_partial: bool,
}

enum Entry {
    /// With how many events the command had had by then.
    Note(Note, usize),
    Line(String),
}

/// A call of the program by the browser, which has not returned.
struct Call {
    /// The label of what it has interrupted.
    interrupted: usize,
    callers: Vec<String>,
}

pub(super) struct Recorder {
    recording: Recording,
    /// Those of the current command.
    entries: Vec<Entry>,
    notes_recorded: usize,
    /// The labels of the microtasks that wait, oldest first.
    waiting: VecDeque<usize>,
    printing: recording::Position,
    queueing: Option<recording::Position>,
    calls: Vec<Call>,
}

impl Recorder {
    pub fn new(entry_name: &str, host: Host) -> Recorder {
        Recorder {
            recording: Recording::new(entry_name, host),
            entries: Vec::new(),
            notes_recorded: 0,
            waiting: VecDeque::new(),
            printing: Default::default(),
            queueing: None,
            calls: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Recording {
        self.record_command();
        self.recording
    }

    pub fn command_started(&mut self, command: &Command) {
        self.record_command();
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
        self.entries.push(Entry::Note(note, events));
    }

    pub fn line_printed(&mut self, line: &str) {
        self.entries.push(Entry::Line(line.to_owned()));
    }

    fn record_command(&mut self) {
        let entries = mem::take(&mut self.entries);
        // They run in the order in which they were queued.
        let mut unqueued = VecDeque::new();
        for entry in &entries {
            if let Entry::Note(Note::Microtask(microtask), _) = entry {
                unqueued.push_back(microtask.clone());
            }
        }
        for entry in entries {
            match entry {
                Entry::Line(line) => self.recording.line_printed(&line, self.printing.clone()),
                Entry::Note(note, events) => {
                    while let Some(due) = unqueued.pop_front_if(|it| it.notes_before <= self.notes_recorded) {
                        self.queue(due, events);
                    }
                    self.record(note, events);
                    self.notes_recorded += 1;
                }
            }
        }
    }

    fn queue(&mut self, Microtask { rule, noun, at, .. }: Microtask, events: usize) {
        let label = self.recording.add_label_at(noun, rule, at);
        // Of a promise that is settled, or of an `await`, only the callback that was running is known.
        let position = self.queueing.clone().unwrap_or_else(|| {
            let frames = self.calls.last().map(|call| call.callers.clone()).unwrap_or_default();
            recording::Position { line: None, frames, events }
        });
        self.recording.microtask_queued(MicrotaskQueue::Microtasks, label, position);
        self.waiting.push_back(label);
    }

    fn record(&mut self, note: Note, events: usize) {
        match note {
            Note::Job { job, rule, noun, position } => {
                let label = self.recording.add_label_at(noun, rule, position.at.clone());
                self.recording.jobs.insert(job, label);
                self.recording.job_queued(label, self.locate(position, events));
            }
            Note::Callback(job) => {
                self.recording.microtask_ended();
                let label = self.recording.label_of_job(job);
                self.recording.callback_started(StepKind::Task, label, recording::Position::outside(events));
            }
            Note::Called { rule, noun, at, position } => {
                if position.stack.is_empty() {
                    self.recording.microtask_ended();
                }
                let label = self.recording.add_label_at(noun, rule, at);
                let position = self.locate(position, events);
                let callers = position.frames.clone();
                let interrupted = self.recording.callback_started(StepKind::Task, label, position);
                self.calls.push(Call { interrupted, callers });
            }
            Note::Returned => {
                if let Some(call) = self.calls.pop() {
                    self.recording.resume(call.interrupted);
                }
            }
            Note::Microtask(_) => {
                self.recording.microtask_ended();
                if let Some(label) = self.waiting.pop_front() {
                    self.recording.microtask_started(label, events);
                }
            }
            Note::Queueing(position) => self.queueing = Some(self.locate(position, events)),
            Note::Queued => self.queueing = None,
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

    fn locate(&self, Position { at, stack, is_partial }: Position, events: usize) -> recording::Position {
        recording::Position::new(self.recording.line_in_entry(at.as_ref()), stack, is_partial, events)
    }
}
