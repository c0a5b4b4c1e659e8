//! Makes a [`Recording`] of the page's notes.

use loopcheck_core::{Host, Location, Rule, StepKind};
use loopcheck_model::{
    Command as _, JobId,
    browser::Command,
    recording::{Happening, Label, Recording, Topic},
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
    Announce {
        rule: Rule,
        noun: String,
    },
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
    printing: (Position, usize),
}

impl Recorder {
    pub fn new(entry_name: &str, host: Host) -> Recorder {
        Recorder { recording: Recording::new(entry_name, host), printing: Default::default() }
    }

    pub fn finish(self) -> Recording {
        self.recording
    }

    pub fn command_started(&mut self, command: &Command) {
        if !self.recording.cut {
            self.recording.commands.push(Vec::new());
        }
        let of_job = command.job().and_then(|job| self.recording.jobs.get(&job).copied());
        if let Some(label) =
            of_job.or_else(|| command.cause().map(|(noun, rule)| self.label(noun.to_owned(), rule, None)))
        {
            self.recording.task = label;
            self.start(label, 0);
        }
    }

    /// `events` is how many the command has had so far.
    pub fn note(&mut self, note: Note, events: usize) {
        match note {
            Note::Job { job, rule, noun, position } => {
                let label = self.label(noun, rule, position.at.clone());
                self.recording.jobs.insert(job, label);
                self.happen(StepKind::Queue, Topic::Queued(label), &position, events + 1);
            }
            Note::Callback(job) => self.start(self.recording.jobs[&job], events),
            Note::Announce { rule, noun } => {
                let label = self.label(noun, rule, None);
                self.start(label, events);
            }
            Note::Printing(position) => self.printing = (position, events),
        }
    }

    pub fn line_printed(&mut self, line: &str) {
        let topic = self.recording.line_printed(line);
        let (position, events) = std::mem::take(&mut self.printing);
        if let Some(happening) = self.happen(StepKind::Log, topic, &position, events) {
            happening.printed.push(line.to_owned());
        }
        self.printing = (position, events);
    }

    fn label(&mut self, noun: String, rule: Rule, at: Option<Location>) -> usize {
        let line = at.as_ref().map(|at| at.line);
        let file = at.map(|at| at.file).filter(|file| *file != self.recording.entry_name);
        self.recording.labels.push(Label { noun, rule, line, file });
        self.recording.labels.len() - 1
    }

    fn start(&mut self, label: usize, events: usize) {
        self.recording.running = label;
        self.happen(StepKind::Task, Topic::Started(label), &Position::default(), events);
    }

    fn happen(
        &mut self,
        kind: StepKind,
        topic: Topic,
        position: &Position,
        events: usize,
    ) -> Option<&mut Happening> {
        let line = position.at.as_ref().filter(|at| at.file == self.recording.entry_name).map(|at| at.line);
        let stack = position.stack.clone();
        self.recording.add(Happening {
            kind,
            topic,
            line,
            stack,
            printed: Vec::new(),
            painted: None,
            events,
            waiting: Vec::new(),
        })
    }
}
