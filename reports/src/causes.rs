//! Failures grouped by their causes, and ranked by what matters. Every report shows this one ranking.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use loopcheck_core::{Basis, Rule};
use serde::Serialize;

use crate::{CaseResult, NamedCause, Results, Verdict, symptom::Symptom};

/// Failures of one engine that a baseline puts down to one fault, or else that look alike.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Cause {
    /// The engine's id.
    pub engine: String,
    /// The baseline's name for it. Failures that are grouped by their symptom have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The fault or the symptom, in a sentence.
    pub title: String,
    /// The baseline's longer explanation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// Where the baseline says that the fault is tracked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The firmest basis among its failures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// The rules that its failures break, the commonest first.
    pub rules: Vec<Rule>,
    /// The ids of its cases, the firmest basis first.
    pub cases: Vec<String>,
    /// How many of those are `fail`, not `known`.
    pub new: usize,
}

/// What the failures of one group share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Shared<'a> {
    Name(&'a str),
    Symptom(Symptom<'a>),
}

/// A failure, and the rule that it likeliest breaks, or else the first that its case tests.
struct Failure<'a> {
    result: &'a CaseResult,
    rule: Option<Rule>,
}

impl Results {
    /// The causes of every `fail` and `known`: by engine, then by basis, then by the number of cases.
    pub fn causes(&self) -> Vec<Cause> {
        let rules_of: HashMap<_, _> = self.cases.iter().map(|case| (&case.id, &case.rules[..])).collect();
        let mut ranked = Vec::new();
        for engine in &self.engines {
            let mut groups: BTreeMap<Shared<'_>, Vec<Failure<'_>>> = BTreeMap::new();
            for result in &self.results {
                if result.engine != engine.id || !result.verdict.is_deviation() {
                    continue;
                }
                let tested = rules_of.get(&result.case).copied().unwrap_or_default();
                let rule = result.broken_rule(tested).or(tested.first().copied());
                let shared = match &result.cause {
                    Some(cause) => Shared::Name(&cause.name),
                    None => Shared::Symptom(Symptom::of(result, rule)),
                };
                groups.entry(shared).or_default().push(Failure { result, rule });
            }
            let mut causes: Vec<_> =
                groups.into_iter().map(|(shared, failures)| Cause::of(&shared, failures)).collect();
            causes.sort_by_key(|cause| (rank(cause.basis), Reverse(cause.cases.len())));
            ranked.extend(causes);
        }
        ranked
    }
}

impl Cause {
    fn of(shared: &Shared<'_>, mut failures: Vec<Failure<'_>>) -> Self {
        failures.sort_by_key(|failure| (rank(failure.result.basis), &failure.result.case));
        let results = || failures.iter().map(|failure| failure.result);
        let firmest = failures[0].result;
        let named = firmest.cause.as_ref();
        let title = match shared {
            Shared::Name(_) => named.map(|cause| cause.title.clone()).unwrap_or_default(),
            Shared::Symptom(symptom) => symptom.to_string(),
        };
        // The model has a result for each host of a case, and the case counts once.
        let mut seen = BTreeSet::new();
        let mut cases = Vec::new();
        for result in results() {
            if seen.insert(&result.case) {
                cases.push(result.case.clone());
            }
        }
        let new: BTreeSet<_> =
            results().filter(|result| result.verdict == Verdict::Fail).map(|result| &result.case).collect();
        Self {
            engine: firmest.engine.clone(),
            name: named.map(|cause| cause.name.clone()),
            title,
            notes: named.and_then(|cause| cause.notes.clone()),
            url: named.and_then(|cause| cause.url.clone()),
            basis: firmest.basis,
            rules: commonest_first(failures.iter().filter_map(|failure| failure.rule)),
            cases,
            new: new.len(),
        }
    }

    /// Such as `7`, `7 (2 new)` or `7 new`.
    pub fn size(&self) -> String {
        match (self.cases.len(), self.new) {
            (cases, 0) => cases.to_string(),
            (cases, new) if new == cases => format!("{cases} new"),
            (cases, new) => format!("{cases} ({new} new)"),
        }
    }
}

impl NamedCause {
    /// Whether `url` is a web address that can stand in a link as it is.
    pub fn is_web_address(url: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_graphic() && !"<>\"`|\\".contains(c);
        (url.starts_with("https://") || url.starts_with("http://")) && url.chars().all(is_plain)
    }
}

/// A failure with no basis counts in the score, so it ranks above an internal one.
fn rank(basis: Option<Basis>) -> u8 {
    match basis {
        Some(Basis::Standard) => 0,
        Some(Basis::Documented) => 1,
        None => 2,
        Some(Basis::Internal) => 3,
    }
}

fn commonest_first(rules: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let mut counts: BTreeMap<Rule, usize> = BTreeMap::new();
    for rule in rules {
        *counts.entry(rule).or_default() += 1;
    }
    let mut rules: Vec<_> = counts.keys().copied().collect();
    rules.sort_by_key(|rule| Reverse(counts[rule]));
    rules
}
