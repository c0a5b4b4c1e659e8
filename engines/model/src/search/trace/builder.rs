//! Puts what happened into steps: a sentence, with the stack and the queues just after it.

use indexmap::IndexSet;
use loopcheck_core::{Choice, End, Permitted, Queue, QueueKind, Rule, Step, StepKind, Thrown};

use super::{
    loop_replay::{BetweenCommands, Snapshot},
    names::Names,
};
use crate::{
    event_loop::LoopQueue,
    recording::{Happening, Recording, Topic},
    turn::Note,
};

const MOST_STEPS: usize = 2_000;
const MOST_QUEUE_ITEMS: usize = 30;
const MOST_NAMED_IN_A_SENTENCE: usize = 3;

pub(super) struct TraceBuilder<'a> {
    pub names: Names<'a>,
    pub steps: Vec<Step>,
    /// Whether steps are being left out.
    pub is_cut: bool,
    recording: &'a Recording,
    /// The ticks and microtasks that wait.
    waiting: [Vec<usize>; 2],
    /// The labels of all the loop's jobs.
    job_labels: IndexSet<usize>,
    /// The labels in the loop's queues at the last step.
    jobs: IndexSet<usize>,
    is_in_microtask: bool,
}

impl<'a> TraceBuilder<'a> {
    pub fn new(recording: &'a Recording) -> Self {
        TraceBuilder {
            names: Names::of(recording),
            steps: Vec::new(),
            is_cut: false,
            recording,
            waiting: Default::default(),
            job_labels: recording.jobs.values().copied().collect(),
            jobs: IndexSet::new(),
            is_in_microtask: false,
        }
    }

    /// What the loop did by itself between two commands. It may go round several times to no effect.
    pub fn tell_loop(&mut self, BetweenCommands { notes, next_job }: BetweenCommands) {
        for (Note { rule, say, .. }, snapshot) in notes {
            let mut since_work = self.steps.iter().rev().take_while(|step| step.kind == StepKind::Loop);
            if !since_work.any(|step| step.say.starts_with(&say) && step.clock_ms == snapshot.clock_ms) {
                self.add(self.step(StepKind::Loop, rule, say, &snapshot), None, &snapshot);
            }
        }
        // A job that joined its queue after the last step would otherwise run without having been seen there.
        if let Some((job, snapshot)) = next_job {
            let label = self.recording.label_of_job(job);
            if !self.jobs.contains(&label) {
                let say = "The loop has more to run.".to_owned();
                let step = self.step(StepKind::Loop, self.recording.labels[label].rule, say, &snapshot);
                self.add(step, None, &snapshot);
            }
        }
    }

    /// One command's happenings, each with the loop as it then was. Its first step gets the `choice`.
    pub fn tell_command(&mut self, happenings: &[(&Happening, &Snapshot)], choice: Option<Choice>) {
        let first = self.steps.len();
        for (index, &(happening, snapshot)) in happenings.iter().enumerate() {
            if self.is_dropped(happening, snapshot) {
                continue;
            }
            let before = index.checked_sub(1).map_or(snapshot, |before| happenings[before].1);
            self.tell_of_empty_stack(happening, before);
            self.waiting.clone_from(&happening.waiting);
            self.is_in_microtask = happening.is_in_microtask;
            self.add(self.step_of(happening, snapshot), happening.subject(), snapshot);
        }
        if let Some(step) = self.steps.get_mut(first) {
            step.choice = choice;
        }
    }

    /// A command that did nothing to be seen, though another in its place would have changed the log.
    pub fn tell_silent_choice(&mut self, choice: Choice, snapshot: &Snapshot) {
        let say = "The runtime first sees to work of its own.".to_owned();
        let step = self.step(StepKind::Loop, Rule::RunToCompletion, say, snapshot);
        self.add(Step { choice: Some(choice), ..step }, None, snapshot);
    }

    /// `rule` is the one by which the run ends as it does.
    pub fn tell_end(&mut self, result: &Permitted, rule: Rule, choice: Option<Choice>, snapshot: &Snapshot) {
        let end = result.outcome.end;
        self.waiting = self.recording.waiting();
        if self.is_cut {
            self.tell_rest_in_brief(result, rule, snapshot);
        }
        let held_up = match self.jobs_in(snapshot).first() {
            Some(&job) => format!("{} does not get its turn", self.names.name(job)),
            None => "nothing else gets a turn".to_owned(),
        };
        let say = match end {
            End::Idle => "Nothing is left to run.".to_owned(),
            End::Exit { code } if result.error.is_some() => {
                format!("The uncaught error ends the process, with code {code}.")
            }
            End::Exit { code } => format!("The process exits with code {code}."),
            End::Starved => {
                format!("The queue is still not empty at the limit. While that lasts, {held_up}.")
            }
            End::Hung => format!("This code is still running at the limit. While that lasts, {held_up}."),
            End::Endless => "New tasks are still coming at the limit.".to_owned(),
        };
        let mut step = Step { choice, ..self.step(StepKind::End, rule, say, snapshot) };
        if end == End::Hung {
            step.stack = self.names.stack(&self.recording.unfinished_calls());
        }
        step.say += &self.unannounced_changes(None, snapshot);
        if end == End::Idle && !self.jobs.is_empty() {
            step.say += " What is still queued does not keep the loop alive.";
        }
        self.steps.push(step);
    }

    fn tell_rest_in_brief(&mut self, result: &Permitted, rule: Rule, snapshot: &Snapshot) {
        let shown: usize = self.steps.iter().map(|step| step.printed.len()).sum();
        let printed = result.outcome.log.iter().skip(shown).cloned().collect();
        let say = "The steps from here on are too many to show, and are left out.".to_owned();
        self.steps.push(Step { printed, ..self.step(StepKind::Elided, rule, say, snapshot) });
        self.jobs = self.jobs_in(snapshot);
        if let Some(error) = &result.error {
            self.steps.push(self.step_of_error(error, false, snapshot));
        }
    }

    /// Whether a job that was to be queued has joined no queue, like a message to a port that is closed.
    fn is_dropped(&self, happening: &Happening, snapshot: &Snapshot) -> bool {
        let Topic::Queued(label) = happening.topic else { return false };
        self.job_labels.contains(&label) && !self.jobs_in(snapshot).contains(&label)
    }

    /// Shows the stack empty, if `next` starts on an empty one and within the same task.
    fn tell_of_empty_stack(&mut self, next: &Happening, snapshot: &Snapshot) {
        let Topic::Started(kind, label) = next.topic else { return };
        let is_node = self.recording.host.is_node();
        let rule = if is_node { Rule::TickDrain } else { Rule::MicrotaskCheckpoint };
        let was_busy = self.steps.last().is_some_and(|step| !step.stack.is_empty());
        let has_waited = self.waiting.iter().any(|queue| queue.contains(&label));
        let say = match kind {
            _ if next.stack.len() != 1 => return,
            StepKind::Microtask if self.is_in_microtask => return,
            StepKind::Microtask if has_waited && is_node => {
                "The stack is empty, so the waiting ticks and microtasks run."
            }
            StepKind::Microtask if has_waited => "The stack is empty, so the waiting microtasks run.",
            _ if was_busy && !next.is_task => "The stack is empty again.",
            _ => return,
        };
        self.add(self.step(StepKind::Loop, rule, say.to_owned(), snapshot), None, snapshot);
    }

    fn step_of(&self, happening: &Happening, snapshot: &Snapshot) -> Step {
        let label = &self.recording.labels[happening.subject().unwrap_or(happening.running)];
        let step = |kind, say| Step { line: happening.line, ..self.step(kind, label.rule, say, snapshot) };
        let step = match &happening.topic {
            Topic::Queued(queued) => {
                // Boa has no position of its own for an `await`.
                let line = happening.line.filter(|_| label.rule != Rule::Await).or(label.line_in_entry());
                Step { line, ..step(StepKind::Queue, format!("Queued: {}.", self.names.name(*queued))) }
            }
            Topic::Started(kind, started) => {
                let name = self.names.name(*started);
                let say = if happening.stack.is_empty() {
                    format!("The browser starts a task of its own: {name}.")
                } else {
                    format!("Now running: {name}.")
                };
                Step { line: label.line_in_entry(), ..step(*kind, say) }
            }
            Topic::Picked(first) => {
                let say = format!("The file access behind {} takes effect first.", self.names.name(*first));
                Step { rule: Rule::ThreadPool, ..step(StepKind::Queue, say) }
            }
            Topic::Printed(line) => {
                Step { printed: vec![line.clone()], ..step(StepKind::Log, format!("It prints \"{line}\".")) }
            }
            Topic::Painted(text) => Step {
                painted: Some(text.clone()),
                ..step(StepKind::Render, "The frame is painted.".to_owned())
            },
            Topic::Threw { error, is_rejection } => self.step_of_error(error, *is_rejection, snapshot),
        };
        Step { stack: self.names.stack(&happening.stack), ..step }
    }

    fn step_of_error(&self, error: &Thrown, is_rejection: bool, snapshot: &Snapshot) -> Step {
        let rule = match (self.recording.host.is_node(), is_rejection) {
            (true, true) => Rule::UnhandledRejections,
            (true, false) => Rule::UncaughtExceptions,
            (false, true) => Rule::RejectionEvents,
            (false, false) => Rule::ErrorReporting,
        };
        let line = self.recording.line_in_entry(error.at.as_ref());
        let from = match (line, &error.at) {
            (Some(line), _) => format!(" from line {line}"),
            (None, Some(at)) => format!(" from {at}"),
            (None, None) => String::new(),
        };
        let what = if is_rejection { "handles the rejection" } else { "catches the error" };
        let message = error.message.lines().next().unwrap_or_default();
        let say = format!("Nothing {what}{from}: \"{message}\".");
        Step { line, error: Some(error.clone()), ..self.step(StepKind::Error, rule, say, snapshot) }
    }

    /// A step with nothing on the stack.
    fn step(&self, kind: StepKind, rule: Rule, say: String, snapshot: &Snapshot) -> Step {
        let [ticks, microtasks] = &self.waiting;
        let mut queues = Vec::new();
        if self.recording.host.is_node() {
            queues.push(self.queue("ticks", QueueKind::Microtasks, ticks.iter().copied()));
        }
        queues.push(self.queue("microtasks", QueueKind::Microtasks, microtasks.iter().copied()));
        for LoopQueue { name, kind, jobs } in &snapshot.queues {
            queues.push(self.queue(name, *kind, jobs.iter().map(|job| self.recording.label_of_job(*job))));
        }
        Step {
            kind,
            say,
            rule,
            line: None,
            stack: Vec::new(),
            phase: snapshot.phase.to_owned(),
            clock_ms: snapshot.clock_ms,
            queues,
            printed: Vec::new(),
            painted: None,
            error: None,
            choice: None,
        }
    }

    fn queue(&self, name: &str, kind: QueueKind, labels: impl Iterator<Item = usize>) -> Queue {
        let mut shown = labels.filter(|label| self.recording.is_shown(*label));
        let mut items: Vec<_> =
            shown.by_ref().take(MOST_QUEUE_ITEMS).map(|label| self.names.text(label)).collect();
        if shown.next().is_some() {
            items.push("and more".to_owned());
        }
        Queue { name: name.to_owned(), kind, items }
    }

    /// Adds a step whose sentence is about `subject`, unless there are too many.
    fn add(&mut self, mut step: Step, subject: Option<usize>, snapshot: &Snapshot) {
        self.is_cut |= self.steps.len() >= MOST_STEPS;
        if !self.is_cut {
            step.say += &self.unannounced_changes(subject, snapshot);
            self.steps.push(step);
        }
    }

    /// Sentences on what else has joined or left the loop's queues, as a cleared timer does.
    fn unannounced_changes(&mut self, subject: Option<usize>, snapshot: &Snapshot) -> String {
        let now = self.jobs_in(snapshot);
        let sentence = |heading: &str, among: &IndexSet<usize>, but_not: &IndexSet<usize>| {
            let mut changed = among.difference(but_not).filter(|label| Some(**label) != subject);
            let named = changed.by_ref().take(MOST_NAMED_IN_A_SENTENCE);
            let mut names: Vec<String> = named.map(|label| self.names.name(*label)).collect();
            if changed.next().is_some() {
                names.push("and more".to_owned());
            }
            if names.is_empty() { String::new() } else { format!(" {heading}: {}.", names.join("; ")) }
        };
        let text =
            sentence("No longer waiting", &self.jobs, &now) + &sentence("Now waiting", &now, &self.jobs);
        self.jobs = now;
        text
    }

    fn jobs_in(&self, snapshot: &Snapshot) -> IndexSet<usize> {
        snapshot
            .queues
            .iter()
            .flat_map(|queue| &queue.jobs)
            .map(|job| self.recording.label_of_job(*job))
            .collect()
    }
}
