//! Forks that wait part of the way through a schedule, for the searches that will come back there.

use std::{
    hash::BuildHasher,
    io,
    sync::{Arc, Mutex},
};

use loopcheck_model::{
    Ran, Variant,
    node::{Command, Effect},
};
use rustc_hash::FxBuildHasher;

use super::{lock, observer::Observer, process::Process};

/// Each costs a few MiB of pages that it no longer shares.
const MOST_PARKED: usize = 24;

/// A command that has run.
pub(super) struct Done {
    pub command: Command,
    pub ran: Ran<Effect>,
    /// Of the variant and of every command up to this one.
    pub digest: u64,
}

/// The commands of one run so far.
#[derive(Clone)]
pub(super) struct Path {
    of_variant: u64,
    pub steps: Vec<Arc<Done>>,
}

impl Path {
    pub fn new(variant: Variant) -> Path {
        Path { of_variant: FxBuildHasher.hash_one(format!("{variant:?}")), steps: Vec::new() }
    }

    fn digest_with(&self, command: Command) -> u64 {
        let before = self.steps.last().map_or(self.of_variant, |done| done.digest);
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new().hash_one((before, command))
    }

    pub fn push(&mut self, command: Command, ran: Ran<Effect>) {
        self.steps.push(Arc::new(Done { command, ran, digest: self.digest_with(command) }));
    }

    fn starts_with(&self, other: &Path) -> bool {
        let here = other.steps.len().checked_sub(1).and_then(|last| self.steps.get(last));
        here.zip(other.steps.last()).is_some_and(|(ours, theirs)| ours.digest == theirs.digest)
    }
}

/// How often a parked process is expected to be wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Returns {
    /// The last of these takes the process itself, and not a fork of it.
    Times(usize),
    /// It has loaded the program, which every schedule would otherwise do again.
    Always,
}

struct Parked {
    path: Path,
    returns: Returns,
    observer: Observer,
    /// Apart from the lot's lock, so that threads fork side by side.
    process: Arc<Mutex<Process>>,
}

/// A process, and how many of the wanted commands it has run.
pub(super) struct Resumed {
    pub process: Process,
    pub observer: Observer,
    pub steps: usize,
}

/// The most recently used last.
#[derive(Default)]
pub(super) struct Parking(Mutex<Vec<Parked>>);

impl Parking {
    pub fn park(&self, path: Path, returns: Returns, observer: Observer, process: Process) {
        let mut parked = lock(&self.0);
        if parked.len() >= MOST_PARKED {
            let oldest = parked.iter().position(|each| each.returns != Returns::Always);
            parked.remove(oldest.unwrap_or(0));
        }
        parked.push(Parked { path, returns, observer, process: Arc::new(Mutex::new(process)) });
    }

    /// Adds to the returns that are expected at `path`. False if nothing is parked there.
    pub fn expect_more(&self, path: &Path, times: usize) -> bool {
        let mut parked = lock(&self.0);
        let is_there =
            |each: &&mut Parked| each.path.steps.len() == path.steps.len() && path.starts_with(&each.path);
        let Some(found) = parked.iter_mut().find(is_there) else { return false };
        if let Returns::Times(expected) = &mut found.returns {
            *expected += times;
        }
        true
    }

    /// What `command` did after `path`, if that is on the way to a parked process.
    pub fn recall(&self, path: &Path, command: Command) -> Option<Arc<Done>> {
        let digest = path.digest_with(command);
        let parked = lock(&self.0);
        parked
            .iter()
            .filter_map(|each| each.path.steps.get(path.steps.len()))
            .find(|done| done.digest == digest)
            .cloned()
    }

    /// A process that has gone as far along `path` as any.
    pub fn resume(&self, path: &Path) -> Option<io::Result<Resumed>> {
        let mut parked = lock(&self.0);
        let on_the_way = (0..parked.len()).filter(|&at| path.starts_with(&parked[at].path));
        let furthest = on_the_way.max_by_key(|&at| parked[at].path.steps.len())?;
        let mut found = parked.remove(furthest);
        let (steps, observer, shared) =
            (found.path.steps.len(), found.observer.clone(), found.process.clone());
        if let Returns::Times(times) = &mut found.returns
            && steps == path.steps.len()
        {
            *times -= 1;
        }
        if found.returns == Returns::Times(0) {
            drop(found);
        } else {
            parked.push(found);
        }
        drop(parked);
        let process = match Arc::try_unwrap(shared) {
            Ok(only) => Ok(only.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner)),
            Err(shared) => lock(&shared).fork(),
        };
        Some(process.map(|process| Resumed { process, observer, steps }))
    }
}
