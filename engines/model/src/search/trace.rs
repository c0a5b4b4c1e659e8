//! Telling one schedule step by step.

use loopcheck_core::{
    Choice, End, MaxStall, ORDINARY_STALL_MS, Queue, QueueKind, Rule, Step as Told, StepKind, Trace,
};

use super::{
    budget::Budget, history::Witness, replay::follow, stall::retrace, states::States, stepper::apply_event,
    walk::record,
};
use crate::{
    event_loop::{EventLoop, LoopQueue, Step},
    executor::{Executor, Stop},
    recording::{Happening, Recording},
    schedule::{ReplayError, Schedule},
    time::Clock,
    turn::{Decisions, Note, Possible, Turn},
};

const MOST_STEPS: usize = 2_000;
const MOST_QUEUE_ITEMS: usize = 30;

/// The loop at one instant.
struct Snapshot {
    phase: &'static str,
    clock_ms: u64,
    queues: Vec<LoopQueue>,
}

struct Teller<'a, L> {
    recording: &'a Recording,
    event_loop: L,
    clock: Clock,
    path: std::vec::IntoIter<&'a Decisions>,
    /// The ticks and microtasks that waited at the last step.
    waiting: &'a [Vec<usize>],
    steps: Vec<Told>,
}

pub(crate) fn trace<L: EventLoop>(
    executor: &dyn Executor<L>,
    schedule: &Schedule,
) -> Result<Trace, ReplayError> {
    let too_long = || ReplayError::Stopped(Stop::Incomplete("it is too long to step through".to_owned()));
    tell(executor, &follow(executor, schedule)?).ok_or_else(too_long)
}

fn tell<L: EventLoop>(executor: &dyn Executor<L>, witness: &Witness<L>) -> Option<Trace> {
    let Witness { history, end, stall_ms, .. } = witness;
    let budget = Budget::new(executor.subject().limits);
    let start = |ms: u32, keep_paths: bool| States::start(executor.loops(), MaxStall::Ms(ms), keep_paths);
    let last_states = retrace(start(*stall_ms, true), history, *end, &budget, |_| ()).ok()??;
    let (first_loop, path) = last_states.first()?.path.as_ref()?;
    let mut rivals: Vec<Vec<Step<L::Command>>> = Vec::new();
    let roomy = start(ORDINARY_STALL_MS.max(*stall_ms), false);
    // What else could have come is worth only a little time. Without it, a step shows no choice.
    retrace(roomy, history, *end, &budget.aside(0), |others| rivals.push(others.cloned().collect())).ok();
    rivals.resize(history.items().len(), Vec::new());

    let recording = record(executor, witness);
    let mut clock = Clock::new(MaxStall::Ms(*stall_ms));
    clock.origin = Some(clock.zone.latest());
    let event_loop = executor.loops().swap_remove(*first_loop);
    let path = path.items().into_iter();
    let mut teller =
        Teller { recording: &recording, event_loop, clock, path, waiting: &[], steps: Vec::new() };

    let entries = history.items();
    for ((entry, rivals), happenings) in entries.iter().zip(&rivals).zip(&recording.commands) {
        teller.run_loop()?;
        let mut snapshots = vec![teller.snapshot()];
        let mut decisions = (*teller.path.next()?).clone();
        let mut turn = Turn::new(&mut teller.clock, &mut decisions);
        for event in &entry.ran.events {
            apply_event(&mut teller.event_loop, event, &mut turn).ok()?;
            let queues = teller.event_loop.queues();
            snapshots.push(Snapshot { phase: snapshots[0].phase, clock_ms: turn.elapsed_ms(), queues });
        }
        let first = teller.steps.len();
        for happening in happenings {
            teller.add_happening(happening, &snapshots[happening.events.min(snapshots.len() - 1)]);
        }
        if let Some(step) = teller.steps.get_mut(first).filter(|_| !rivals.is_empty()) {
            step.choice =
                Some(Choice { others: rivals.iter().map(|rival| teller.recording.rival(rival)).collect() });
        }
    }
    let stopped = entries.last().is_some_and(|entry| entry.ran.stop.is_some());
    let whole = recording.commands.len() == entries.len();
    if whole && !stopped {
        teller.run_loop()?;
    }
    let result = witness.result();
    teller.finish(&result.outcome.log, *end, whole && !recording.cut);
    Some(Trace { host: executor.subject().host, result, steps: teller.steps }.fold_repeats())
}

impl<'a, L: EventLoop> Teller<'a, L> {
    fn snapshot(&self) -> Snapshot {
        Snapshot {
            phase: self.event_loop.phase(),
            clock_ms: self.clock.elapsed_ms(),
            queues: self.event_loop.queues(),
        }
    }

    /// Replays the loop's own steps, up to its next command or its end.
    fn run_loop(&mut self) -> Option<()> {
        loop {
            self.clock.compact(|visit| self.event_loop.moments(visit));
            let mut before = self.snapshot();
            let mut decisions = (*self.path.next()?).clone();
            let mut turn = Turn::new(&mut self.clock, &mut decisions);
            turn.notes = Some(Vec::new());
            let step: Possible<_> = self.event_loop.step(&mut turn);
            for Note { rule, say, phase, clock_ms } in turn.notes.take()? {
                (before.phase, before.clock_ms) = (phase, clock_ms);
                self.add(StepKind::Loop, rule, say, &before);
            }
            if step.ok()? != Step::Continue {
                return Some(());
            }
        }
    }

    fn add(&mut self, kind: StepKind, rule: Rule, say: String, snapshot: &Snapshot) -> Option<&mut Told> {
        if self.steps.len() >= MOST_STEPS && !matches!(kind, StepKind::Elided | StepKind::End) {
            return None;
        }
        let queue = |name: &str, kind, count: usize, label: &dyn Fn(usize) -> String| {
            let mut items: Vec<String> = (0..count.min(MOST_QUEUE_ITEMS)).map(label).collect();
            items.extend((count > MOST_QUEUE_ITEMS).then(|| "and more".to_owned()));
            Queue { name: name.to_owned(), kind, items }
        };
        let micro = self.recording.queue_names.iter().enumerate().map(|(at, name)| {
            let serials = self.waiting.get(at).map_or(&[][..], Vec::as_slice);
            queue(name, QueueKind::Microtasks, serials.len(), &|at| {
                self.recording.microtask_label(serials[at])
            })
        });
        let tasks = snapshot.queues.iter().map(|LoopQueue { name, kind, jobs }| {
            queue(name, *kind, jobs.len(), &|at| self.recording.job_label(jobs[at]))
        });
        let queues = micro.chain(tasks).collect();
        Some(self.steps.push_mut(Told {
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
            choice: None,
        }))
    }

    fn add_happening(&mut self, happening: &'a Happening, snapshot: &Snapshot) {
        self.waiting = &happening.waiting;
        let (say, rule, line) = self.recording.telling(happening);
        if let Some(step) = self.add(happening.kind, rule, say, snapshot) {
            step.line = line;
            step.stack.clone_from(&happening.stack);
            step.printed.clone_from(&happening.printed);
            step.painted.clone_from(&happening.painted);
        }
    }

    fn finish(&mut self, log: &[String], end: End, whole: bool) {
        let snapshot = self.snapshot();
        let rule = L::rule_of_end(end);
        if !whole || self.steps.len() >= MOST_STEPS {
            let shown: usize = self.steps.iter().map(|step| step.printed.len()).sum();
            let say = "It goes on like this, for too many steps to show.".to_owned();
            if let Some(step) = self.add(StepKind::Elided, rule, say, &snapshot) {
                step.printed = log[shown.min(log.len())..].to_vec();
            }
        }
        let waiting = snapshot.queues.iter().flat_map(|queue| &queue.jobs).next();
        let victim = waiting.map_or("nothing else gets a turn".to_owned(), |job| {
            format!("{} does not get its turn", self.recording.job_name(*job))
        });
        let say = match end {
            End::Idle => "Nothing is left to run.".to_owned(),
            End::Exit { code } => format!("The process exits with code {code}."),
            End::Starved => format!("The queue is still not empty at the limit. While that lasts, {victim}."),
            End::Hung => format!("This code is still running at the limit. While that lasts, {victim}."),
            End::Endless => "New tasks are still coming at the limit.".to_owned(),
        };
        if matches!(end, End::Idle) {
            self.waiting = &[];
        }
        self.add(StepKind::End, rule, say, &snapshot);
    }
}
