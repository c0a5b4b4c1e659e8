//! The loop alone, taken again along one path, to see its clock and its queues.

use std::collections::BTreeMap;

use loopcheck_core::MaxStall;

use crate::{
    event_loop::{Command, EventLoop, JobId, LoopQueue, LoopStep},
    executor::{Event, Executor},
    search::{budget::Budget, history::Witness, stall::retrace, states::States, stepper::apply_event},
    time::Clock,
    turn::{Decisions, Note, Turn},
};

/// The loop at one instant.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub phase: &'static str,
    pub clock_ms: u64,
    pub queues: Vec<LoopQueue>,
}

/// What the loop did by itself between two commands.
#[derive(Default)]
pub(super) struct BetweenCommands {
    /// What it has to say of them, each with the queues as they were before.
    pub notes: Vec<(Note, Snapshot)>,
    /// The job that it then takes from a queue, if any, with the queues as they were before.
    pub next_job: Option<(JobId, Snapshot)>,
}

pub(super) struct LoopReplay<L> {
    event_loop: L,
    clock: Clock,
    path: std::vec::IntoIter<Decisions>,
    /// The running job, if the loop still lists it. A socket counts as readable until its read is over.
    still_listed: Option<JobId>,
}

impl<L: EventLoop> LoopReplay<L> {
    pub fn of(executor: &dyn Executor<L>, witness: &Witness<L>, budget: &Budget) -> Option<Self> {
        let max_stall = MaxStall::Ms(witness.stall_ms);
        let start = States::start(executor.loops(), max_stall, true);
        let last_states = retrace(start, &witness.history, witness.end, budget).ok()??;
        let (first_loop, path) = last_states.iter().next()?.path.as_ref()?;
        let path: Vec<Decisions> = path.items().into_iter().cloned().collect();
        let mut clock = Clock::new(max_stall);
        clock.origin = Some(clock.zone.latest());
        Some(LoopReplay {
            event_loop: executor.loops().swap_remove(*first_loop),
            clock,
            path: path.into_iter(),
            still_listed: None,
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            phase: self.event_loop.phase(),
            clock_ms: self.clock.elapsed_ms(),
            queues: without(self.event_loop.queues(), self.still_listed),
        }
    }

    /// Takes the loop's own steps, up to its next command or its end. Says nothing of them unless `is_shown`.
    pub fn run_to_command(&mut self, is_shown: bool) -> Option<BetweenCommands> {
        let mut steps = BetweenCommands::default();
        loop {
            self.clock.compact(|visit| self.event_loop.moments(visit));
            let queues = if is_shown { self.event_loop.queues() } else { Vec::new() };
            let mut decisions = self.path.next()?;
            let mut turn = Turn::new(&mut self.clock, &mut decisions);
            turn.notes = is_shown.then(Vec::new);
            let step = self.event_loop.step(&mut turn).ok()?;
            for note in turn.notes.take().unwrap_or_default() {
                let snapshot =
                    Snapshot { phase: note.phase, clock_ms: note.clock_ms, queues: queues.clone() };
                steps.notes.push((note, snapshot));
            }
            let command = match step {
                LoopStep::Continue => continue,
                LoopStep::Run(command) if is_shown => Some(command),
                _ => None,
            };
            let job = command.as_ref().and_then(Command::job);
            // The answer to a choice goes on with the job that asked.
            if command.is_none_or(|command| command.option().is_none()) {
                self.still_listed = job.filter(|job| lists(&self.event_loop.queues(), *job));
            }
            if let Some(job) = job.filter(|job| lists(&queues, *job)) {
                steps.next_job = Some((job, Snapshot { queues, ..self.snapshot() }));
            }
            return Some(steps);
        }
    }

    /// Takes in a command's events. Gives the loop as it is after each of the `wanted` numbers of them.
    pub fn apply(
        &mut self,
        events: &[Event<L::Effect>],
        wanted: impl Fn(usize) -> bool,
    ) -> Option<BTreeMap<usize, Snapshot>> {
        let phase = self.event_loop.phase();
        let mut decisions = self.path.next()?;
        let mut turn = Turn::new(&mut self.clock, &mut decisions);
        let mut snapshots = BTreeMap::new();
        for count in 0..=events.len() {
            if wanted(count) {
                let queues = without(self.event_loop.queues(), self.still_listed);
                snapshots.insert(count, Snapshot { phase, clock_ms: turn.elapsed_ms(), queues });
            }
            if let Some(event) = events.get(count) {
                apply_event(&mut self.event_loop, event, &mut turn).ok()?;
            }
        }
        Some(snapshots)
    }
}

fn lists(queues: &[LoopQueue], job: JobId) -> bool {
    queues.iter().any(|queue| queue.jobs.contains(&job))
}

fn without(mut queues: Vec<LoopQueue>, running: Option<JobId>) -> Vec<LoopQueue> {
    for queue in &mut queues {
        queue.jobs.retain(|job| Some(*job) != running);
    }
    queues
}
