//! Makes a [`Recording`] of the driver's notes.

use std::collections::VecDeque;

use loopcheck_core::{Host, Location, Rule, StepKind};
use loopcheck_model::{
    Command as _,
    node::Command,
    recording::{Happening, Label, MOST_WAITING, Recording, Topic},
};
use rustc_hash::FxHashMap;

use super::protocol::{Note, Position};

pub(super) struct Recorder {
    recording: Recording,
    /// The label of each tick and microtask, by its serial number.
    labels: FxHashMap<usize, usize>,
    /// The labels that wait: ticks, and then microtasks.
    waiting: [VecDeque<usize>; 2],
    printing: Position,
    commands: usize,
    /// The labels of what the next pick chooses among.
    options: Vec<usize>,
}

impl Recorder {
    pub fn new(entry_name: &str, host: Host) -> Recorder {
        let recording = Recording::new(entry_name, host);
        Recorder {
            recording,
            labels: FxHashMap::default(),
            waiting: Default::default(),
            printing: Position::default(),
            commands: 0,
            options: Vec::new(),
        }
    }

    pub fn finish(self) -> Recording {
        self.recording
    }

    pub fn command_started(&mut self, command: &Command) {
        if !self.recording.cut {
            self.recording.commands.push(Vec::new());
        }
        if let Command::Pick(option) = command {
            self.recording.picks.extend(self.options.get(*option).map(|label| (self.commands, *label)));
        }
        self.commands += 1;
        let of_job = command.job().and_then(|job| self.recording.jobs.get(&job).copied());
        if let Some(label) =
            of_job.or_else(|| command.cause().map(|(noun, rule)| self.label(noun.to_owned(), rule, None)))
        {
            self.recording.task = label;
            self.start(StepKind::Task, label, 0);
        }
    }

    /// `events` is how many the command has had so far.
    pub fn note(&mut self, note: Note, events: usize) {
        match note {
            Note::Job { job, rule, noun, is_queued, position } => {
                // What Node starts by itself, as a stream does, goes back to what started the running task.
                let label = self.label(
                    noun,
                    rule,
                    position.at.clone().or_else(|| self.recording.place_of(self.recording.task)),
                );
                self.recording.jobs.insert(job, label);
                if is_queued {
                    self.happen(StepKind::Queue, Topic::Queued(label), &position, events + 1);
                }
            }
            Note::Microtask { serial, rule, noun, at } => {
                let label = self.label(noun, rule, at);
                self.labels.insert(serial, label);
            }
            Note::Queued { serial, position } => {
                let Some(&label) = self.labels.get(&serial) else { return };
                self.queue_of(label).push_back(label);
                self.happen(StepKind::Queue, Topic::Queued(label), &position, events);
            }
            Note::Started { serial, rule } => self.microtask_started(serial, rule, events),
            Note::Announce { rule, noun } => {
                let label = self.label(noun, rule, None);
                self.start(StepKind::Task, label, events);
            }
            Note::Race { own, at, rivals } => {
                let call = self.label("the synchronous call".to_owned(), Rule::ThreadPool, at);
                let label = |job| self.recording.jobs.get(&job).copied().unwrap_or(0);
                self.options =
                    [own.map_or(call, label)].into_iter().chain(rivals.into_iter().map(label)).collect();
            }
            Note::Printing(position) => self.printing = position,
        }
    }

    pub fn line_printed(&mut self, line: &str, events: usize) {
        let topic = self.recording.line_printed(line);
        let position = std::mem::take(&mut self.printing);
        if let Some(happening) = self.happen(StepKind::Log, topic, &position, events) {
            happening.printed.push(line.to_owned());
        }
        self.printing = position;
    }

    fn microtask_started(&mut self, serial: Option<usize>, rule: Rule, events: usize) {
        let Some(&label) = serial.and_then(|serial| self.labels.get(&serial)) else {
            // It shows only if it prints, or queues something of the program's.
            let noun = if rule == Rule::TickDrain { "a tick inside Node" } else { "a microtask inside Node" };
            self.recording.running = self.label(noun.to_owned(), rule, None);
            return;
        };
        if let Some(topic) = self.recording.drain_starts()
            && let Some(happening) = self.happen(StepKind::Loop, topic, &Position::default(), events)
        {
            happening.stack.clear();
        }
        self.queue_of(label).retain(|waiting| *waiting != label);
        self.start(StepKind::Microtask, label, events);
    }

    fn queue_of(&mut self, label: usize) -> &mut VecDeque<usize> {
        &mut self.waiting[usize::from(self.recording.labels[label].rule != Rule::TickDrain)]
    }

    fn label(&mut self, noun: String, rule: Rule, at: Option<Location>) -> usize {
        let line = at.as_ref().map(|at| at.line);
        let file = at.map(|at| at.file).filter(|file| *file != self.recording.entry_name);
        self.recording.labels.push(Label { noun, rule, line, file });
        self.recording.labels.len() - 1
    }

    fn start(&mut self, kind: StepKind, label: usize, events: usize) {
        self.recording.running = label;
        self.happen(kind, Topic::Started(label), &Position::default(), events);
    }

    fn happen(
        &mut self,
        kind: StepKind,
        topic: Topic,
        position: &Position,
        events: usize,
    ) -> Option<&mut Happening> {
        let line = position.at.as_ref().filter(|at| at.file == self.recording.entry_name).map(|at| at.line);
        let waiting =
            self.waiting.iter().map(|queue| queue.iter().copied().take(MOST_WAITING).collect()).collect();
        let stack = position.stack.clone();
        self.recording.add(Happening {
            kind,
            topic,
            line,
            stack,
            printed: Vec::new(),
            painted: None,
            events,
            waiting,
        })
    }
}
