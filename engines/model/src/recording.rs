//! A detailed record of one run, for explanations and traces.
//!
//! An executor reports what is queued, started, printed and thrown. The call stack and the queues of
//! ticks and microtasks follow from those reports here, so they are the same for every executor.

mod call_stack;
mod happening;
mod label;
mod reading;

use std::collections::VecDeque;

use indexmap::IndexSet;
use loopcheck_core::{Host, Location, Rule, StepKind, Thrown};
use rustc_hash::FxHashMap;

use crate::event_loop::JobId;
pub(crate) use call_stack::Frame;
use call_stack::{CallStack, Role};
pub use happening::Position;
pub(crate) use happening::{Happening, Topic};
pub use label::Label;

/// Past this, only labels are kept.
const MOST_HAPPENINGS: usize = 2_500;

/// A happening lists no more of one queue's ticks or microtasks than this.
const MOST_WAITING: usize = 31;

/// The tasks in which a browser does work of its own, and calls the program only through listeners.
const NATIVE_TASKS: [Rule; 7] = [
    Rule::UserInput,
    Rule::RenderingOrder,
    Rule::ForcedLayout,
    Rule::MessageOrder,
    Rule::RejectionEvents,
    Rule::FetchTasks,
    Rule::IntersectionObservers,
];

/// A call of something that a rule is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub rule: Rule,
    pub line: Option<u32>,
    /// The label of what made the call.
    pub by: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MicrotaskQueue {
    Ticks,
    Microtasks,
}

/// Work of the runtime's own, which a trace shows only if the program gets to notice it.
struct RuntimeWork {
    made_by: usize,
    is_used: bool,
}

pub struct Recording {
    pub entry_name: String,
    pub labels: Vec<Label>,
    /// For a label, the one that was running when it was queued or called.
    pub made_by: FxHashMap<usize, usize>,
    pub uses: IndexSet<Use>,
    pub jobs: FxHashMap<JobId, usize>,
    pub(crate) host: Host,
    /// What happened in each command, until the cut.
    pub(crate) commands: Vec<Vec<Happening>>,
    /// Whether happenings were left out.
    pub(crate) is_cut: bool,
    /// The labels of the task and of what ran within it, for each line of the log.
    pub(crate) lines: Vec<(usize, usize)>,
    commands_started: usize,
    happenings: usize,
    /// The labels that a command picks among, by its place in the run.
    pick_options: FxHashMap<usize, Vec<usize>>,
    runtime_work: FxHashMap<usize, RuntimeWork>,
    stack: CallStack,
    waiting: [VecDeque<usize>; 2],
}

impl Recording {
    pub fn new(entry_name: &str, host: Host) -> Recording {
        Recording {
            entry_name: entry_name.to_owned(),
            labels: vec![Label::new("the program", Rule::RunToCompletion)],
            made_by: FxHashMap::default(),
            uses: IndexSet::new(),
            jobs: FxHashMap::default(),
            host,
            commands: Vec::new(),
            is_cut: false,
            lines: Vec::new(),
            commands_started: 0,
            happenings: 0,
            pick_options: FxHashMap::default(),
            runtime_work: FxHashMap::default(),
            stack: CallStack::of_task(0, Role::Callback),
            waiting: Default::default(),
        }
    }

    /// Whether further happenings are left out, so that their positions do not matter.
    pub fn is_full(&self) -> bool {
        self.is_cut
    }

    /// The label of the running task.
    pub fn task(&self) -> usize {
        self.stack.task()
    }

    /// The label of the innermost callback, tick or microtask.
    pub fn running(&self) -> usize {
        self.stack.running()
    }

    /// Gives the label's number.
    pub fn add_label(&mut self, label: Label) -> usize {
        self.labels.push(label);
        self.labels.len() - 1
    }

    /// The same, for a label that belongs to a place in any of the program's files.
    pub fn add_label_at(&mut self, noun: String, rule: Rule, at: Option<Location>) -> usize {
        let line = at.as_ref().map(|at| at.line);
        let file = at.map(|at| at.file).filter(|file| *file != self.entry_name);
        self.add_label(Label { noun, rule, line, file })
    }

    /// The line of a place, if that is in the entry point.
    pub fn line_in_entry(&self, at: Option<&Location>) -> Option<u32> {
        at.filter(|at| at.file == self.entry_name).map(|at| at.line)
    }

    /// Marks work of the runtime's own, before it is queued or started. A trace shows it only if it
    /// prints or starts something of the program's, or leads to other work that does.
    pub fn show_only_if_used(&mut self, label: usize) {
        self.runtime_work.insert(label, RuntimeWork { made_by: self.running(), is_used: false });
    }

    pub fn command_started(&mut self) {
        self.commands_started += 1;
        if !self.is_cut {
            self.commands.push(Vec::new());
        }
    }

    /// The current command starts a script or a callback, with nothing on the stack.
    pub fn task_started(&mut self, label: usize) {
        self.stack = CallStack::of_task(label, self.role_of(label, &NATIVE_TASKS));
        self.add(Topic::Started(StepKind::Task, label), Position::outside(0));
    }

    /// The host calls the program within a command, as it calls a listener. The frames of `position`
    /// are its caller's. Gives what it interrupts, for [`resume`](Self::resume).
    pub fn callback_started(&mut self, kind: StepKind, label: usize, position: Position) -> usize {
        let interrupted = self.running();
        let role = self.role_of(label, &[]);
        self.stack.push(label, role, position.frames.len(), kind == StepKind::Microtask);
        self.add(Topic::Started(kind, label), position);
        interrupted
    }

    /// A callback, a tick or a microtask has returned.
    pub fn resume(&mut self, interrupted: usize) {
        self.stack.return_to(interrupted);
    }

    /// The command's next event puts this job in one of the loop's queues.
    pub fn job_queued(&mut self, label: usize, position: Position) {
        self.add(Topic::Queued(label), Position { events: position.events + 1, ..position });
    }

    pub fn microtask_queued(&mut self, queue: MicrotaskQueue, label: usize, position: Position) {
        self.waiting[queue as usize].push_back(label);
        self.add(Topic::Queued(label), position);
    }

    /// A tick or a microtask leaves its queue and runs. It need not have been reported as queued.
    pub fn microtask_started(&mut self, label: usize, events: usize) {
        for queue in &mut self.waiting {
            queue.pop_front_if(|oldest| *oldest == label);
        }
        self.callback_started(StepKind::Microtask, label, Position::outside(events));
    }

    /// The running tick or microtask has returned. To start the next one says the same.
    pub fn microtask_ended(&mut self) {
        self.resume(self.task());
    }

    /// The next command picks which of these file accesses takes effect first.
    pub fn offer_pick(&mut self, options: Vec<usize>) {
        self.pick_options.insert(self.commands_started, options);
    }

    /// The current command has picked this one of them.
    pub fn picked(&mut self, option: usize, position: Position) {
        let options = self.pick_options.get(&(self.commands_started - 1));
        if let Some(&label) = options.and_then(|options| options.get(option)) {
            self.add(Topic::Picked(label), position);
        }
    }

    pub fn line_printed(&mut self, line: &str, position: Position) {
        self.lines.push((self.task(), self.running()));
        self.add(Topic::Printed(line.to_owned()), position);
    }

    /// A frame shows `text`.
    pub fn painted(&mut self, text: String, events: usize) {
        let label = self.add_label(Label::new("the paint", Rule::Paint));
        self.made_by.insert(label, self.running());
        self.stack.push(label, Role::Native, 0, false);
        self.add(Topic::Painted(text), Position::outside(events));
    }

    /// Nothing has caught an exception, or handled a rejection. `position` is what remains of the stack.
    pub fn threw(&mut self, error: Thrown, is_rejection: bool, position: Position) {
        self.stack.unwind_to(position.frames.len());
        self.add(Topic::Threw { error, is_rejection }, position);
    }

    /// Whether a trace tells of this label.
    pub(crate) fn is_shown(&self, label: usize) -> bool {
        self.runtime_work.get(&label).is_none_or(|work| work.is_used)
    }

    /// The happenings that a trace tells of, in the command at `index`.
    pub(crate) fn shown_in(&self, index: usize) -> Vec<&Happening> {
        let happenings = self.commands.get(index).into_iter().flatten();
        happenings.filter(|happening| self.is_about_shown_work(happening)).collect()
    }

    fn is_about_shown_work(&self, happening: &Happening) -> bool {
        happening.subject().is_none_or(|label| self.is_shown(label))
    }

    /// The first of the ticks, and of the microtasks, that wait now.
    pub(crate) fn waiting(&self) -> [Vec<usize>; 2] {
        self.waiting.each_ref().map(|queue| queue.iter().copied().take(MOST_WAITING).collect())
    }

    /// The stack of a run that was cut off in a callback.
    pub(crate) fn unfinished_calls(&self) -> Vec<Frame> {
        self.stack.unfinished()
    }

    fn role_of(&self, label: usize, native_rules: &[Rule]) -> Role {
        let rule = self.labels[label].rule;
        if native_rules.contains(&rule) {
            Role::Native
        } else if rule == Rule::ProcessExit || self.runtime_work.contains_key(&label) {
            Role::RuntimeScript
        } else {
            Role::Callback
        }
    }

    fn add(&mut self, topic: Topic, position: Position) {
        if matches!(topic, Topic::Started(..)) {
            self.forget_unused_start();
        }
        self.is_cut |= self.happenings >= MOST_HAPPENINGS;
        if self.is_cut {
            return;
        }
        let happening = Happening {
            topic,
            line: position.line,
            stack: self.stack.frames(&position.frames),
            running: self.running(),
            is_task: self.running() == self.task(),
            is_in_microtask: self.stack.is_in_microtask(),
            events: position.events,
            waiting: self.waiting(),
        };
        if self.is_about_shown_work(&happening) {
            for label in self.stack.labels().collect::<Vec<_>>() {
                self.mark_used(label);
            }
        }
        if let Some(command) = self.commands.last_mut() {
            command.push(happening);
            self.happenings += 1;
        }
    }

    /// A runtime runs thousands of microtasks of its own, which would soon fill the recording.
    fn forget_unused_start(&mut self) {
        let Some(last) = self.commands.last().and_then(|command| command.last()) else { return };
        let Topic::Started(_, label) = last.topic else { return };
        let is_over = self.stack.labels().all(|running| running != label);
        if is_over
            && !self.is_shown(label)
            && let Some(command) = self.commands.last_mut()
        {
            command.pop();
            self.happenings -= 1;
        }
    }

    fn mark_used(&mut self, mut label: usize) {
        while let Some(work) = self.runtime_work.get_mut(&label).filter(|work| !work.is_used) {
            work.is_used = true;
            label = work.made_by;
        }
    }
}
