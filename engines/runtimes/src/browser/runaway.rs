//! Telling a page that is stuck for good from one that is slow.
//!
//! Processor time decides, so a loaded machine makes the answer later, and never different.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits, RunError};
use regex_lite::Regex;

use super::link::Suspect;
use crate::{child::Usage, excess};

/// A busy page that gets little of the processor may take this many timeouts.
const MOST_TIMEOUTS: u32 = 4;

/// A loop whose test is a constant or a flag. Any other busy callback may well be a long computation.
static OPEN_LOOP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\bwhile\s*\([\s!]*[\w$.]+\s*\)|\bfor\s*\([^;()]*;\s*;").expect("the pattern is valid")
});

/// Why a run is over.
pub(super) enum Stop {
    Ended(End),
    Limit(String),
    Failed(RunError),
}

/// Watches one run.
pub(super) struct Watchdog<'a> {
    pub(super) suspect: Suspect,
    limits: &'a Limits,
    text: &'a str,
    started: Instant,
    last_sign: Instant,
    /// The browser's processor time at the first look after the last sign of life.
    cpu_at_silence: Option<Duration>,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(limits: &'a Limits, text: &'a str) -> Self {
        let now = Instant::now();
        Self { suspect: Suspect::Hung, limits, text, started: now, last_sign: now, cpu_at_silence: None }
    }

    /// Notes that the page answered, printed or read a clock.
    pub(super) fn note_life(&mut self) {
        (self.last_sign, self.cpu_at_silence) = (Instant::now(), None);
    }

    /// `usage` is unknown for a remote browser, where the clock has to stand in for it.
    pub(super) fn look(&mut self, usage: Option<Usage>) -> Option<Stop> {
        let Limits { timeout, memory_mb, .. } = *self.limits;
        if usage.is_some_and(|usage| usage.largest_mb > memory_mb) {
            return Some(Stop::Limit(excess::memory(self.limits)));
        }
        let silence = self.last_sign.elapsed();
        let busy = match usage {
            Some(usage) => usage.cpu.saturating_sub(*self.cpu_at_silence.get_or_insert(usage.cpu)),
            None => silence / 2,
        };
        let is_likely_stuck = self.suspect != Suspect::Hung || OPEN_LOOP.is_match(self.text);
        if busy >= if is_likely_stuck { timeout / 4 } else { timeout } {
            return Some(match self.suspect {
                Suspect::Hung => Stop::Ended(End::Hung),
                Suspect::Starved => Stop::Ended(End::Starved),
                Suspect::Unclear => {
                    Stop::Limit("a script or its microtasks never let the page load".to_owned())
                }
            });
        }

        let age = self.started.elapsed();
        if age < timeout {
            None
        } else if silence < timeout / 8 {
            Some(self.out_of_time("it was still running"))
        } else if busy < silence / 100 {
            let failure = || RunError::Failed("the browser stopped answering".to_owned());
            (silence >= timeout).then(|| Stop::Failed(failure()))
        } else {
            let most = if usage.is_some() { timeout.saturating_mul(MOST_TIMEOUTS) } else { timeout };
            (age >= most).then(|| self.out_of_time("it was still busy"))
        }
    }

    pub(super) fn out_of_time(&self, state: &str) -> Stop {
        Stop::Limit(excess::time(self.limits, state))
    }
}
