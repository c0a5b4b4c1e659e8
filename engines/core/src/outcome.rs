//! What one run of a program gives.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a program printed, and how it ended.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    /// The lines of `console.log`, `info` and `debug`. A call that prints a line break gives two.
    pub log: Vec<String>,
    /// How the run ended.
    #[serde(flatten)]
    pub end: End,
}

/// How a run ends.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(tag = "end", rename_all = "lowercase")]
pub enum End {
    /// Nothing is left to run.
    #[default]
    Idle,
    /// `process.exit`, a crash, or a status other than 0.
    Exit {
        /// The process's status.
        code: i32,
    },
    /// It was stopped at a limit, in a run of microtasks or ticks.
    Starved,
    /// It was stopped at a limit, within one callback.
    Hung,
    /// It was stopped at a limit, with tasks still coming.
    Endless,
}

impl End {
    /// Whether the run was stopped at a limit. That says nothing of what it would have done next.
    pub fn is_runaway(self) -> bool {
        matches!(self, End::Starved | End::Hung | End::Endless)
    }

    /// Whether a runtime that was seen to end as `observed` meets this end.
    /// From outside a process, `process.exit(0)` looks like running out of work,
    /// and any work without a pause like one long callback.
    pub fn accepts(self, observed: End) -> bool {
        match observed {
            End::Idle => matches!(self, End::Idle | End::Exit { code: 0 }),
            End::Hung => self.is_runaway(),
            _ => self == observed,
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            End::Idle => f.write_str("idle"),
            End::Exit { code } => write!(f, "exit {code}"),
            End::Starved => f.write_str("starved"),
            End::Hung => f.write_str("hung"),
            End::Endless => f.write_str("endless"),
        }
    }
}

impl Outcome {
    /// A run that printed `log` and ran out of work.
    pub fn idle(log: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { log: log.into_iter().map(Into::into).collect(), end: End::Idle }
    }

    /// Whether `observed`, from a real runtime, is this outcome.
    pub fn accepts(&self, observed: &Outcome) -> bool {
        self.log == observed.log && self.end.accepts(observed.end)
    }
}
