//! Which of the wanted lines each callback leads to, through the callbacks that it sets going.
//!
//! The order of silent callbacks may show only much later, when it is too far back to be undone by
//! backtracking. This is only a guess at a good order: no answer depends on it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::history::{Entry, History};
use crate::event_loop::{Command, EventLoop, JobId};

/// A line is credited to no more ancestors than this.
const MOST_GENERATIONS: usize = 32;

#[derive(Default)]
pub(super) struct Lineage<'a> {
    /// Where each line first stands in the wanted log.
    positions: FxHashMap<&'a str, usize>,
    parents: FxHashMap<JobId, JobId>,
    leads_to: FxHashMap<JobId, BTreeSet<usize>>,
}

impl<'a> Lineage<'a> {
    pub fn new(wanted: &'a [String]) -> Self {
        let positions = wanted.iter().enumerate().rev().map(|(at, line)| (line.as_str(), at)).collect();
        Lineage { positions, ..Lineage::default() }
    }

    /// Learns from a schedule, however wrong its order.
    pub fn learn<L: EventLoop>(&mut self, history: &History<L>) {
        let mut running = None;
        for Entry { command, ran, .. } in history.items() {
            if !command.is_continuation() {
                running = command.source();
            }
            let Some(source) = running else { continue };
            for effect in ran.effects() {
                for child in L::sources_started_by(effect).filter(|child| *child != source) {
                    self.parents.entry(child).or_insert(source);
                }
            }
            for position in ran.lines.iter().filter_map(|line| self.positions.get(line.as_str())) {
                let ancestors = std::iter::successors(Some(source), |job| self.parents.get(job).copied());
                for job in ancestors.take(MOST_GENERATIONS) {
                    self.leads_to.entry(job).or_default().insert(*position);
                }
            }
        }
    }

    /// The first wanted line from `printed` on that `command` is known to lead to.
    pub fn next_line(&self, command: &impl Command, printed: usize) -> Option<usize> {
        self.leads_to.get(&command.source()?)?.range(printed..).next().copied()
    }
}
