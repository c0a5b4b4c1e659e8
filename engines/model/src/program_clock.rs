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
    /// How often each place has read the clock since it last moved.
    places: SmallVec<[(u64, u32); 4]>,
    last_place: Option<u64>,
}

impl ProgramClock {
    pub fn new(variant: Variant) -> Self {
        Self { variant, now_ms: 0, anchors: [None; 2], places: SmallVec::new(), last_place: None }
    }

    /// The time that the program would see, without its asking.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The program has done more than wait, so its readings so far were no busy-wait.
    pub fn note_progress(&mut self) {
        self.places.clear();
        self.last_place = None;
    }

    /// The program reads the clock at `place`. That adds to its command's `events`, or amends the last.
    pub fn read<E>(&mut self, place: u64, events: &mut Vec<Event<E>>) {
        let known = self.places.iter().position(|(known, _)| *known == place);
        let at = known.unwrap_or(self.places.len());
        self.places.extend(known.is_none().then_some((place, 0)));
        self.places[at].1 += 1;
        let again = self.last_place.replace(place) == Some(place);
        if self.places[at].1 <= self.variant.patience {
            if !again {
                self.now_ms += self.variant.late_ms;
                self.anchors = [Some(self.now_ms), self.anchors[0]];
                events.push(Event::Read);
            }
            return;
        }
        // The wait counts from the reading before its own first one, if there was any.
        let starts = again && self.places[at].1 == self.variant.patience + 1;
        if starts
            && self.anchors[1].is_some()
            && events.pop_if(|event| matches!(event, Event::Read)).is_some()
        {
            self.anchors = [self.anchors[1], None];
        }
        self.now_ms += 1;
        self.places.retain(|(known, _)| *known == place);
        events.pop_if(|event| matches!(event, Event::Busy(_)));
        events
            .push(Event::Busy(u32::try_from(self.now_ms - self.anchors[0].unwrap_or(0)).unwrap_or(u32::MAX)));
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
