//! The limits on one run's time and memory, and what the page was doing when its time ran out.

use std::time::{Duration, Instant};

use loopcheck_core::{End, Limits, RunError};

use super::protocol::Report;
use crate::{child::Usage, stop::Stop};

/// Watches one run.
pub(super) struct Watchdog<'a> {
    limits: &'a Limits,
    started: Instant,
    /// When the page's event loop was last seen to turn.
    last_turn: Instant,
    /// When the page last reported tasks of the program's.
    last_tasks: Option<Instant>,
    /// When it last reported a long run of microtasks.
    last_microtasks: Option<Instant>,
    /// The browser's processor time at the first look after `last_turn`.
    cpu_at_last_turn: Option<Duration>,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        let now = Instant::now();
        Self {
            limits,
            started: now,
            last_turn: now,
            last_tasks: None,
            last_microtasks: None,
            cpu_at_last_turn: None,
        }
    }

    pub(super) fn note(&mut self, report: &Report) {
        let now = Instant::now();
        match report {
            Report::Alive => (self.last_turn, self.cpu_at_last_turn) = (now, None),
            Report::Tasks => self.last_tasks = Some(now),
            Report::Microtasks => self.last_microtasks = Some(now),
            _ => {}
        }
    }

    /// `usage` is unknown for a remote browser, where half the elapsed time stands in for processor time.
    pub(super) fn look(&mut self, usage: Option<Usage>) -> Option<Stop> {
        if let Some(stop) = usage.and_then(|usage| Stop::for_memory(usage.largest_mb, self.limits)) {
            return Some(stop);
        }
        let (age, timeout) = (self.started.elapsed(), self.limits.timeout);
        let cpu = usage.map_or(age / 2, |usage| usage.cpu);
        let cpu_at_last_turn = self.cpu_at_last_turn.unwrap_or(cpu);
        self.cpu_at_last_turn = Some(cpu_at_last_turn);
        if age < timeout {
            return None;
        }
        self.at_timeout(cpu.saturating_sub(cpu_at_last_turn))
    }

    /// What the page is doing, now that its time is up; or `None` if that cannot be told yet.
    fn at_timeout(&self, cpu_since_turn: Duration) -> Option<Stop> {
        let timeout = self.limits.timeout;
        let is_recent = |time: Option<Instant>| time.is_some_and(|time| time.elapsed() < timeout / 2);
        let blocked = self.last_turn.elapsed();
        let loop_turns = blocked < timeout / 4;
        // On a loaded machine a busy process may get only a small part of a processor.
        let is_busy = cpu_since_turn >= blocked / 100;
        if loop_turns && is_recent(self.last_tasks) {
            Some(Stop::Ended(End::Endless))
        } else if loop_turns {
            Some(Stop::out_of_time("it was still waiting", self.limits))
        } else if is_recent(self.last_microtasks) {
            Some(Stop::Ended(End::Starved))
        } else if is_busy {
            Some(Stop::Ended(End::Hung))
        } else if blocked >= timeout {
            Some(Stop::Failed(RunError::Failed("the browser stopped answering".into())))
        } else {
            None
        }
    }
}
