//! Finds the choices that decide which log a schedule gives.

use std::collections::BTreeMap;

use loopcheck_core::{Step, StepKind, Trace};

/// The steps at which `traces[own]` parts from other traces, each with the numbers of those traces.
pub(super) fn deciding_steps(traces: &[Trace], own: usize) -> BTreeMap<usize, Vec<usize>> {
    let mut steps: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (number, other) in traces.iter().enumerate().filter(|(number, _)| *number != own) {
        if let Some(step) = parting_choice(&traces[own].steps, &other.steps) {
            steps.entry(step).or_default().push(number);
        }
    }
    steps
}

/// Two schedules may idle differently to no effect, so they part only where they run different code.
/// The choice behind that is the first that differs since they last ran the same code, or else the latest.
fn parting_choice(own: &[Step], other: &[Step]) -> Option<usize> {
    let work = |steps: &[Step]| -> Vec<usize> {
        (0..steps.len()).filter(|&index| steps[index].kind != StepKind::Loop).collect()
    };
    let (own_work, other_work) = (work(own), work(other));
    let shared =
        own_work.iter().zip(&other_work).take_while(|&(&a, &b)| same_event(&own[a], &other[b])).count();
    let since = |work: &[usize]| shared.checked_sub(1).map_or(0, |last| work[last] + 1);
    let (own_start, other_start) = (since(&own_work), since(&other_work));
    let alike =
        own[own_start..].iter().zip(&other[other_start..]).take_while(|(a, b)| same_event(a, b)).count();

    let parted = *own_work.get(shared)?;
    let is_choice = |index: &usize| own[*index].choice.is_some();
    (own_start + alike..=parted).find(is_choice).or_else(|| (0..parted).rfind(is_choice))
}

fn same_event(a: &Step, b: &Step) -> bool {
    (a.kind, &a.say, a.line, &a.printed) == (b.kind, &b.say, b.line, &b.printed)
}
