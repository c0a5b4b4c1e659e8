//! Bare programs and the user's files.
//!
//! A bare program runs where it is stored, and the model reads the same disk. So one that writes
//! files runs alone, and is judged by what the model permitted just before each run.

use std::{
    fs::File,
    sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard},
};

use loopcheck_core::{Completeness, Exploration, Judgement, Outcome, Program};

static FILES: RwLock<()> = RwLock::new(());

/// A lock on the user's files. Other processes, as under nextest, see it on the program's own file.
pub(super) struct FileLock<Guard> {
    _program: Option<File>,
    _guard: Guard,
}

/// Keeps the programs that write files from running. `None` for a case, which has a folder of its own.
pub(super) fn share(program: &Program) -> Option<FileLock<RwLockReadGuard<'static, ()>>> {
    let path = program.path.as_ref()?;
    let guard = FILES.read().unwrap_or_else(PoisonError::into_inner);
    Some(FileLock {
        _program: File::open(path).ok().filter(|file| file.lock_shared().is_ok()),
        _guard: guard,
    })
}

/// Keeps every other bare program from running.
pub(super) fn take(program: &Program) -> Option<FileLock<RwLockWriteGuard<'static, ()>>> {
    let path = program.path.as_ref()?;
    let guard = FILES.write().unwrap_or_else(PoisonError::into_inner);
    Some(FileLock { _program: File::open(path).ok().filter(|file| file.lock().is_ok()), _guard: guard })
}

/// What an exploration without a bound on stalls says of `outcome`. `None` if that is forbidden.
pub(super) fn look_up(outcome: &Outcome, permitted: &Exploration) -> Option<Judgement> {
    let found = permitted.outcomes.iter().find(|permitted| permitted.outcome.accepts(outcome));
    match (found, &permitted.status) {
        (Some(found), status) => Some(Judgement::Permitted {
            stall_ms: found.stall_ms,
            may_need_less: *status != Completeness::Complete,
            rules: permitted.rules,
        }),
        (None, Completeness::Complete) => None,
        (None, Completeness::Incomplete(reason)) => Some(Judgement::Inconclusive { reason: reason.clone() }),
        (None, Completeness::Unsupported(reason)) => Some(Judgement::Unsupported { reason: reason.clone() }),
    }
}
