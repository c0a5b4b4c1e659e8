//! The bounds on one answer.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits};

use crate::executor::Stop;

/// Loop states between two callbacks. Past this, the timers race in too many ways to follow.
pub(super) const MAX_STATES: usize = 200_000;

/// The entries of those states' matrices, in all. This many take 400 MB.
pub(super) const MAX_BOUNDS: usize = 50_000_000;

/// Where the loop runs timers by itself, it may do only this fraction of that work. Time is then left
/// to search without that reduction.
pub(super) const FORESEEN_WORK_DIVISOR: usize = 8;

/// An [aside](Budget::aside) may take this fraction of the timeout.
const ASIDE_TIME_DIVISOR: u32 = 8;

/// Why a search stops at those limits.
pub(crate) const TOO_MANY_STATES: &str = "too many timers race at once";

pub(super) struct Budget {
    start: Instant,
    deadline: Instant,
    timeout: Duration,
    max_schedules: usize,
    schedules: AtomicUsize,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        let (timeout, max_schedules) = (limits.timeout, limits.schedules);
        let start = Instant::now();
        Budget { start, deadline: start + timeout, timeout, max_schedules, schedules: AtomicUsize::new(0) }
    }

    /// A small budget for an aside that must not hold up the answer.
    pub fn aside(&self, max_schedules: usize) -> Budget {
        let start = Instant::now();
        let deadline = self.deadline.min(start + self.timeout / ASIDE_TIME_DIVISOR);
        Budget { start, deadline, max_schedules, schedules: AtomicUsize::new(0), ..*self }
    }

    /// One of `parts` equal parts of what is left. What it uses has to be [counted](Self::count) here.
    pub fn part(&self, parts: usize) -> Budget {
        let start = Instant::now();
        let deadline = start + self.deadline.saturating_duration_since(start).div_f64(parts as f64);
        let max_schedules = self.max_schedules.saturating_sub(self.schedules_used()) / parts;
        Budget { start, deadline, max_schedules, schedules: AtomicUsize::new(0), ..*self }
    }

    pub fn count(&self, schedules: usize) {
        self.schedules.fetch_add(schedules, Ordering::Relaxed);
    }

    /// The same deadline, and all the schedules again.
    pub fn renewed(&self) -> Budget {
        Budget { schedules: AtomicUsize::new(0), ..*self }
    }

    pub fn schedules_used(&self) -> usize {
        self.schedules.load(Ordering::Relaxed)
    }

    /// From 0 to about 1: of the time or of the schedules, whichever is more.
    pub fn part_spent(&self) -> f64 {
        let time = self.start.elapsed().div_duration_f64(self.deadline.saturating_duration_since(self.start));
        time.max(self.schedules_used() as f64 / self.max_schedules as f64)
    }

    pub fn is_spent(&self) -> bool {
        self.schedules_used() > self.max_schedules || self.check_time().is_err()
    }

    pub fn start_schedule(&self) -> Result<(), Stop> {
        if self.schedules.fetch_add(1, Ordering::Relaxed) >= self.max_schedules {
            return Err(Stop::Incomplete(format!(
                "its callbacks can run in more than {} orders (raise --max-schedules)",
                self.max_schedules
            )));
        }
        self.check_time()
    }

    pub fn check_time(&self) -> Result<(), Stop> {
        if Instant::now() < self.deadline {
            return Ok(());
        }
        Err(Stop::Incomplete(format!("the model ran out of its {:?} (raise --timeout)", self.timeout)))
    }
}

/// The limit at which a run was stopped as `end`, in words. `None` if it ended by itself.
pub(super) fn limit_reached(end: End, limits: Limits) -> Option<String> {
    match end {
        End::Idle | End::Exit { .. } => None,
        End::Hung => {
            Some("a callback was stopped unfinished (raise --max-iterations or --timeout)".to_owned())
        }
        End::Starved => Some(format!(
            "a run was stopped after {} microtasks in a row (raise --max-microtasks)",
            limits.microtasks
        )),
        End::Endless => {
            Some(format!("a run was stopped after {} callbacks (raise --max-tasks)", limits.tasks))
        }
    }
}
