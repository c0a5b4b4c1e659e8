//! Ties the choices that decide a schedule's log to the other logs of the page.

use std::collections::{BTreeMap, HashMap};

use loopcheck_core::{Change, Outcome, Trace};
use serde::Serialize;

use crate::shared_lines;

/// Another way to go at a step, which changes the log.
#[derive(Serialize)]
pub(super) struct Alternative<'a> {
    /// What runs instead.
    other: &'a str,
    needs_stall: bool,
    /// The number of the log that this gives, if the page lists it.
    log: Option<usize>,
    /// How many lines that log shares with the schedule's own.
    shared_lines: usize,
    /// The line that follows those in it, unless it ends there.
    next_line: Option<&'a str>,
}

/// The deciding steps of a trace, by their place in it. `numbers` has the page's logs.
pub(super) fn deciding_steps<'a>(
    trace: &'a Trace,
    numbers: &HashMap<&Outcome, usize>,
) -> BTreeMap<usize, Vec<Alternative<'a>>> {
    let mut steps: BTreeMap<usize, Vec<Alternative>> = BTreeMap::new();
    for (index, step) in trace.steps.iter().enumerate() {
        for Change { other, outcome, needs_stall } in step.choice.iter().flat_map(|choice| &choice.changes) {
            let shared_lines = shared_lines(&trace.result.outcome, outcome);
            steps.entry(index).or_default().push(Alternative {
                other,
                needs_stall: *needs_stall,
                log: numbers.get(outcome).copied(),
                shared_lines,
                next_line: outcome.log.get(shared_lines).map(String::as_str),
            });
        }
    }
    steps
}
