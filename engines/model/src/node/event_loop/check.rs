//! The check phase: `Environment::CheckImmediate` and `processImmediate`.

use loopcheck_core::Rule;

use super::js::Js;
use crate::{
    event_loop::JobId,
    job_queue::JobQueue,
    node::{protocol::Command, version::Version},
    turn::Turn,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum At {
    Outside,
    Drained,
    Fire,
    Fired,
    Finished,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Immediates {
    opens_with_drain: bool,
    drains_between: bool,
    at: At,
    queue: JobQueue,
    /// The snapshot that is being run.
    batch: JobQueue,
    /// The immediate that Node will resume from after an exception.
    pinned: Option<JobId>,
    /// `kHasOutstanding`. Node 10 sets it only when an exception leaves part of a batch.
    outstanding: bool,
}

impl Immediates {
    pub fn new(version: Version) -> Immediates {
        Immediates {
            opens_with_drain: version.check_opens_with_drain,
            drains_between: !version.drains_only_between_lists,
            at: At::Outside,
            queue: JobQueue::default(),
            batch: JobQueue::default(),
            pinned: None,
            outstanding: false,
        }
    }

    pub fn push(&mut self, job: JobId) {
        self.queue.push(job);
    }

    pub fn remove(&mut self, job: JobId) {
        self.queue.remove(job);
        self.batch.remove(job);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn pin_next(&mut self) {
        self.pinned = self.pinned.or(self.batch.first());
    }

    /// The next command of the phase, or `None` when it is over. An error names what is not modelled.
    pub fn run(&mut self, js: &mut Js, turn: &mut Turn) -> Result<Option<Command>, &'static str> {
        loop {
            // `CheckImmediate` calls `processImmediate` again, which takes a new batch if it must.
            if js.take_threw() && matches!(self.at, At::Fire | At::Fired) {
                if self.pinned.is_some_and(|pinned| self.batch.first() != Some(pinned)) {
                    return Err(
                        "clearing the next immediate while an exception is being handled, which breaks Node",
                    );
                }
                self.outstanding |= self.drains_between || !self.batch.is_empty();
                self.at = if self.outstanding { At::Drained } else { At::Finished };
            }
            self.pinned = None;
            let (next, command) = match self.at {
                At::Outside => (At::Drained, if self.opens_with_drain { js.drain() } else { None }),
                At::Drained if !self.batch.is_empty() => (At::Fire, None),
                At::Drained if !self.queue.is_empty() => {
                    turn.note("check", Rule::Immediates, || {
                        "The check phase takes the immediates that are queued by now.".to_owned()
                    });
                    self.batch = std::mem::take(&mut self.queue);
                    (At::Fire, None)
                }
                At::Fire => (At::Fired, self.batch.pop().map(Command::Immediate)),
                At::Fired if self.batch.is_empty() => (At::Finished, js.drain()),
                At::Fired if self.drains_between => {
                    self.pin_next();
                    (At::Fire, js.drain())
                }
                At::Fired => (At::Fire, None),
                At::Drained | At::Finished => (At::Outside, None),
            };
            self.at = next;
            if self.at == At::Outside {
                self.outstanding = false;
            }
            if command.is_some() || self.at == At::Outside {
                return Ok(command);
            }
        }
    }

    pub fn waiting(&self) -> Vec<JobId> {
        self.batch.iter().chain(self.queue.iter()).collect()
    }
}
