//! Executors on real runtimes: the model's loop decides what runs next, and the runtime runs it.

mod bounds;
pub mod chromium;
pub mod node;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one thread of a search ends that search anyway, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
