//! The limits on one run's time and memory, and noticing that its page is stuck.

use std::time::{Duration, Instant};

use loopcheck_core::{Limits, RunError};

use crate::{child::Usage, runaway::BENEFIT_OF_DOUBT, stop::Stop};

/// A page that is counting microtasks, and gets little of the processor, may take this many timeouts.
const MOST_TIMEOUTS: u32 = 4;

/// Watches one run.
pub(super) struct Watchdog<'a> {
    limits: &'a Limits,
    started: Instant,
    last_sign: Instant,
    /// Whether the last sign of life came from the page's count of microtasks.
    is_counting: bool,
    /// The browser's processor time at the first look.
    cpu_at_start: Option<Duration>,
    /// The same at the first look after the last sign of life.
    cpu_at_silence: Option<Duration>,
    /// Processor time since then.
    busy: Duration,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        let now = Instant::now();
        Self {
            limits,
            started: now,
            last_sign: now,
            is_counting: false,
            cpu_at_start: None,
            cpu_at_silence: None,
            busy: Duration::ZERO,
        }
    }

    /// Notes that the page was heard from.
    pub(super) fn note_life(&mut self, is_counting: bool) {
        (self.last_sign, self.cpu_at_silence, self.is_counting) = (Instant::now(), None, is_counting);
    }

    /// Whether, at the last look, the page had long been at work without a sign of life.
    pub(super) fn is_stuck(&self) -> bool {
        self.busy >= BENEFIT_OF_DOUBT
    }

    /// `usage` is unknown for a remote browser, where half the elapsed time stands in for processor time.
    pub(super) fn look(&mut self, usage: Option<Usage>) -> Option<Stop> {
        if let Some(stop) = usage.and_then(|usage| Stop::for_memory(usage.largest_mb, self.limits)) {
            return Some(stop);
        }
        let (age, silence, timeout) = (self.started.elapsed(), self.last_sign.elapsed(), self.limits.timeout);
        let cpu = usage.map_or(age / 2, |usage| usage.cpu);
        let worked = cpu.saturating_sub(*self.cpu_at_start.get_or_insert(cpu));
        self.busy = cpu.saturating_sub(*self.cpu_at_silence.get_or_insert(cpu));

        let has_more_time =
            self.is_counting && worked < timeout && age < timeout.saturating_mul(MOST_TIMEOUTS);
        if age < timeout || has_more_time {
            None
        } else if silence < timeout / 8 {
            Some(Stop::out_of_time("it was still running", self.limits))
        } else if self.busy < silence / 100 {
            (silence >= timeout)
                .then(|| Stop::Failed(RunError::Failed("the browser stopped answering".into())))
        } else {
            Some(Stop::still_busy(self.limits))
        }
    }
}
