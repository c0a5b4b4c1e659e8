//! Whether logs that the reference has not printed are more than chance.
//!
//! A racy program can have so many logs that no two runs agree. So besides a whole log, the evidence
//! is any *feature* of it that no log of the reference has: a line, the lack of one, the order of two,
//! or the end. A feature counts if Fisher's exact test says that two equal engines would almost never
//! share its runs out so unevenly.

use std::collections::HashMap;

use loopcheck_core::{End, Outcome};

use super::sample::Seen;

/// The greatest chance, for one feature, of calling two equal engines different.
const SIGNIFICANCE: f64 = 1e-6;

/// The orders of only this many lines are compared in pairs, from where the logs part.
const MOST_ORDERED_LINES: usize = 100;

/// A line, and how many equal ones come before it.
type Line<'a> = (&'a str, usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature<'a> {
    Whole(&'a Outcome),
    Has(Line<'a>),
    Lacks(Line<'a>),
    Order(Line<'a>, Line<'a>),
    Ends(End),
}

/// What the runs so far say of a log that the reference has not printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Strength {
    /// It came once, and the reference has printed each of its lines and each order of two.
    Nothing,
    /// More runs may settle it.
    Weak,
    Strong,
}

/// How many runs each engine had with its timing left alone. Only those are comparable.
#[derive(Debug, Clone, Copy)]
pub(super) struct PlainRuns {
    pub(super) reference: u32,
    pub(super) other: u32,
}

/// The strength of each of `unmatched`, which are logs of the other engine and not of the reference.
pub(super) fn weigh(reference: &[Seen], unmatched: &[Seen], runs: PlainRuns) -> Vec<Strength> {
    let known: Vec<_> = reference.iter().map(|seen| Positions::of(&seen.outcome)).collect();
    let features: Vec<_> = unmatched.iter().map(|seen| new_features(&seen.outcome, &known)).collect();
    let mut sightings: HashMap<Feature<'_>, u32> = HashMap::new();
    for (seen, features) in unmatched.iter().zip(&features) {
        for feature in features {
            *sightings.entry(*feature).or_default() += seen.count;
        }
    }
    let strength = |features: &Vec<Feature<'_>>| {
        let most = features.iter().map(|feature| sightings[feature]).max().unwrap_or_default();
        if chance_of_all_on_one_side(most, runs) <= SIGNIFICANCE {
            Strength::Strong
        } else if most > 1 || features.len() > 1 {
            Strength::Weak
        } else {
            Strength::Nothing
        }
    };
    features.iter().map(strength).collect()
}

/// The chance that `sightings`, dealt out at random over all the runs, all fall to the other engine.
fn chance_of_all_on_one_side(sightings: u32, PlainRuns { reference, other }: PlainRuns) -> f64 {
    (0..sightings).map(|dealt| f64::from(other - dealt) / f64::from(reference + other - dealt)).product()
}

/// Where a log has each of its lines.
struct Positions<'a> {
    outcome: &'a Outcome,
    lines: Vec<Line<'a>>,
    of_line: HashMap<Line<'a>, usize>,
}

impl<'a> Positions<'a> {
    fn of(outcome: &'a Outcome) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut lines = Vec::new();
        for text in &outcome.log {
            let earlier = counts.entry(text).or_default();
            lines.push((text.as_str(), *earlier));
            *earlier += 1;
        }
        let of_line = lines.iter().enumerate().map(|(position, line)| (*line, position)).collect();
        Self { outcome, lines, of_line }
    }

    fn has(&self, line: &Line<'_>) -> bool {
        self.of_line.contains_key(line)
    }

    fn has_in_order(&self, first: &Line<'_>, second: &Line<'_>) -> bool {
        matches!((self.of_line.get(first), self.of_line.get(second)), (Some(a), Some(b)) if a < b)
    }
}

/// The features of `outcome` that none of the `known` logs has.
fn new_features<'a>(outcome: &'a Outcome, known: &[Positions<'a>]) -> Vec<Feature<'a>> {
    let own = Positions::of(outcome);
    let mut features = vec![Feature::Whole(outcome)];
    if known.iter().all(|log| log.outcome.end != outcome.end) {
        features.push(Feature::Ends(outcome.end));
    }
    let is_new = |line: &&Line<'_>| !known.iter().any(|log| log.has(line));
    features.extend(own.lines.iter().filter(is_new).map(|line| Feature::Has(*line)));
    let is_lacking = |line: &&Line<'_>| !own.has(line) && known.iter().all(|log| log.has(line));
    let first_known = known.iter().take(1).flat_map(|log| &log.lines);
    features.extend(first_known.filter(is_lacking).map(|line| Feature::Lacks(*line)));

    let shared_start =
        |log: &Positions<'_>| log.lines.iter().zip(&own.lines).take_while(|(a, b)| a == b).count();
    let parting = known.iter().map(shared_start).min().unwrap_or_default();
    let ordered = &own.lines[parting..own.lines.len().min(parting + MOST_ORDERED_LINES)];
    for (position, first) in ordered.iter().enumerate() {
        for second in &ordered[position + 1..] {
            if !known.iter().any(|log| log.has_in_order(first, second)) {
                features.push(Feature::Order(*first, *second));
            }
        }
    }
    features
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter of a log is a line.
    fn strengths(reference: &[&str], unmatched: &[(&str, u32)], runs: PlainRuns) -> Vec<Strength> {
        let seen = |log: &str, count| Seen { outcome: Outcome::idle(log.chars()), count, ..Seen::default() };
        let reference: Vec<_> = reference.iter().map(|log| seen(log, 1)).collect();
        let unmatched: Vec<_> = unmatched.iter().map(|(log, count)| seen(log, *count)).collect();
        weigh(&reference, &unmatched, runs)
    }

    const RUNS: PlainRuns = PlainRuns { reference: 60, other: 20 };

    #[test]
    fn a_log_counts_when_it_comes_too_often_for_chance() {
        assert_eq!(strengths(&["ab"], &[("ba", 2)], RUNS), [Strength::Weak]);
        assert_eq!(strengths(&["ab"], &[("ba", 10)], RUNS), [Strength::Strong]);
        assert_eq!(strengths(&["ab"], &[("ba", 10)], PlainRuns { reference: 2, ..RUNS }), [Strength::Weak]);
    }

    #[test]
    fn logs_that_all_differ_add_up_by_what_they_share() {
        let reference = ["abcz", "cbaz"];
        let early = [("zabc", 4), ("zbca", 3), ("zcab", 3), ("bacz", 1)];
        let strong = Strength::Strong;
        assert_eq!(strengths(&reference, &early, RUNS), [strong, strong, strong, Strength::Nothing]);
        assert_eq!(strengths(&reference, &[("abc", 5), ("cba", 5)], RUNS), [strong, strong]);
    }

    #[test]
    fn the_chance_is_that_of_fishers_exact_test() {
        let chance = chance_of_all_on_one_side(4, PlainRuns { reference: 4, other: 4 });
        assert!((chance - 1.0 / 70.0).abs() < 1e-12, "{chance}");
    }
}
