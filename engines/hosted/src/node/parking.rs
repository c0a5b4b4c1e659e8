//! Forks that wait part of the way through a schedule, for the searches that will come back there.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
};

use loopcheck_model::{
    Ran,
    node::{Command, Effect},
};

use super::{history::History, observer::Observer, process::Process};
use crate::lock;

/// Each costs a few MiB of pages that it no longer shares.
const MOST_PARKED: usize = 24;

/// How often a parked process is expected to be wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Returns {
    /// The last of these takes the process itself, and not a fork of it.
    Times(usize),
    /// It has loaded the program, which every schedule would otherwise do again.
    Always,
}

struct Parked {
    history: History,
    returns: Returns,
    observer: Observer,
    /// It has a lock of its own, so that threads fork side by side.
    process: Arc<Mutex<Process>>,
}

/// A process that has run the start of a history.
pub(super) struct Resumed {
    pub process: Process,
    pub observer: Observer,
    pub commands_run: usize,
}

/// The most recently used last.
#[derive(Default)]
pub(super) struct Parking(Mutex<Vec<Parked>>);

impl Parking {
    pub fn park(&self, history: History, returns: Returns, observer: Observer, process: Process) {
        let mut parked = lock(&self.0);
        if parked.len() >= MOST_PARKED {
            let oldest = parked.iter().position(|each| each.returns != Returns::Always);
            parked.remove(oldest.unwrap_or(0));
        }
        parked.push(Parked { history, returns, observer, process: Arc::new(Mutex::new(process)) });
    }

    /// Adds to the returns that are expected after `history`. False if nothing is parked there.
    pub fn expect_more(&self, history: &History, times: usize) -> bool {
        let mut parked = lock(&self.0);
        let is_there =
            |each: &&mut Parked| each.history.len() == history.len() && history.starts_with(&each.history);
        let Some(found) = parked.iter_mut().find(is_there) else { return false };
        if let Returns::Times(expected) = &mut found.returns {
            *expected += times;
        }
        true
    }

    /// Adds `command` to `history` without running it, if that is on the way to a parked process. Gives its result.
    pub fn follow(&self, history: &mut History, command: Command) -> Option<Ran<Effect>> {
        for parked in lock(&self.0).iter() {
            if let Some(ran) = history.follow(&parked.history, command) {
                return Some(ran);
            }
        }
        None
    }

    /// A process that has run as much of `history` as any.
    pub fn resume(&self, history: &History) -> Option<io::Result<Resumed>> {
        let mut parked = lock(&self.0);
        let on_the_way = (0..parked.len()).filter(|&at| history.starts_with(&parked[at].history));
        let furthest = on_the_way.max_by_key(|&at| parked[at].history.len())?;
        let mut found = parked.remove(furthest);
        let commands_run = found.history.len();
        let observer = found.observer.clone();
        let shared = found.process.clone();
        if let Returns::Times(times) = &mut found.returns
            && commands_run == history.len()
        {
            *times -= 1;
        }
        if found.returns == Returns::Times(0) {
            drop(found);
        } else {
            parked.push(found);
        }
        drop(parked);
        Some(take_or_fork(shared).map(|process| Resumed { process, observer, commands_run }))
    }
}

/// The process itself if it is no longer parked and no other thread is forking it, and otherwise a fork.
fn take_or_fork(shared: Arc<Mutex<Process>>) -> io::Result<Process> {
    match Arc::try_unwrap(shared) {
        Ok(only) => Ok(only.into_inner().unwrap_or_else(PoisonError::into_inner)),
        Err(shared) => lock(&shared).fork(),
    }
}
