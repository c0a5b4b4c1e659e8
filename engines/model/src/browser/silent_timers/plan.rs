//! Which timers are run ahead.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::{
    accesses::Accesses,
    browser::protocol::Effect,
    event_loop::JobId,
    executor::{Event, Ran},
};

/// The timers to run ahead, each with what it used when it was first observed.
pub(super) type Plan = FxHashMap<JobId, Accesses>;

/// One putting of the question.
#[derive(Default)]
pub(super) struct Attempt {
    pub plan: Plan,
    /// The plan for the next attempt. Once there is one, this attempt's answer is void.
    revised: Mutex<Option<Plan>>,
}

impl Attempt {
    fn revised(&self) -> MutexGuard<'_, Option<Plan>> {
        self.revised.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_void(&self) -> bool {
        self.revised().is_some()
    }

    pub fn revise(&self, change: impl FnOnce(&mut Plan)) {
        change(self.revised().get_or_insert_with(|| self.plan.clone()));
    }

    /// The attempt that has to follow, if this one is void.
    pub fn next(&self) -> Option<Attempt> {
        Some(Attempt { plan: self.revised().take()?, revised: Mutex::default() })
    }
}

/// The timer that an effect sets.
pub(super) fn timer_set_by(effect: &Effect) -> Option<JobId> {
    match *effect {
        Effect::SetTimer { job, .. } | Effect::SetInterval { job, .. } | Effect::Repeat { job, .. } => {
            Some(job)
        }
        _ => None,
    }
}

/// Whether a command showed no more of itself than that it set some timers, or none.
pub(super) fn only_sets_timers(ran: &Ran<Effect>) -> bool {
    let sets_timer =
        |event: &Event<Effect>| matches!(event, Event::Effect(effect) if timer_set_by(effect).is_some());
    ran.lines.is_empty()
        && ran.stderr.is_empty()
        && ran.stop.is_none()
        && ran.sampled.is_empty()
        && ran.events.iter().all(sets_timer)
}
