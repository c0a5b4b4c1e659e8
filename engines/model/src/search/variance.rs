//! Whether a run depends on the values that it got from the clock or from chance.

use loopcheck_core::MaxStall;

use super::history::History;
use crate::{
    event_loop::EventLoop,
    executor::{Event, Executor, Mode, Ran, Stop},
    sampling::{Pace, Sampled, Variant},
};

/// Runs `history` again with other values, and fails if the program then behaves differently.
pub(super) fn check<L: EventLoop>(
    executor: &dyn Executor<L>,
    history: &History<L>,
    max_stall: MaxStall,
) -> Result<(), Stop> {
    let mut sampled = Sampled::default();
    for sample in history.items().iter().flat_map(|entry| entry.ran.sampled.iter()) {
        sampled.add(sample.clone());
    }
    for (variant, what) in Variant::others(&sampled, max_stall) {
        let mut execution = executor.start(Mode { variant, ..Mode::default() });
        if !history
            .items()
            .iter()
            .all(|entry| alike(&entry.ran, &execution.run(&entry.command), variant.pace))
        {
            return Err(Stop::Incomplete(format!("what it does depends on {what}")));
        }
    }
    Ok(())
}

fn alike<E: PartialEq>(first: &Ran<E>, second: &Ran<E>, pace: Pace) -> bool {
    fn effects<E>(ran: &Ran<E>) -> impl Iterator<Item = &Event<E>> {
        ran.events.iter().filter(|event| matches!(event, Event::Effect(_)))
    }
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
    first.lines == second.lines
        && first.stop == second.stop
        && same_waits
        && effects(first).eq(effects(second))
}
