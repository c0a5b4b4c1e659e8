//! What the model says about a program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{End, Outcome, Rule, RuleSet, Thrown};

/// The logs that the rules permit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Exploration {
    /// Whether `outcomes` is all of them.
    #[serde(flatten)]
    pub status: Completeness,
    /// How far the search got, if it is incomplete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// Whether every schedule was followed to its end or to a limit, and no other value of a clock or
    /// of chance was seen to change one. A case can expect such logs, even if `status` is incomplete.
    #[serde(default)]
    pub search_finished: bool,
    /// The logs within the stall bound, by stall and then by text.
    pub outcomes: Vec<Permitted>,
    /// Whether longer stalls give more logs; `None` if that is not settled.
    pub more_with_stalls: Option<bool>,
    /// The first few places where the logs part ways.
    pub forks: Vec<Fork>,
    /// The rules that the program reached.
    pub rules: RuleSet,
    /// What ran the JavaScript: `embedded`, or a runtime and its version.
    #[serde(default)]
    pub executor: String,
    /// What else a real run of it involves.
    #[serde(flatten)]
    pub footprint: Footprint,
}

/// How much of a program's schedules a search has seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    /// How many ran to their end.
    pub schedules: usize,
    /// In a search that is not whole: every schedule with at most this many departures from the usual one ran.
    pub whole_within: Option<usize>,
}

/// What a real run involves besides its log, in any of the schedules that were tried.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Footprint {
    /// The longest that the loop waits in all, on a machine that is never late.
    pub waits_ms: u64,
    /// Whether it can be left waiting for ever, on an open port.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stays_open: bool,
    /// Whether it makes, changes or removes a file or a folder.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub writes_files: bool,
}

impl Footprint {
    /// Takes in other schedules.
    pub fn merge(&mut self, other: Footprint) {
        self.waits_ms = self.waits_ms.max(other.waits_ms);
        self.stays_open |= other.stays_open;
        self.writes_files |= other.writes_files;
    }
}

/// Whether an answer is whole.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "status", content = "reason", rename_all = "lowercase")]
pub enum Completeness {
    /// Nothing is missing.
    Complete,
    /// A bound was hit, a run was stopped at a limit, or the log may depend on a clock or on chance.
    Incomplete(String),
    /// The program uses something that is not modelled; the text names it.
    Unsupported(String),
}

/// An outcome that the rules permit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Permitted {
    /// The log and its end.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// How late the machine has to be for it to appear.
    pub stall_ms: u32,
    /// The error that ended the run, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Thrown>,
}

/// The callback that prints a line.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// In words, such as "the 5 ms timer from line 3".
    pub label: String,
    /// The rule that places such callbacks.
    pub rule: Rule,
}

/// One way for a log to go on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Next {
    /// With this line.
    Line {
        /// Its text.
        line: String,
        /// What prints it.
        cause: Cause,
    },
    /// By ending.
    End(End),
}

/// A place where permitted logs part ways.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fork {
    /// The lines that they share.
    pub after: Vec<String>,
    /// The ways to go on.
    pub options: Vec<Next>,
    /// The rule that leaves this open.
    pub rule: Rule,
}

/// Whether one log is permitted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Judgement {
    /// Some schedule prints it.
    Permitted {
        /// How late the machine has to be.
        stall_ms: u32,
        /// Whether a lesser stall may do too: the search for one hit a bound, or met made-up values.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        may_need_less: bool,
        /// The rules that the search reached.
        rules: RuleSet,
    },
    /// No schedule prints it, however late the machine is.
    Forbidden(Divergence),
    /// A bound was hit, or the log depends on a clock or on chance.
    Inconclusive {
        /// Which.
        reason: String,
    },
    /// The program uses something that is not modelled.
    Unsupported {
        /// Its name.
        reason: String,
    },
}

/// Where a forbidden log leaves every schedule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Divergence {
    /// The number of the first line that no schedule reaches, from 1.
    pub line: usize,
    /// That line; `None` if the log ends too early, or in the wrong way.
    pub found: Option<String>,
    /// What prints that line when it does come, if the model saw it.
    pub found_cause: Option<Cause>,
    /// What could have come there.
    pub possible: Vec<Next>,
    /// The rule that the log breaks or, if there are `other_suspects`, the likeliest one.
    pub rule: Rule,
    /// Other rules whose breach could give this log, likeliest first. With any, none is singled out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_suspects: Vec<Rule>,
    /// A stall so long that the search left it out, and that might permit the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unexplored_stall_ms: Option<u32>,
}

impl Divergence {
    /// Says so, if the log does not single out one rule.
    pub fn doubt_about_rule(&self) -> Option<String> {
        if self.other_suspects.is_empty() {
            return None;
        }
        let others: Vec<_> = self.other_suspects.iter().map(|rule| rule.id()).collect();
        Some(format!(
            "no one rule can be singled out: the likeliest is {}, then {}",
            self.rule,
            others.join(", ")
        ))
    }
}
