//! Timers of one duration.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    event_loop::JobId,
    time::Moment,
    turn::{Possible, Turn},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub job: JobId,
    pub start: Moment,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct List {
    /// 0 for the one timer that Node 10 has detached from its list.
    pub duration: u32,
    /// When the list is next looked at. Removing its first timer does not change this.
    pub expiry: Moment,
    pub timers: Arc<VecDeque<Timer>>,
}

/// The lists, in the order that breaks a tie of expiries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Lists {
    pub all: Vec<List>,
    /// The list that is being run, unless it has been deleted.
    pub current: Option<usize>,
}

impl List {
    pub fn new(duration: u32, expiry: Moment, first: Timer) -> List {
        List { duration, expiry, timers: Arc::new(VecDeque::from([first])) }
    }

    pub fn remove(&mut self, job: JobId) -> Option<Timer> {
        let at = self.timers.iter().position(|timer| timer.job == job)?;
        Arc::make_mut(&mut self.timers).remove(at)
    }

    /// The first timer and its deadline.
    pub fn head(&self) -> Option<(JobId, Moment)> {
        self.timers.front().map(|timer| (timer.job, timer.start + i64::from(self.duration)))
    }
}

impl Lists {
    pub fn find(&self, duration: u32) -> Option<usize> {
        self.all.iter().rposition(|list| list.duration == duration)
    }

    /// Appends to the list of that duration. If there is none, makes one, and returns true.
    pub fn append(&mut self, duration: u32, timer: Timer, expiry: Moment) -> bool {
        let found = self.find(duration);
        match found {
            Some(at) => Arc::make_mut(&mut self.all[at].timers).push_back(timer),
            None => self.all.push(List::new(duration, expiry, timer)),
        }
        found.is_none()
    }

    pub fn delete(&mut self, at: usize) -> List {
        self.current =
            self.current.filter(|current| *current != at).map(|current| current - usize::from(current > at));
        self.all.remove(at)
    }

    /// Sets the current list aside until `expiry`, behind any that expire then too.
    pub fn postpone(&mut self, at: usize, expiry: Moment) {
        let list = self.delete(at);
        self.all.push(List { expiry, ..list });
    }

    pub fn earliest(&self, turn: &mut Turn) -> Possible<Option<usize>> {
        match self.all.len() {
            0 => Ok(None),
            1 => Ok(Some(0)),
            _ => turn.earliest(&self.all.iter().map(|list| list.expiry).collect::<Vec<_>>()).map(Some),
        }
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        for list in &mut self.all {
            visit(&mut list.expiry);
            // Most visits change nothing, and then the timers stay shared between states.
            for at in 0..list.timers.len() {
                let mut start = list.timers[at].start;
                visit(&mut start);
                if start != list.timers[at].start {
                    Arc::make_mut(&mut list.timers)[at].start = start;
                }
            }
        }
    }
}
