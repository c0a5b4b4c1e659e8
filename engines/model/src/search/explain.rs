//! Saying why: where logs part ways, and where a forbidden log goes wrong.

use std::collections::VecDeque;

use loopcheck_core::{Cause, Divergence, End, Fork, Next, Outcome, Rule};

use super::{
    history::{History, Logs},
    walk::replay,
    wanted::{Closest, Wanted},
};
use crate::{
    event_loop::EventLoop,
    executor::{Executor, Mode},
};

const MOST_FORKS: usize = 8;

/// Each option costs a run of the program.
const MOST_OPTIONS: usize = 24;

/// What prints the line at `index` of a history's log.
fn cause_of<L: EventLoop>(executor: &dyn Executor<L>, history: &History<L>, index: usize) -> Cause {
    replay(executor, history, Mode::detailed()).recording().cause_of_line(index)
}

fn next<L: EventLoop>(
    executor: &dyn Executor<L>,
    what: Result<String, End>,
    history: &History<L>,
    index: usize,
) -> Next {
    what.map_or_else(Next::End, |line| Next::Line { line, cause: cause_of(executor, history, index) })
}

fn rule_of(next: &Next) -> Option<Rule> {
    match next {
        Next::Line { cause, .. } => Some(cause.rule),
        Next::End(_) => None,
    }
}

/// The first places where the logs differ, nearest the start first.
pub(super) fn forks<L: EventLoop>(executor: &dyn Executor<L>, logs: &Logs<L>) -> Vec<Fork> {
    let sorted: Vec<(&Outcome, &History<L>)> =
        logs.iter().map(|(outcome, (_, history))| (outcome, history)).collect();
    let mut groups = VecDeque::from([&sorted[..]]);
    let mut forks = Vec::new();
    while forks.len() < MOST_FORKS
        && let Some(group) = groups.pop_front()
    {
        let [(first, _), .., (last, _)] = group else { continue };
        let shared = first.log.iter().zip(&last.log).take_while(|(a, b)| a == b).count();
        let after = |outcome: &Outcome| outcome.log.get(shared).cloned().ok_or(outcome.end);
        let mut options = Vec::new();
        let mut rivals = Vec::new();
        for part in group.chunk_by(|a, b| after(a.0) == after(b.0)).take(MOST_OPTIONS) {
            let (outcome, history) = part[0];
            options.push(match after(outcome) {
                Err(end) => Next::End(end),
                Ok(line) => {
                    let recording = replay(executor, history, Mode::detailed()).recording();
                    rivals.push(recording.task_of_line(shared).rule);
                    Next::Line { line, cause: recording.cause_of_line(shared) }
                }
            });
            groups.push_back(part);
        }
        forks.push(Fork {
            after: first.log[..shared].to_vec(),
            options,
            rule: L::rule_that_permits(&rivals),
        });
    }
    forks
}

pub(super) fn divergence<L: EventLoop>(
    executor: &dyn Executor<L>,
    wanted: Wanted,
    closest: Closest<L>,
) -> Divergence {
    let Closest { matched, instead, later } = closest;
    let found = wanted.log.get(matched).cloned();
    let found_cause = later.and_then(|history| {
        let ahead = history.log()[matched..].iter().position(|line| Some(line) == found.as_ref())?;
        Some(cause_of(executor, &history, matched + ahead))
    });
    let command = instead.values().find_map(|history| Some(history.last()?.command.clone()));
    let options = instead.into_iter().take(MOST_OPTIONS);
    let possible: Vec<Next> =
        options.map(|(what, history)| next(executor, what, &history, matched)).collect();
    let found_rule = found_cause.as_ref().map(|cause| cause.rule);
    // Of the lines that could have come, one of the same kind is the one that was overtaken.
    let due = possible.iter().filter_map(rule_of).min_by_key(|rule| Some(*rule) != found_rule);
    let rule = command.and_then(|command| L::rule_within(&command, due, found_rule));
    let rule = rule.unwrap_or_else(|| L::rule_that_forbids(due, found_rule));
    Divergence { line: matched + 1, found, found_cause, possible, rule }
}
