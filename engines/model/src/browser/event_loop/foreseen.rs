//! The timers that the loop runs without JavaScript, since it has been told what they do.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use rpds::RedBlackTreeMapSync;

use crate::{browser::protocol::Effect, event_loop::JobId};

/// It follows from the commands so far. States that are compared have had the same commands, so
/// all of these count as equal.
#[derive(Clone, Default)]
pub(super) struct Foreseen(RedBlackTreeMapSync<JobId, Arc<[Effect]>>);

impl Foreseen {
    pub fn insert(&mut self, job: JobId, effects: &[Effect]) {
        self.0.insert_mut(job, effects.into());
    }

    pub fn effects_of(&self, job: JobId) -> Option<Arc<[Effect]>> {
        self.0.get(&job).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Foreseen {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl Eq for Foreseen {}

impl Hash for Foreseen {
    fn hash<H: Hasher>(&self, _state: &mut H) {}
}
