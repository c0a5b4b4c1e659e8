//! Disturbing the timing of a runtime from outside.

use std::{io, time::Duration};

use super::running::Running;

const MOST_PAUSES: usize = 40;
const MOST_IN_ALL: Duration = Duration::from_millis(400);

/// Stops the process, or its whole group, now and then. Returns when it has ended or had enough.
pub(super) fn pause_at_random(running: &mut Running) -> io::Result<()> {
    let up_to = |ms: u64| Duration::from_micros(fastrand::u64(..ms * 1000));
    let longest_gap_ms = [3, 15, 60][fastrand::usize(..3)];
    let longest_pause_ms = [2, 10, 40, 150][fastrand::usize(..4)];
    let mut paused = Duration::ZERO;
    for _ in 0..MOST_PAUSES {
        if paused >= MOST_IN_ALL || running.wait(up_to(longest_gap_ms))?.is_some() {
            break;
        }
        let pause = up_to(longest_pause_ms);
        running.pause(fastrand::bool(), pause);
        paused += pause;
    }
    Ok(())
}
