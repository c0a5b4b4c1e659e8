//! The values that an executor gives a program from clocks and from chance.
//!
//! The loop's time is symbolic, but JavaScript needs numbers. Whether anything depends on them is
//! found by running again with other [`Variant`]s.

use loopcheck_core::MaxStall;
use serde::{Deserialize, Serialize};

/// What a program has asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Sampled {
    pub clock: bool,
    pub chance: bool,
    pub ids: bool,
    pub unknowable: bool,
}

/// One set of values for clocks and chance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// `Date.now()` and `performance.now()` at the start.
    pub epoch: (f64, f64),
    /// Readings at one place before they count as a busy-wait.
    pub patience: u32,
    pub pace: Pace,
    /// Added at every timer and every reading.
    pub late_ms: u64,
    /// Clocks round, so a timer can seem this early.
    pub early_ms: u64,
    /// The first random number, and what is added for each next one.
    pub chance: (f64, f64),
    /// What timer ids and file descriptors count from.
    pub first_id: u32,
    /// Whether [`either`] gives the other answer.
    pub is_contrary: bool,
}

/// How long a wait of unknown length takes. It goes with a usual, an early and a late clock.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Usual,
    Least,
    Most,
}

const GOLDEN_RATIO: f64 = 0.618_033_988_749_894_9;

/// Stands for a stall without bound.
const AN_HOUR_MS: u64 = 3_600_000;

impl Default for Variant {
    fn default() -> Self {
        Variant {
            epoch: (1.8e12, 32.0),
            patience: 40,
            pace: Pace::Usual,
            late_ms: 0,
            early_ms: 0,
            chance: (0.47, GOLDEN_RATIO),
            first_id: 20,
            is_contrary: false,
        }
    }
}

impl Variant {
    /// The variants worth trying, each with what it varies.
    pub fn others(sampled: Sampled, max_stall: MaxStall) -> Vec<(Variant, &'static str)> {
        let usual = Variant::default();
        let mut others = Vec::new();
        if sampled.clock {
            let late_ms = match max_stall {
                MaxStall::Ms(ms) => u64::from(ms),
                MaxStall::Any => AN_HOUR_MS,
            };
            let early = Variant {
                epoch: (1_834_567_890_123.0, 517.25),
                patience: 53,
                early_ms: 1,
                pace: Pace::Least,
                ..usual
            };
            let late = Variant { epoch: (1_901_234_567_898.0, 7.5), late_ms, pace: Pace::Most, ..usual };
            others.extend([early, late].map(|variant| (variant, "a reading of the clock")));
        }
        if sampled.chance {
            let extremes = [(0.0, 0.0), (1.0 - f64::EPSILON, 0.0)];
            let spread = (0..10)
                .map(|tenth| (0.05 + f64::from(tenth) / 10.0, (GOLDEN_RATIO * f64::from(tenth + 2)).fract()));
            others.extend(
                extremes
                    .into_iter()
                    .chain(spread)
                    .map(|chance| (Variant { chance, ..usual }, "`Math.random()`")),
            );
        }
        if sampled.ids {
            others.push((Variant { first_id: 7_001, ..usual }, "the value of an id"));
        }
        if sampled.unknowable {
            others
                .push((Variant { is_contrary: true, ..usual }, "text that differs between runs or engines"));
        }
        others
    }
}
