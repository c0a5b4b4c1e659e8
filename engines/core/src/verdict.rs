//! Verdicts, and counts of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How one engine did on one case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every log is expected.
    Pass,
    /// Some log is not.
    Fail,
    /// A failure that a baseline lists.
    Known,
    /// The engine lacks something that the case uses.
    Unsupported,
    /// A bound was hit, or only a stall explains the log.
    Inconclusive,
    /// The engine could not run.
    Error,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 6] =
        [Self::Pass, Self::Fail, Self::Known, Self::Unsupported, Self::Inconclusive, Self::Error];

    /// Its name in JSON and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Known => "known",
            Self::Unsupported => "unsupported",
            Self::Inconclusive => "inconclusive",
            Self::Error => "error",
        }
    }

    /// Whether the engine broke a rule, whether or not a baseline lists that.
    pub fn is_deviation(self) -> bool {
        matches!(self, Self::Fail | Self::Known)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How often each verdict was given. Collect it from verdicts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Tally([usize; Verdict::ALL.len()]);

impl Tally {
    /// Counts one more.
    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    /// How often `verdict` was given.
    pub fn of(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }

    /// How many verdicts there are.
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// How many say whether the engine conforms: `pass`, `fail` and `known`.
    pub fn judged(&self) -> usize {
        self.of(Verdict::Pass) + self.of(Verdict::Fail) + self.of(Verdict::Known)
    }

    /// The passes as a percentage of those judged, rounded down to a tenth so that 100 means all.
    pub fn score(&self) -> Option<f64> {
        let per_mille = (self.of(Verdict::Pass) * 1000).checked_div(self.judged())?;
        Some(per_mille as f64 / 10.0)
    }
}

impl FromIterator<Verdict> for Tally {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut tally = Tally::default();
        for verdict in verdicts {
            tally.add(verdict);
        }
        tally
    }
}
