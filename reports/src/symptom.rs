//! What a failure looks like from outside. It leaves out all that is particular to the case, such as
//! the text of its lines, so that failures with one cause tend to have one symptom.

use std::{collections::HashMap, fmt};

use loopcheck_core::{Divergence, End, Outcome, Rule};

use crate::{CaseResult, nearest};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symptom<'a> {
    /// An uncaught error that the case does not expect, without its place.
    Crash(&'a str),
    /// The run had to be stopped.
    Runaway,
    /// The log is right, and the end is not.
    WrongEnd { expected: End, observed: End },
    /// The log is wrong, in a case about this rule.
    WrongLog(Difference, Option<Rule>),
    /// The model does not give a log that the case expects.
    ExpectedLogMissing,
    /// There is no wrong log, as in a strict run of a case that the engine cannot run. This is why.
    NoLog(&'a str),
}

/// How a log differs from a right one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difference {
    Order,
    MissingLines,
    ExtraLines,
    OtherLines,
    /// There is no right log to compare it with.
    Unknown,
}

impl<'a> Symptom<'a> {
    /// That of the first wrong log of `result`, which is about `rule`.
    pub(crate) fn of(result: &'a CaseResult, rule: Option<Rule>) -> Self {
        let Some(wrong) = result.observed.iter().find(|seen| seen.unexpected) else {
            if result.missing.is_empty() {
                return Self::NoLog(result.reason.as_deref().unwrap_or_default());
            }
            return Self::ExpectedLogMissing;
        };
        let observed = &wrong.outcome;
        let expected = nearest(observed, &result.expected.any_of);
        let ends_as_expected = expected.is_some_and(|expected| expected.end.accepts(observed.end));
        if !ends_as_expected {
            if let Some(error) = &wrong.error {
                return Self::Crash(without_place(error));
            }
            if observed.end.is_runaway() {
                return Self::Runaway;
            }
        }
        match (expected, &result.divergence) {
            (Some(expected), _) if expected.log == observed.log && !ends_as_expected => {
                Self::WrongEnd { expected: expected.end, observed: observed.end }
            }
            (Some(expected), _) => Self::WrongLog(Difference::between(expected, observed), rule),
            (None, Some(divergence)) => Self::WrongLog(Difference::at(divergence), rule),
            (None, None) => Self::WrongLog(Difference::Unknown, rule),
        }
    }
}

impl Difference {
    fn between(expected: &Outcome, observed: &Outcome) -> Self {
        let mut surplus: HashMap<&str, isize> = HashMap::new();
        for line in &observed.log {
            *surplus.entry(line).or_default() += 1;
        }
        for line in &expected.log {
            *surplus.entry(line).or_default() -= 1;
        }
        let has_missing = surplus.values().any(|count| *count < 0);
        let has_extra = surplus.values().any(|count| *count > 0);
        match (has_missing, has_extra) {
            (false, false) => Self::Order,
            (true, false) => Self::MissingLines,
            (false, true) => Self::ExtraLines,
            (true, true) => Self::OtherLines,
        }
    }

    fn at(divergence: &Divergence) -> Self {
        match (&divergence.found, &divergence.found_cause) {
            (None, _) => Self::MissingLines,
            (Some(_), None) => Self::OtherLines,
            (Some(_), Some(_)) => Self::Order,
        }
    }
}

/// An error's text ends with its place, as in `TypeError: x is not a function (main.js:3)`.
fn without_place(error: &str) -> &str {
    let is_place = |text: &str| {
        let line = text.strip_suffix(')').and_then(|place| place.rsplit(':').next());
        line.is_some_and(|line| line.parse::<u32>().is_ok())
    };
    match error.rsplit_once(" (") {
        Some((message, rest)) if is_place(rest) => message,
        _ => error,
    }
}

impl fmt::Display for Symptom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(error) => write!(f, "Crashes with {error}"),
            Self::Runaway => write!(f, "Does not end, and has to be stopped."),
            Self::WrongEnd { expected, observed } => {
                write!(f, "Prints the right log, but ends as `{observed}`, not `{expected}`.")
            }
            Self::WrongLog(difference, Some(rule)) => write!(f, "{difference}, probably against `{rule}`."),
            Self::WrongLog(difference, None) => write!(f, "{difference}."),
            Self::ExpectedLogMissing => write!(f, "Does not permit a log that the case expects."),
            Self::NoLog("") => write!(f, "Gives no log to judge."),
            Self::NoLog(reason) => write!(f, "Gives no log to judge: {reason}"),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Order => "Prints lines out of order",
            Self::MissingLines => "Leaves lines out",
            Self::ExtraLines => "Prints extra lines",
            Self::OtherLines => "Prints other lines than it should",
            Self::Unknown => "Prints a log that is not expected",
        })
    }
}
