//! The clock that a program reads.
//!
//! The loop's time is symbolic, but JavaScript needs numbers. It gets those of a machine that is
//! never late. Reading again and again at one place is a busy-wait, which makes time pass.

use smallvec::SmallVec;

use crate::{executor::Event, sampling::Variant};

#[derive(Debug, Clone)]
pub struct ProgramClock {
    variant: Variant,
    now_ms: u64,
    /// The time at the last reading that was not part of a busy-wait, and at the one before it.
    anchors: [Option<u64>; 2],
    /// How often each call site has read the clock since it last moved.
    readings_by_site: SmallVec<[(u64, u32); 4]>,
    last_site: Option<u64>,
}

impl ProgramClock {
    pub fn new(variant: Variant) -> Self {
        Self { variant, now_ms: 0, anchors: [None; 2], readings_by_site: SmallVec::new(), last_site: None }
    }

    /// The time that the program would see, without its asking.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The program has done more than wait, so its readings so far were no busy-wait.
    pub fn note_progress(&mut self) {
        self.readings_by_site.clear();
        self.last_site = None;
    }

    /// The program reads the clock at a call `site`. That adds to its command's `events`, or amends the last.
    pub fn read<E>(&mut self, site: u64, events: &mut Vec<Event<E>>) {
        let readings = self.count_reading(site);
        let is_repeat = self.last_site == Some(site);
        self.last_site = Some(site);
        if readings <= self.variant.patience {
            if !is_repeat {
                self.now_ms += self.variant.late_ms;
                self.anchors = [Some(self.now_ms), self.anchors[0]];
                events.push(Event::Read);
            }
            return;
        }
        // The wait counts from the reading before its own first one, if there was any.
        let starts_wait = is_repeat && readings == self.variant.patience + 1;
        if starts_wait && self.anchors[1].is_some() && matches!(events.last(), Some(Event::Read)) {
            events.pop();
            self.anchors = [self.anchors[1], None];
        }
        self.now_ms += 1;
        self.readings_by_site.retain(|(known, _)| *known == site);
        let waited_ms = self.now_ms - self.anchors[0].unwrap_or(0);
        events.pop_if(|event| matches!(event, Event::Busy(_)));
        events.push(Event::Busy(u32::try_from(waited_ms).unwrap_or(u32::MAX)));
    }

    /// Gives the number of readings at `site`, with this one.
    fn count_reading(&mut self, site: u64) -> u32 {
        if let Some((_, readings)) = self.readings_by_site.iter_mut().find(|(known, _)| *known == site) {
            *readings += 1;
            return *readings;
        }
        self.readings_by_site.push((site, 1));
        1
    }

    /// The program blocks for `ms` without reading the clock.
    pub fn wait<E>(&mut self, ms: u32, events: &mut Vec<Event<E>>) {
        self.note_progress();
        self.anchors = [Some(self.now_ms), self.anchors[0]];
        self.now_ms += u64::from(ms);
        events.extend([Event::Read, Event::Busy(ms)]);
    }

    /// A timer that was set for `due` is about to run.
    pub fn advance_to(&mut self, due: u64) {
        let Variant { late_ms, early_ms, .. } = self.variant;
        self.now_ms = self.now_ms.max((due + late_ms).saturating_sub(early_ms));
    }

    /// A wait that no deadline fixes has taken `ms`.
    pub fn pass(&mut self, ms: u64) {
        self.now_ms += ms + self.variant.late_ms;
    }
}
