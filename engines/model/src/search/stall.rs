//! How late the machine has to be for a history to happen.

use loopcheck_core::{End, MaxStall};

use super::{
    budget::Budget,
    history::History,
    states::{Join, States},
    stepper::Stepper,
};
use crate::{
    event_loop::{EventLoop, LoopStep},
    executor::{Executor, Stop},
};

/// The states in which `history` and then `end` leave the loop, if they can happen within the
/// bound. No JavaScript runs.
pub(super) fn retrace<L: EventLoop>(
    mut states: States<L>,
    history: &History<L>,
    end: End,
    budget: &Budget,
) -> Result<Option<States<L>>, Stop> {
    let mut stepper = Stepper::new(budget, Join::Exactly);
    for entry in history.items() {
        let mut branches = stepper.branches(states)?;
        let Some(running) = branches.shift_remove(&LoopStep::Run(entry.command.clone())) else {
            return Ok(None);
        };
        states = stepper.apply(&running, &entry.ran.events)?;
        if entry.ran.stop.is_some() {
            return Ok(Some(states));
        }
    }
    Ok(stepper.branches(states)?.swap_remove(&LoopStep::End(end)))
}

/// The least stall that gives `history`, if that is at most `bound`. `likely` says that it probably is.
pub(super) fn least_stall<L: EventLoop>(
    executor: &dyn Executor<L>,
    history: &History<L>,
    end: End,
    bound: MaxStall,
    likely: bool,
    budget: &Budget,
) -> Result<Option<u32>, Stop> {
    let suffices = |ms: u32| -> Result<bool, Stop> {
        let start = States::start(executor.loops(), MaxStall::Ms(ms), false);
        Ok(retrace(start, history, end, budget)?.is_some())
    };
    let most = match bound {
        MaxStall::Ms(ms) => ms,
        MaxStall::Any => u32::MAX,
    };
    if !likely && most > 0 && !suffices(most)? {
        return Ok(None);
    }
    // Most stalls are 0 or 1, so grow from there before halving.
    let (mut low, mut high) = (0, 0);
    while !suffices(high)? {
        if high == most {
            return Ok(None);
        }
        low = high + 1;
        high = high.saturating_mul(2).saturating_add(1).min(most);
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if suffices(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(Some(high))
}
