//! Whether a run depends on the values that it got from the clock or from chance.

use loopcheck_core::{End, MaxStall};

use super::history::History;
use crate::{
    event_loop::EventLoop,
    executor::{Event, Executor, Mode, Ran, Stop},
    sampling::{Pace, Sample, SampleKind, Variant},
};

/// How many costly schedules are repeated with other values, once an answer is incomplete.
const COSTLY_REPEATS: usize = 2;

/// The kinds of sample for which there are [other values](Variant::others) to try.
const VARIED_KINDS: [SampleKind; 5] =
    [SampleKind::Clock, SampleKind::Chance, SampleKind::Id, SampleKind::Unknowable, SampleKind::Engine];

/// What the samples that one or more runs took leave in doubt.
#[derive(Default)]
pub(super) struct Doubts {
    /// A sample of which a runtime has more values than can be tried.
    open: Option<Sample>,
    /// The variants under which a run did something else, each with the last sample before that.
    pub changes: Vec<(Variant, Sample)>,
    /// How many of the runs had such a sample.
    open_runs: usize,
}

impl Doubts {
    /// Runs `history` again with other values.
    pub fn of<L: EventLoop>(executor: &dyn Executor<L>, history: &History<L>, max_stall: MaxStall) -> Doubts {
        let entries = history.items();
        let mut doubts = Doubts { open: first_open_sample(history), ..Doubts::default() };
        let first_change = |variant: Variant| {
            let mut execution = executor.start(Mode { variant, ..Mode::default() });
            entries.iter().position(|entry| !alike(&entry.ran, &execution.run(&entry.command), variant.pace))
        };
        // Every HTTP server takes a port and sends the date, so one run tries to clear both.
        let has_sample = |kind| entries.iter().any(|entry| entry.ran.sampled.has(kind));
        let is_reading_or_wait = |event: &Event<L::Effect>| !matches!(event, Event::Effect(_));
        let reads_clock = entries.iter().any(|entry| entry.ran.events.iter().any(is_reading_or_wait));
        let date_and_ids = [SampleKind::Clock, SampleKind::Id];
        let are_cleared = !reads_clock
            && date_and_ids.into_iter().all(has_sample)
            && first_change(Variant::with_other_date_and_ids(max_stall)).is_none();
        for kind in VARIED_KINDS {
            if are_cleared && date_and_ids.contains(&kind) {
                continue;
            }
            let last_sample = |commands: usize| {
                entries[..commands].iter().rev().find_map(|entry| entry.ran.sampled.get(kind)).cloned()
            };
            let Some(last_of_all) = last_sample(entries.len()) else { continue };
            for variant in Variant::others(kind, max_stall) {
                if let Some(at) = first_change(variant) {
                    doubts.changes.push((variant, last_sample(at + 1).unwrap_or(last_of_all.clone())));
                }
            }
        }
        doubts
    }

    /// Whether to repeat more runs would take too long for what it could add: more logs to an answer
    /// that stays incomplete.
    pub fn are_enough<L: EventLoop>(&self, executor: &dyn Executor<L>) -> bool {
        executor.has_costly_runs() && self.open_runs >= COSTLY_REPEATS
    }

    pub fn merge(&mut self, other: Doubts) {
        self.open_runs += usize::from(other.open.is_some());
        self.open = self.open.take().or(other.open);
        for (variant, sample) in other.changes {
            if self.changes.iter().all(|(known, _)| *known != variant) {
                self.changes.push((variant, sample));
            }
        }
    }

    /// Why the runs do not stand for all that a runtime could do, if they do not.
    pub fn reason(&self) -> Option<String> {
        match (self.changes.first(), &self.open) {
            (Some((_, sample)), _) => Some(format!("what it does depends on {sample}")),
            (None, Some(sample)) => Some(format!("it takes {sample}, of which only a few values were tried")),
            (None, None) => None,
        }
    }
}

/// Fails unless `history` is what its commands do whatever the clock and chance give.
pub(super) fn check<L: EventLoop>(
    executor: &dyn Executor<L>,
    history: &History<L>,
    max_stall: MaxStall,
) -> Result<(), Stop> {
    if let Some(text) = history.items().iter().find_map(|entry| entry.ran.sampled.get(SampleKind::Incidental))
    {
        return Err(Stop::Incomplete(format!("it uses {text}, which another run may word otherwise")));
    }
    match Doubts::of(executor, history, max_stall).reason() {
        Some(reason) => Err(Stop::Incomplete(reason)),
        None => Ok(()),
    }
}

/// The first random number or measurement, or the first reading of the clock that no busy-wait counts from.
/// The loop models a busy-wait for every clock, so that is no sample.
pub(super) fn first_open_sample<L: EventLoop>(history: &History<L>) -> Option<Sample> {
    let mut reading: Option<&Sample> = None;
    for entry in history.items() {
        let sampled = &entry.ran.sampled;
        if let Some(open) = sampled.get(SampleKind::Chance).or(sampled.get(SampleKind::Measurement)) {
            return Some(open.clone());
        }
        for event in &entry.ran.events {
            match event {
                Event::Read if reading.is_some() => return reading.cloned(),
                Event::Read => reading = entry.ran.sampled.get(SampleKind::Clock),
                Event::Busy(_) => reading = None,
                Event::Effect(_) => {}
            }
        }
    }
    reading.cloned()
}

/// Whether a command did the same in a `second` run, with other values, as in the `first`.
fn alike<E: PartialEq>(first: &Ran<E>, second: &Ran<E>, pace: Pace) -> bool {
    let waits = |ran: &Ran<E>| -> Vec<u32> {
        ran.events
            .iter()
            .filter_map(|event| if let Event::Busy(ms) = event { Some(*ms) } else { None })
            .collect()
    };
    // A wait can be over before it starts, on the later clock of the two. Otherwise it must be as
    // long, which the readings of a loop that merely counts are not.
    let (first_waits, second_waits) = (waits(first), waits(second));
    let same_waits = first_waits == second_waits
        || match pace {
            Pace::Usual => false,
            Pace::Least => first_waits.len() < second_waits.len(),
            Pace::Most => second_waits.len() < first_waits.len(),
        };
    // Only the first run was counted against the limit on tasks.
    let same_stop = first.stop == second.stop || first.stop == Some(Stop::End(End::Endless));
    first.lines == second.lines && same_stop && same_waits && first.effects().eq(second.effects())
}
