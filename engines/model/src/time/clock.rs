//! The machine's clock, and how late the machine may be.

use loopcheck_core::MaxStall;

use super::zone::{Moment, Zone};

/// Readings, none more than the stall bound after the ideal time.
///
/// The ideal time is what the clock would show on a machine that is never late. Only sleeping
/// until a deadline, or a busy-wait, moves it.
#[derive(Debug, Clone)]
pub(crate) struct Clock {
    pub zone: Zone,
    /// The stall bound in ms, if there is one.
    pub stall: Option<i64>,
    /// The program's last reading, from which its next busy-wait counts.
    pub anchor: Option<Moment>,
    /// The start of the run. Only a trace keeps it, since it stops states from merging.
    pub origin: Option<Moment>,
    /// How late the machine was when it caught up since the last command. It only guides the search.
    pub caught_up_from_ms: i64,
}

impl Clock {
    pub fn new(max_stall: MaxStall) -> Clock {
        let stall = match max_stall {
            MaxStall::Ms(ms) => Some(i64::from(ms)),
            MaxStall::Any => None,
        };
        let mut clock = Clock { zone: Zone::new(), stall, anchor: None, origin: None, caught_up_from_ms: 0 };
        clock.catch_up(clock.zone.latest());
        clock
    }

    pub fn read(&mut self) -> Moment {
        let now = self.zone.read();
        self.bound_lateness(now)
    }

    pub fn read_to_hold(&mut self) -> Moment {
        let now = self.zone.read_to_hold();
        self.bound_lateness(now)
    }

    fn bound_lateness(&mut self, now: Moment) -> Moment {
        if let Some(stall) = self.stall {
            let possible = self.zone.order(now, Moment::IDEAL + stall);
            debug_assert!(possible, "the ideal time never falls behind by more than the stall bound");
        }
        now
    }

    /// The ideal time, if lateness is being counted.
    pub fn ideal(&self) -> Option<Moment> {
        self.stall.map(|_| Moment::IDEAL)
    }

    /// How late the machine must have been since the last command, if lateness is being counted.
    pub fn least_lateness_ms(&self) -> i64 {
        self.ideal().map_or(0, |ideal| self.zone.least(self.zone.latest(), ideal).max(self.caught_up_from_ms))
    }

    /// Records that time had to pass until `moment`.
    pub fn catch_up(&mut self, moment: Moment) {
        if self.stall.is_some() {
            self.caught_up_from_ms = self.least_lateness_ms();
            self.zone.set_ideal(moment);
        }
    }

    /// See [`Zone::compact`].
    pub fn compact(&mut self, mut moments: impl FnMut(&mut dyn FnMut(&mut Moment))) {
        self.zone.compact(|visit| {
            self.anchor.iter_mut().chain(&mut self.origin).for_each(&mut *visit);
            moments(visit);
        });
    }

    /// The least time that has passed since the origin.
    pub fn elapsed_ms(&self) -> u64 {
        self.origin.map_or(0, |origin| self.zone.least(self.zone.latest(), origin).unsigned_abs())
    }
}
