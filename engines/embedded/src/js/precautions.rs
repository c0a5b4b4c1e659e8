//! Rewrites that are costly, seldom needed, and of use only if every source has them.
//!
//! A run that finds a need for one after it has compiled a source is stopped, and the question is
//! put again with that precaution taken from the start.

use std::sync::{Arc, Mutex, PoisonError};

use boa_engine::{Context, JsResult};

use super::{compiled::sources, kernel::state, rewrite::Taken, stop::incomplete};

#[derive(Clone, Copy)]
pub(super) enum Precaution {
    /// Boa remembers where it last found `.name`, and misses a change to a prototype, or one that a
    /// getter makes. So properties are read as `["name"]` in a program that deletes or redefines any.
    UncachedReads,
    /// The program holds text that the model cannot know, so all that could examine it is watched.
    WatchedText,
}

impl Precaution {
    fn flag(self, taken: &mut Taken) -> &mut bool {
        match self {
            Precaution::UncachedReads => &mut taken.uncached_reads,
            Precaution::WatchedText => &mut taken.watched_text,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Precautions {
    taken: Taken,
    /// What to start with, once a run has found a need too late. Shared by every run.
    wanted: Arc<Mutex<Option<Taken>>>,
}

impl Precautions {
    /// What to start with next time, if any run has needed more than it had.
    pub fn widened(&self) -> Option<Precautions> {
        let taken = (*self.wanted.lock().unwrap_or_else(PoisonError::into_inner))?;
        Some(Precautions { taken, wanted: Arc::default() })
    }
}

pub(super) fn taken(js: &mut Context) -> Taken {
    state::<Precautions>(js).taken
}

/// Takes a precaution, or stops the run if it is too late for that.
pub(super) fn take(precaution: Precaution, js: &mut Context) -> JsResult<()> {
    let is_in_time = sources(js).is_empty();
    let Precautions { taken, wanted } = state(js);
    let was_taken = std::mem::replace(precaution.flag(taken), true);
    if was_taken || is_in_time {
        return Ok(());
    }
    {
        let mut wanted = wanted.lock().unwrap_or_else(PoisonError::into_inner);
        *precaution.flag(wanted.get_or_insert(*taken)) = true;
    }
    Err(incomplete(js, "the question has to be put again".to_owned()))
}
