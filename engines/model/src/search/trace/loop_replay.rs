//! The loop alone, taken again along one path, to see its clock and its queues.

use std::collections::BTreeMap;

use loopcheck_core::MaxStall;

use crate::{
    event_loop::{EventLoop, LoopQueue, Step},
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

pub(super) struct LoopReplay<L> {
    event_loop: L,
    clock: Clock,
    path: std::vec::IntoIter<Decisions>,
}

impl<L: EventLoop> LoopReplay<L> {
    pub fn of(executor: &dyn Executor<L>, witness: &Witness<L>, budget: &Budget) -> Option<Self> {
        let max_stall = MaxStall::Ms(witness.stall_ms);
        let start = States::start(executor.loops(), max_stall, true);
        let last_states = retrace(start, &witness.history, witness.end, budget).ok()??;
        let (first_loop, path) = last_states.first()?.path.as_ref()?;
        let path: Vec<Decisions> = path.items().into_iter().cloned().collect();
        let mut clock = Clock::new(max_stall);
        clock.origin = Some(clock.zone.latest());
        Some(LoopReplay {
            event_loop: executor.loops().swap_remove(*first_loop),
            clock,
            path: path.into_iter(),
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            phase: self.event_loop.phase(),
            clock_ms: self.clock.elapsed_ms(),
            queues: self.event_loop.queues(),
        }
    }

    /// Takes the loop's own steps, up to its next command or its end. Gives what it has to say of them,
    /// if `wants_notes`, each with the queues as they were before.
    pub fn run_to_command(&mut self, wants_notes: bool) -> Option<Vec<(Note, Snapshot)>> {
        let mut notes = Vec::new();
        loop {
            self.clock.compact(|visit| self.event_loop.moments(visit));
            let queues = if wants_notes { self.event_loop.queues() } else { Vec::new() };
            let mut decisions = self.path.next()?;
            let mut turn = Turn::new(&mut self.clock, &mut decisions);
            turn.notes = wants_notes.then(Vec::new);
            let step = self.event_loop.step(&mut turn).ok()?;
            for note in turn.notes.take().unwrap_or_default() {
                let snapshot =
                    Snapshot { phase: note.phase, clock_ms: note.clock_ms, queues: queues.clone() };
                notes.push((note, snapshot));
            }
            if step != Step::Continue {
                return Some(notes);
            }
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
                let queues = self.event_loop.queues();
                snapshots.insert(count, Snapshot { phase, clock_ms: turn.elapsed_ms(), queues });
            }
            if let Some(event) = events.get(count) {
                apply_event(&mut self.event_loop, event, &mut turn).ok()?;
            }
        }
        Some(snapshots)
    }
}
