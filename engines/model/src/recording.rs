//! A detailed record of one run, for explanations and traces.

use std::collections::VecDeque;

use indexmap::IndexSet;
use loopcheck_core::{Cause, Host, Location, Rule, StepKind};
use rustc_hash::FxHashMap;

use crate::{
    checked::Rival,
    event_loop::{Command, JobId, Step},
};

/// Past this, only labels are kept.
const MOST_HAPPENINGS: usize = 2_500;

/// A happening lists no more of one queue's ticks or microtasks than this.
pub const MOST_WAITING: usize = 31;

/// Something that runs, in words.
#[derive(Debug, Clone)]
pub struct Label {
    pub noun: String,
    pub rule: Rule,
    pub line: Option<u32>,
    /// The file that `line` is in, unless that is the entry point.
    pub file: Option<String>,
}

impl Label {
    pub fn text(&self) -> String {
        self.place().map_or_else(|| self.noun.clone(), |place| format!("{}, {place}", self.noun))
    }

    fn place(&self) -> Option<String> {
        let line = self.line?;
        Some(self.file.as_ref().map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}")))
    }

    fn line_in_entry(&self) -> Option<u32> {
        self.line.filter(|_| self.file.is_none())
    }

    fn name(&self) -> String {
        let subject = if self.noun.starts_with("after ") { "the code " } else { "" };
        let place = self.place().map_or(String::new(), |place| format!(" ({place})"));
        format!("{subject}{}{place}", self.noun)
    }

    fn cause(&self) -> Cause {
        Cause { label: self.name(), rule: self.rule }
    }
}

/// A call of something that a rule is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub rule: Rule,
    pub line: Option<u32>,
    /// The label of what made the call.
    pub by: usize,
}

/// What a happening is about. A promise job's label is known only once it runs.
pub enum Topic {
    Queued(usize),
    Started(usize),
    Said(String, Rule),
}

/// One step of JavaScript.
pub struct Happening {
    pub kind: StepKind,
    pub topic: Topic,
    pub line: Option<u32>,
    pub stack: Vec<String>,
    pub printed: Vec<String>,
    pub painted: Option<String>,
    /// How many of the command's events the loop has seen by now.
    pub events: usize,
    /// The labels that wait in each of [`Recording::queue_names`].
    pub waiting: Vec<Vec<usize>>,
}

pub struct Recording {
    pub entry_name: String,
    pub queue_names: &'static [&'static str],
    /// What happened in each command.
    pub commands: Vec<Vec<Happening>>,
    /// Whether happenings were left out.
    pub cut: bool,
    happenings: usize,
    pub labels: Vec<Label>,
    /// For a label, the one that was running when it was queued or called.
    pub made_by: FxHashMap<usize, usize>,
    pub uses: IndexSet<Use>,
    pub jobs: FxHashMap<JobId, usize>,
    /// For each command that picks which file access goes first, by its place in the run: that one's label.
    pub picks: FxHashMap<usize, usize>,
    pub ticks: VecDeque<usize>,
    /// The labels of the running task, and of what runs within it.
    pub task: usize,
    pub running: usize,
    /// Those two, for each line of the log.
    pub lines: Vec<(usize, usize)>,
    /// Reactions that the current `await` has yet to make, and its line.
    pub awaiting: (u8, Option<u32>),
}

impl Recording {
    pub fn new(entry_name: &str, host: Host) -> Recording {
        Recording {
            entry_name: entry_name.to_owned(),
            queue_names: if host.is_node() { &["ticks", "microtasks"] } else { &["microtasks"] },
            commands: Vec::new(),
            cut: false,
            happenings: 0,
            labels: vec![Label {
                noun: "the program".to_owned(),
                rule: Rule::RunToCompletion,
                line: None,
                file: None,
            }],
            made_by: FxHashMap::default(),
            uses: IndexSet::new(),
            jobs: FxHashMap::default(),
            picks: FxHashMap::default(),
            ticks: VecDeque::new(),
            task: 0,
            running: 0,
            lines: Vec::new(),
            awaiting: (0, None),
        }
    }

    /// Whether the next happening would be left out. It then is.
    pub fn is_full(&mut self) -> bool {
        self.cut |= self.happenings >= MOST_HAPPENINGS;
        self.cut
    }

    /// Adds to the current command, unless there are too many already.
    pub fn add(&mut self, mut happening: Happening) -> Option<&mut Happening> {
        if self.is_full() {
            return None;
        }
        self.happenings += 1;
        // The outermost frame is the callback itself, which its label names better.
        happening.stack.splice(..happening.stack.len().min(1), [self.labels[self.running].text()]);
        Some(self.commands.last_mut()?.push_mut(happening))
    }

    /// Credits a line to what is running, and gives the topic of its happening.
    pub fn line_printed(&mut self, line: &str) -> Topic {
        self.lines.push((self.task, self.running));
        Topic::Said(format!("It prints \"{line}\"."), self.labels[self.running].rule)
    }

    /// The topic that marks the point between a task and its ticks and microtasks, if none has run yet.
    pub fn drain_starts(&self) -> Option<Topic> {
        let say = format!("The stack is empty, so the waiting {} run.", self.queue_names.join(" and "));
        let rule = if self.queue_names.len() > 1 { Rule::TickDrain } else { Rule::MicrotaskCheckpoint };
        (self.running == self.task).then_some(Topic::Said(say, rule))
    }

    /// The callback, tick or microtask that printed a line.
    pub fn cause_of_line(&self, index: usize) -> Cause {
        self.labels[self.lines.get(index).map_or(0, |(_, running)| *running)].cause()
    }

    /// The task in whose wake a line was printed.
    pub fn task_of_line(&self, index: usize) -> Cause {
        self.labels[self.lines.get(index).map_or(0, |(task, _)| *task)].cause()
    }

    pub fn microtask_label(&self, serial: usize) -> String {
        self.labels[serial].text()
    }

    pub fn job_label(&self, job: JobId) -> String {
        self.labels[self.jobs.get(&job).copied().unwrap_or(0)].text()
    }

    /// A job as the subject of a sentence.
    pub fn job_name(&self, job: JobId) -> String {
        self.labels[self.jobs.get(&job).copied().unwrap_or(0)].name()
    }

    /// A step that the loop did not take.
    pub fn rival<C: Command>(&self, step: &Step<C>) -> String {
        let Step::Run(command) = step else { return "the end".to_owned() };
        let unnamed = || command.cause().map_or("waiting ticks and microtasks", |(noun, _)| noun).to_owned();
        command.job().map_or_else(unnamed, |job| self.job_label(job))
    }

    /// The command at `index` in the run, as one side of a race. `None` stands for the end.
    pub fn command_as_rival<C: Command>(&self, command: Option<&C>, index: usize) -> Rival {
        let Some(command) = command else { return Rival { what: "the end".to_owned(), at: None, nth: 1 } };
        let of_job = || self.jobs.get(&command.job()?);
        let pick = self.picks.get(&index);
        let Some(&label) = pick.or_else(of_job) else {
            return Rival { what: self.rival(&Step::Run(command.clone())), at: None, nth: 1 };
        };
        let text = self.labels[label].text();
        let nth =
            self.jobs.values().filter(|&&other| other < label && self.labels[other].text() == text).count()
                + 1;
        let noun = &self.labels[label].noun;
        let what = if pick.is_some() { format!("the file access behind {noun}") } else { noun.clone() };
        Rival { what, at: self.place_of(label), nth }
    }

    pub fn place_of(&self, label: usize) -> Option<Location> {
        let Label { line, file, .. } = &self.labels[label];
        Some(Location { file: file.as_ref().unwrap_or(&self.entry_name).clone(), line: (*line)? })
    }

    /// A happening's sentence, rule and line.
    pub fn telling(&self, happening: &Happening) -> (String, Rule, Option<u32>) {
        match &happening.topic {
            Topic::Said(say, rule) => (say.clone(), *rule, happening.line),
            Topic::Queued(label) => {
                let label = &self.labels[*label];
                // Boa has no position of its own for an `await`.
                let line = happening.line.filter(|_| label.rule != Rule::Await).or(label.line_in_entry());
                (format!("Queued: {}.", label.name()), label.rule, line)
            }
            Topic::Started(label) => {
                let label = &self.labels[*label];
                (format!("Now running: {}.", label.name()), label.rule, label.line_in_entry())
            }
        }
    }
}
