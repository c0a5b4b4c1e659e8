//! The built-in suite covers the rules, and no case repeats another.

use std::collections::BTreeMap;

use loopcheck::{Case, Entry, Expectation, Suite};
use loopcheck_core::{Host, Rule};

fn entries() -> Vec<Entry> {
    Suite::built_in().expect("the built-in cases load").entries
}

fn hosts(case: &Case) -> impl Iterator<Item = Host> {
    Host::all().filter(|host| case.expect.on(*host).is_some())
}

/// The ids of the cases that have one of their `keys` in common, in groups.
fn repeats(keys: impl Fn(&Case) -> Vec<String>) -> Vec<Vec<String>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in entries() {
        for key in keys(&entry.case) {
            groups.entry(key).or_default().push(entry.id.clone());
        }
    }
    groups.into_values().filter(|ids| ids.len() > 1).collect()
}

#[test]
fn every_case_has_a_title_and_names_rules_of_its_hosts() {
    for Entry { id, case, .. } in entries() {
        assert!(!case.title.is_empty(), "{id} has no title");
        assert!(case.expect.0.values().all(|logs| *logs != Expectation::AnyPermitted), "{id} states no logs");
        assert!(!case.rules.is_empty(), "{id} names no rule");
        for rule in &case.rules {
            assert!(hosts(&case).any(|host| rule.holds_on(host)), "{id} runs on no host that has {rule}");
        }
    }
}

#[test]
fn every_rule_has_cases_wherever_it_holds() {
    let entries = entries();
    for host in [Host::Browser, Host::NEWEST_NODE] {
        let cases = entries.iter().map(|entry| &entry.case).filter(|case| case.expect.on(host).is_some());
        let named: Vec<_> = cases.flat_map(|case| &case.rules).collect();
        let bare: Vec<_> = Rule::of(host).filter(|rule| !named.contains(&rule)).collect();
        assert!(bare.is_empty(), "no case on {host} names {bare:?}");
    }
}

#[test]
fn titles_are_unique() {
    let repeats = repeats(|case| vec![case.title.to_lowercase()]);
    assert!(repeats.is_empty(), "these share a title: {repeats:?}");
}

#[test]
fn no_host_runs_a_program_twice() {
    let repeats = repeats(|case| {
        let mut program = case.program.clone();
        program.source.retain(|character| !character.is_whitespace());
        hosts(case).map(|host| format!("{host} {program:?}")).collect()
    });
    assert!(repeats.is_empty(), "these share a program: {repeats:?}");
}
