//! Running a stored schedule, for as long as the rules permit it.

use loopcheck_core::MaxStall;
use serde::Deserialize;

use super::{
    budget::Budget,
    history::Witness,
    walk::{Branch, Reached, Scope, Walker, replay},
};
use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::{Executor, Mode},
    recording::Recording,
    schedule::{ReplayError, Replayed, Schedule},
};

/// Is given the lines and the standard error of each command, as soon as it has run.
pub(crate) type OnOutput<'a> = &'a dyn Fn(&[String], &str);

/// Runs the program only once. A change to it may have changed the stall that the same order needs.
pub(crate) fn run_again<L: EventLoop>(
    executor: &dyn Executor<L>,
    schedule: &Schedule,
    on_output: OnOutput,
) -> Result<Replayed, ReplayError> {
    prepare(executor, schedule);
    let budget = Budget::new(executor.subject().limits);
    let mut walker =
        Walker::new(executor, Scope { max_stall: MaxStall::Any, variant: schedule.variant }, &budget);
    let witness = follow(&mut walker, schedule, on_output)?;
    Ok(Replayed { result: witness.result(), stays_open: witness.stays_open })
}

/// Runs the program only once too, unless the schedule now needs a longer stall.
pub(super) fn follow_and_record<L: EventLoop>(
    executor: &dyn Executor<L>,
    schedule: &Schedule,
) -> Result<(Witness<L>, Recording), ReplayError> {
    prepare(executor, schedule);
    let within = |max_stall| {
        let budget = Budget::new(executor.subject().limits);
        let mut walker = Walker::new(executor, Scope { max_stall, variant: schedule.variant }, &budget);
        walker.start_recording();
        let witness = follow(&mut walker, schedule, &|_, _| ())?;
        Ok((witness, walker.take_recording()))
    };
    match within(MaxStall::Ms(schedule.stall_ms)) {
        Err(ReplayError::Misfit { .. }) => within(MaxStall::Any),
        followed => followed,
    }
}

/// Has the executor give its commands the meaning that they had when the schedule was found.
fn prepare<L: EventLoop>(executor: &dyn Executor<L>, schedule: &Schedule) {
    if !schedule.is_reduced {
        executor.drop_reductions();
    }
    executor.attend_to(&schedule.interests);
}

fn follow<L: EventLoop>(
    walker: &mut Walker<L>,
    schedule: &Schedule,
    on_output: OnOutput,
) -> Result<Witness<L>, ReplayError> {
    let (executor, variant) = (walker.executor, schedule.variant);
    let mut branches = walker.roots().map_err(ReplayError::Stopped)?;
    for step in 0.. {
        let stored = schedule.commands.get(step);
        let command = stored.and_then(|stored| L::Command::deserialize(stored).ok());
        let is_next = |branch: &Branch<L>| match &branch.step {
            LoopStep::Run(possible) => Some(possible) == command.as_ref(),
            _ => stored.is_none(),
        };
        let Some(at) = branches.iter().position(is_next) else {
            walker.restart();
            let recording = replay(executor, &walker.history, Mode { variant, detailed: true }).recording();
            let runs = branches.iter().filter(|branch| matches!(branch.step, LoopStep::Run(_)));
            let possible = runs.map(|branch| recording.rival(&branch.step)).collect();
            return Err(ReplayError::Misfit { step, possible });
        };
        let branch = branches.swap_remove(at);
        walker.take(&branch).map_err(ReplayError::Stopped)?;
        if let (LoopStep::Run(_), Some(entry)) = (&branch.step, walker.history.last()) {
            on_output(&entry.ran.lines, &entry.ran.stderr);
        }
        let end = match walker.follow(branch).map_err(ReplayError::Stopped)? {
            Reached::Branches(next) => {
                branches = next;
                continue;
            }
            Reached::End(end) => end,
        };
        let ended_early = ReplayError::Misfit { step: step + 1, possible: Vec::new() };
        if step + 1 < schedule.commands.len() {
            return Err(ended_early);
        }
        return walker.witness(end).map_err(ReplayError::Stopped)?.ok_or(ended_early);
    }
    unreachable!("a schedule is finite")
}
