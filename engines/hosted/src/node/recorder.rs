//! Makes a [`Recording`] of the driver's notes.

use loopcheck_core::{Host, Rule, StepKind};
use loopcheck_model::{
    Command as _,
    node::Command,
    recording::{self, MicrotaskQueue, Recording},
};
use rustc_hash::FxHashMap;

use super::protocol::{Note, Position};

pub(super) struct Recorder {
    recording: Recording,
    /// The label of each tick and microtask, by its serial number.
    labels: FxHashMap<usize, usize>,
    /// Where the next lines are printed, or the next pick is made.
    position: Position,
    /// Node runs an ES module in a microtask of its own, which a trace counts as the main module.
    is_loading_main: bool,
}

impl Recorder {
    pub fn new(entry_name: &str, host: Host) -> Recorder {
        Recorder {
            recording: Recording::new(entry_name, host),
            labels: FxHashMap::default(),
            position: Position::default(),
            is_loading_main: false,
        }
    }

    pub fn finish(self) -> Recording {
        self.recording
    }

    pub fn command_started(&mut self, command: &Command) {
        self.recording.command_started();
        if let Some(option) = command.option() {
            self.recording.picked(option, self.locate(&self.position, 0));
            return;
        }
        self.is_loading_main = *command == Command::Main;
        let of_job = command.job().and_then(|job| self.recording.jobs.get(&job).copied());
        let of_cause =
            || command.cause().map(|(noun, rule)| self.recording.add_label_at(noun.to_owned(), rule, None));
        if let Some(label) = of_job.or_else(of_cause) {
            self.recording.task_started(label);
        }
    }

    /// `events` is how many the command has had so far.
    pub fn note(&mut self, note: Note, events: usize) {
        match note {
            Note::Job { job, rule, noun, is_queued, position } => {
                // What Node starts by itself, as a stream does, goes back to what started the running task.
                let at = position.at.clone().or_else(|| self.recording.place_of(self.recording.task()));
                let label = self.recording.add_label_at(noun, rule, at);
                self.recording.jobs.insert(job, label);
                if is_queued {
                    self.recording.job_queued(label, self.locate(&position, events));
                }
            }
            Note::Microtask { serial, rule, noun, at, is_own } => {
                let label = self.recording.add_label_at(noun, rule, at);
                self.labels.insert(serial, label);
                if is_own {
                    self.recording.show_only_if_used(label);
                }
            }
            Note::Queued { serial, position } => {
                let Some(&label) = self.labels.get(&serial) else { return };
                let is_tick = self.recording.labels[label].rule == Rule::TickDrain;
                let queue = if is_tick { MicrotaskQueue::Ticks } else { MicrotaskQueue::Microtasks };
                self.recording.microtask_queued(queue, label, self.locate(&position, events));
            }
            Note::Started { serial } => self.microtask_started(serial, events),
            Note::Announce { rule, noun, position } => {
                let label = self.recording.add_label_at(noun, rule, position.at.clone());
                self.recording.show_only_if_used(label);
                self.recording.callback_started(StepKind::Task, label, self.locate(&position, events));
            }
            Note::Threw { error, is_rejection, position } => {
                self.recording.threw(error, is_rejection, self.locate(&position, events));
            }
            Note::Race { own, rivals, position } => {
                let call = self.recording.add_label_at(
                    "the synchronous call".to_owned(),
                    Rule::ThreadPool,
                    position.at.clone(),
                );
                let label = |job| self.recording.label_of_job(job);
                let options =
                    [own.map_or(call, label)].into_iter().chain(rivals.into_iter().map(label)).collect();
                self.recording.offer_pick(options);
                self.position = position;
            }
            Note::Printing(position) => self.position = position,
        }
    }

    pub fn line_printed(&mut self, line: &str, events: usize) {
        self.recording.line_printed(line, self.locate(&self.position, events));
    }

    fn microtask_started(&mut self, serial: Option<usize>, events: usize) {
        let label = match serial.and_then(|serial| self.labels.remove(&serial)) {
            Some(label) => label,
            None if self.is_loading_main => return,
            None => {
                // Nothing tells what queued it.
                self.recording.microtask_ended();
                let label = self.recording.add_label_at(
                    "a microtask inside Node".to_owned(),
                    Rule::PromiseJobs,
                    None,
                );
                self.recording.show_only_if_used(label);
                label
            }
        };
        self.is_loading_main = false;
        self.recording.microtask_started(label, events);
    }

    fn locate(&self, position: &Position, events: usize) -> recording::Position {
        let line = self.recording.line_in_entry(position.at.as_ref());
        recording::Position::new(line, position.stack.clone(), position.is_partial, events)
    }
}
