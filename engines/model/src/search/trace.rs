//! Telling one schedule step by step.

mod alternatives;
mod builder;
mod loop_replay;
mod names;

use std::collections::BTreeSet;

use loopcheck_core::{Change, Choice, Trace};

use super::{budget::Budget, history::Witness, replay::follow_and_record};
use crate::{
    event_loop::{Command, EventLoop, LoopStep},
    executor::{Executor, Stop},
    recording::{Happening, Recording},
    schedule::{ReplayError, Schedule},
};
use alternatives::Alternative;
use builder::TraceBuilder;
use loop_replay::LoopReplay;
use names::Names;

/// What a trace is to find out besides its steps.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct TraceOptions {
    /// Run the other ways at each choice, to see which change the log. The machine may be this late.
    pub try_choices_within_ms: Option<u32>,
}

pub(crate) fn trace<L: EventLoop>(
    executor: &dyn Executor<L>,
    schedule: &Schedule,
    options: TraceOptions,
) -> Result<Trace, ReplayError> {
    let too_long = || ReplayError::Stopped(Stop::Incomplete("it is too long to step through".to_owned()));
    let budget = Budget::new(executor.subject().limits);
    let (witness, recording) = follow_and_record(executor, schedule)?;
    tell(executor, &witness, &recording, options, &budget).ok_or_else(too_long)
}

fn tell<L: EventLoop>(
    executor: &dyn Executor<L>,
    witness: &Witness<L>,
    recording: &Recording,
    options: TraceOptions,
    budget: &Budget,
) -> Option<Trace> {
    let mut event_loop = LoopReplay::of(executor, witness, budget)?;
    let recorded = recording.commands.len();
    let alternatives = alternatives::find(executor, witness, recorded, options.try_choices_within_ms, budget);
    let choice_at = |index, names: &Names| Some(choice(alternatives.get(&index)?, index, recording, names));
    let mut builder = TraceBuilder::new(recording);

    // The loop goes through every command, even those left out, so that the last steps have the right clock.
    let entries = witness.history.items();
    for (index, entry) in entries.iter().enumerate() {
        builder.tell_loop(event_loop.run_to_command(!builder.is_cut)?);
        let happenings = if builder.is_cut { Vec::new() } else { recording.shown_in(index) };
        let events_before = |happening: &Happening| happening.events.min(entry.ran.events.len());
        let wanted: BTreeSet<usize> = happenings.iter().map(|happening| events_before(happening)).collect();
        let snapshots = event_loop.apply(&entry.ran.events, |count| wanted.contains(&count))?;
        let happenings: Vec<_> = happenings
            .into_iter()
            .map(|happening| (happening, &snapshots[&events_before(happening)]))
            .collect();
        match choice_at(index, &builder.names) {
            Some(choice) if happenings.is_empty() && !choice.changes.is_empty() => {
                builder.tell_silent_choice(choice, &event_loop.snapshot());
            }
            choice => builder.tell_command(&happenings, choice),
        }
        builder.is_cut |= recording.is_cut && index + 1 >= recorded;
    }
    if entries.last().is_some_and(|entry| entry.ran.stop.is_none()) {
        builder.tell_loop(event_loop.run_to_command(!builder.is_cut)?);
    }
    let result = witness.result();
    let last_choice = choice_at(entries.len(), &builder.names);
    builder.tell_end(&result, L::rule_of_end(witness.end), last_choice, &event_loop.snapshot());
    Some(Trace { host: executor.subject().host, result, steps: builder.steps }.fold_repeats())
}

/// The alternatives to the command at `index`, in words.
fn choice<L: EventLoop>(
    alternatives: &[Alternative<L>],
    index: usize,
    recording: &Recording,
    names: &Names,
) -> Choice {
    let describe = |step: &LoopStep<L::Command>| {
        let LoopStep::Run(command) = step else { return recording.rival(step) };
        match (recording.picked_by(command, index), command.job()) {
            (Some(label), _) => format!("the file access behind {}", names.text(label)),
            (None, Some(job)) => names.text(recording.label_of_job(job)),
            (None, None) => recording.rival(step),
        }
    };
    let mut choice = Choice::default();
    for Alternative { step, changed, needs_stall } in alternatives {
        let other = describe(step);
        if let Some(outcome) = changed {
            let (other, outcome) = (other.clone(), outcome.clone());
            choice.changes.push(Change { other, outcome, needs_stall: *needs_stall });
        }
        if !needs_stall {
            choice.others.push(other);
        }
    }
    choice
}
