//! A log that is looked for, and how near the search came to it.

use indexmap::IndexMap;
use loopcheck_core::End;

use super::history::History;
use crate::event_loop::EventLoop;

/// The log to look for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub log: &'a [String],
    /// `None` accepts any end.
    pub end: Option<End>,
}

/// What follows the first lines of a log.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Sequel {
    Line(String),
    End(End),
}

/// The schedules that came closest.
pub(super) struct Closest<L: EventLoop> {
    /// How many of the wanted lines they print.
    pub matched: usize,
    /// What they do next, each with a history that does it.
    pub instead: IndexMap<Sequel, History<L>>,
    /// A history that prints the next wanted line, but later.
    pub later: Option<History<L>>,
}

impl<L: EventLoop> Default for Closest<L> {
    fn default() -> Self {
        Closest { matched: 0, instead: IndexMap::new(), later: None }
    }
}

impl<L: EventLoop> Closest<L> {
    pub fn record(
        &mut self,
        matched: usize,
        instead: Sequel,
        history: History<L>,
        scouted: &History<L>,
        wanted: Wanted,
    ) {
        if matched > self.matched {
            *self = Closest { matched, ..Closest::default() };
        }
        if matched == self.matched {
            self.instead.entry(instead).or_insert(history);
            let prints_it = |line: &String| scouted.log()[matched..].contains(line);
            if self.later.is_none() && wanted.log.get(matched).is_some_and(prints_it) {
                self.later = Some(scouted.clone());
            }
        }
    }
}
