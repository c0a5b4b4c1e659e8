//! Signalling the processes that a test has started, and waiting for what they do.

use std::{
    thread,
    time::{Duration, Instant},
};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[track_caller]
pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        thread::sleep(POLL_INTERVAL);
    }
}

#[track_caller]
pub fn signal(id: u32, signal: i32) {
    // SAFETY: `kill` takes no pointers, and the process is one that this test started.
    assert_eq!(unsafe { libc::kill(id.cast_signed(), signal) }, 0);
}
