//! The values that an executor gives a program from clocks and from chance.
//!
//! The loop's time is symbolic, but JavaScript needs numbers. Running again with other
//! [`Variant`]s can show that something depends on them, but never that nothing does.

use std::fmt;

use loopcheck_core::{Location, MaxStall};
use serde::{Deserialize, Serialize};

/// A kind of value that the model makes up, where a runtime could give many others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SampleKind {
    Clock,
    Chance,
    /// The number of a timer, a file descriptor or the like.
    Id,
    /// Text that differs between runs or engines.
    Unknowable,
    /// Which pairs `sort` compares, or the last digit of `**` and of `Math`'s functions.
    Engine,
    /// A real value that no variant changes, such as the free memory.
    Measurement,
    /// Real text that another run may word otherwise, such as a stack trace. The log stands for those too.
    Incidental,
}

/// A made-up value that the program was given.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Sample {
    pub kind: SampleKind,
    /// The innermost place in the program's own files, if the call came from there.
    pub at: Option<Location>,
}

/// The first sample of each kind that one command took.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Sampled(Vec<Sample>);

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            SampleKind::Clock => "a reading of the clock",
            SampleKind::Chance => "`Math.random()`",
            SampleKind::Id => "the value of an id",
            SampleKind::Unknowable => "text that differs between runs or engines",
            SampleKind::Engine => {
                "which pairs `sort` compares, or the last digit of `**` or a `Math` function"
            }
            SampleKind::Measurement => "a value that only the machine knows",
            SampleKind::Incidental => "text such as a stack trace or a temporary path",
        })?;
        match &self.at {
            Some(at) => write!(f, " at {at}"),
            None => Ok(()),
        }
    }
}

impl Sampled {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, kind: SampleKind) -> bool {
        self.get(kind).is_some()
    }

    pub fn get(&self, kind: SampleKind) -> Option<&Sample> {
        self.0.iter().find(|sample| sample.kind == kind)
    }

    /// Adds a sample, unless there is one of its kind.
    pub fn add(&mut self, sample: Sample) {
        if !self.has(sample.kind) {
            self.0.push(sample);
        }
    }

    /// Adds those of `other` whose kinds are new.
    pub(crate) fn merge(&mut self, other: &Sampled) {
        for sample in &other.0 {
            self.add(sample.clone());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Sample> {
        self.0.iter()
    }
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
    /// Whether what is sampled as [`SampleKind::Unknowable`] takes its other value.
    pub is_contrary: bool,
    /// Whether what is sampled as [`SampleKind::Engine`] goes the other way.
    pub is_another_engine: bool,
}

/// How long a wait of unknown length takes. It goes with a usual, an early and a late clock.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Usual,
    Least,
    Most,
}

/// Its multiples, less their whole parts, spread evenly between 0 and 1.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_894_9;

/// Stands for a stall without bound.
const AN_HOUR_MS: u64 = 3_600_000;

const ANOTHER_FIRST_ID: u32 = 7_001;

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
            is_another_engine: false,
        }
    }
}

impl Variant {
    /// Another date and other ids at once.
    pub(crate) fn with_other_date_and_ids(max_stall: MaxStall) -> Variant {
        let late = Variant::others(SampleKind::Clock, max_stall).pop().unwrap_or_default();
        Variant { first_id: ANOTHER_FIRST_ID, ..late }
    }

    /// The variants worth trying for one kind of sample.
    pub fn others(kind: SampleKind, max_stall: MaxStall) -> Vec<Variant> {
        let usual = Variant::default();
        match kind {
            SampleKind::Clock => {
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
                vec![early, late]
            }
            SampleKind::Chance => {
                let extremes = [(0.0, 0.0), (1.0 - f64::EPSILON, 0.0)];
                let spread = (0..10).map(|tenth| {
                    (0.05 + f64::from(tenth) / 10.0, (GOLDEN_RATIO * f64::from(tenth + 2)).fract())
                });
                extremes.into_iter().chain(spread).map(|chance| Variant { chance, ..usual }).collect()
            }
            SampleKind::Id => vec![Variant { first_id: ANOTHER_FIRST_ID, ..usual }],
            SampleKind::Unknowable => vec![Variant { is_contrary: true, ..usual }],
            SampleKind::Engine => vec![Variant { is_another_engine: true, ..usual }],
            SampleKind::Measurement | SampleKind::Incidental => Vec::new(),
        }
    }
}
