//! Saying why: where logs part ways, and where a forbidden log goes wrong.

use std::collections::VecDeque;

use loopcheck_core::{Divergence, Fork, Next, Outcome, Rule};

use super::{
    history::{History, Logs},
    suspects::{self, RecordedLine},
    walk::replay,
    wanted::{Closest, Sequel, Wanted},
};
use crate::{
    event_loop::EventLoop,
    executor::{Executor, Mode},
};

const MOST_FORKS: usize = 8;

/// Each option costs a run of the program.
const MOST_OPTIONS: usize = 24;

fn rule_of(next: &Next) -> Option<Rule> {
    match next {
        Next::Line { cause, .. } => Some(cause.rule),
        Next::End(_) => None,
    }
}

/// The first places where the logs differ, nearest the start first.
pub(super) fn forks<L: EventLoop>(executor: &dyn Executor<L>, logs: &Logs<L>) -> Vec<Fork> {
    let sorted: Vec<(&Outcome, &History<L>)> =
        logs.iter().map(|(outcome, witness)| (outcome, &witness.history)).collect();
    let mut groups = VecDeque::from([&sorted[..]]);
    let mut forks = Vec::new();
    while forks.len() < MOST_FORKS
        && let Some(group) = groups.pop_front()
    {
        let [(first, _), .., (last, _)] = group else { continue };
        let shared = first.log.iter().zip(&last.log).take_while(|(a, b)| a == b).count();
        let after = |outcome: &Outcome| match outcome.log.get(shared) {
            Some(line) => Sequel::Line(line.clone()),
            None => Sequel::End(outcome.end),
        };
        let mut options = Vec::new();
        let mut rivals = Vec::new();
        for part in group.chunk_by(|a, b| after(a.0) == after(b.0)).take(MOST_OPTIONS) {
            let (outcome, history) = part[0];
            options.push(match after(outcome) {
                Sequel::End(end) => Next::End(end),
                Sequel::Line(line) => {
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

/// Where the wanted log leaves the schedules that came `closest`, and by which rule.
pub(super) fn divergence<L: EventLoop>(
    executor: &dyn Executor<L>,
    wanted: Wanted,
    closest: Closest<L>,
    unexplored_stall_ms: Option<u32>,
) -> Divergence {
    let Closest { matched, instead, later } = closest;
    let found = wanted.log.get(matched).cloned();
    let line_of = |history: &History<L>, index| RecordedLine {
        recording: replay(executor, history, Mode::detailed()).recording(),
        index,
    };
    let found_line = later.and_then(|history| {
        let ahead = history.log()[matched..].iter().position(|line| Some(line) == found.as_ref())?;
        Some(line_of(&history, matched + ahead))
    });
    let cause = |line: &RecordedLine| line.recording.cause_of_line(line.index);
    let found_cause = found_line.as_ref().map(cause);
    let command = instead.values().find_map(|history| Some(history.last()?.command.clone()));
    let (mut possible, mut due_lines) = (Vec::new(), Vec::new());
    for (sequel, history) in instead.into_iter().take(MOST_OPTIONS) {
        let due = line_of(&history, matched);
        possible.push(match sequel {
            Sequel::Line(line) => Next::Line { line, cause: cause(&due) },
            Sequel::End(end) => Next::End(end),
        });
        due_lines.push(due);
    }
    let found_rule = found_cause.as_ref().map(|cause| cause.rule);
    // Of the lines that could have come, one of the same kind is the one that was overtaken.
    let due = possible.iter().filter_map(rule_of).min_by_key(|rule| Some(*rule) != found_rule);
    let rule = command.and_then(|command| L::rule_within(&command, due, found_rule));
    let between = rule.unwrap_or_else(|| L::rule_that_forbids(due, found_rule));
    let is_hidden = executor.subject().program.hidden;
    let mut ranked = suspects::rank(&due_lines, found_line.as_ref(), between, is_hidden).into_iter();
    let rule = ranked.next().unwrap_or(between);
    Divergence {
        line: matched + 1,
        found,
        found_cause,
        possible,
        rule,
        other_suspects: ranked.collect(),
        unexplored_stall_ms,
    }
}
