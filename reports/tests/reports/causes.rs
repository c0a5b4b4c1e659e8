//! Grouping and ranking failures.

use loopcheck_core::{Basis, End, Outcome, Rule};
use loopcheck_reports::{CaseResult, Cause, NamedCause, Verdict};

use crate::samples::{host, result, run, runtime};

fn known(case: &str, cause: &str, basis: Option<Basis>) -> CaseResult {
    let cause = NamedCause { name: cause.into(), title: format!("Does {cause}."), ..NamedCause::default() };
    CaseResult { basis, cause: Some(cause), ..result(case, "bun", Verdict::Known) }
}

/// A failure of a case that expects `tick`, then `timer`.
fn printing(case: &str, log: &[&str], end: End, error: Option<&str>) -> CaseResult {
    let mut failure = result(case, "bun", Verdict::Fail);
    failure.observed[0].outcome = Outcome { end, ..Outcome::idle(log.iter().copied()) };
    failure.observed[0].error = error.map(str::to_owned);
    failure
}

fn causes(results: Vec<CaseResult>) -> Vec<Cause> {
    run(vec![runtime("bun", "1.5.0"), runtime("a-later-engine", "1.0")], results).causes()
}

#[test]
fn causes_rank_by_their_firmest_basis_and_then_by_their_cases() {
    let [standard, documented, internal] = Basis::ALL.map(Some);
    let ranked = causes(vec![
        CaseResult { engine: "a-later-engine".into(), ..known("a", "many", standard) },
        known("a", "many", internal),
        known("b", "many", internal),
        known("c", "many", internal),
        known("d", "alone", documented),
        known("e", "mixed", internal),
        known("f", "mixed", documented),
        known("g", "no-basis", None),
        known("h", "web", standard),
        result("i", "bun", Verdict::Pass),
        result("j", "bun", Verdict::Error),
    ]);
    let rows: Vec<_> = (ranked.iter())
        .map(|cause| (&*cause.engine, cause.name.as_deref().unwrap(), cause.basis, cause.cases.concat()))
        .collect();
    let expected = [
        ("bun", "web", standard, "h"),
        ("bun", "mixed", documented, "fe"),
        ("bun", "alone", documented, "d"),
        ("bun", "no-basis", None, "g"),
        ("bun", "many", internal, "abc"),
        ("a-later-engine", "many", standard, "a"),
    ];
    assert_eq!(rows, expected.map(|(engine, name, basis, cases)| (engine, name, basis, cases.to_owned())));
}

#[test]
fn failures_without_a_cause_are_grouped_by_symptom() {
    let crash = End::Exit { code: 1 };
    let mut other_rule = printing("other-rule", &["timer", "tick"], End::Idle, None);
    other_rule.divergence.as_mut().unwrap().rule = Rule::Immediates;
    let found = causes(vec![
        printing("order", &["timer", "tick"], End::Idle, None),
        result("order-known", "bun", Verdict::Known),
        other_rule,
        printing("missing-1", &["timer"], End::Idle, None),
        printing("missing-2", &[], End::Idle, None),
        printing("twice", &["tick", "tick", "timer"], End::Idle, None),
        printing("other", &["tock", "timer"], End::Idle, None),
        printing("crash-1", &[], crash, Some("TypeError: no f (main.js:3)")),
        printing("crash-2", &["tick"], crash, Some("TypeError: no f (main.js:14)")),
        printing("crash-3", &[], crash, Some("TypeError: no g (reading 'x')")),
        printing("status", &["tick", "timer"], crash, None),
        printing("hang", &["tick"], End::Hung, None),
    ]);
    assert!(found.iter().all(|cause| cause.name.is_none()));
    let rows: Vec<_> = found
        .iter()
        .map(|cause| format!("{} {}: {}", cause.size(), cause.cases.join(" "), cause.title))
        .collect();
    assert_eq!(
        rows,
        [
            "2 new crash-1 crash-2: Crashes with TypeError: no f",
            "2 (1 new) order order-known: Prints lines out of order, probably against `tick-drain`.",
            "2 new missing-1 missing-2: Leaves lines out, probably against `tick-drain`.",
            "1 new crash-3: Crashes with TypeError: no g (reading 'x')",
            "1 new hang: Does not end, and has to be stopped.",
            "1 new status: Prints the right log, but ends as `exit 1`, not `idle`.",
            "1 new other-rule: Prints lines out of order, probably against `immediates`.",
            "1 new twice: Prints extra lines, probably against `tick-drain`.",
            "1 new other: Prints other lines than it should, probably against `tick-drain`.",
        ]
    );
}

#[test]
fn a_case_that_fails_on_two_hosts_counts_once() {
    let on = |name| CaseResult { host: host(name), ..result("a", "bun", Verdict::Fail) };
    let [only] = &causes(vec![on("node@22"), on("node@24")])[..] else { panic!("not one cause") };
    assert_eq!((only.cases.len(), only.new, &only.rules[..]), (1, 1, &[Rule::TickDrain][..]));
}

#[test]
fn a_doubtful_suspect_gives_way_to_the_rule_that_the_case_tests() {
    let (suspect, other) = (Rule::TickDrain, Rule::PromiseJobs);
    for (other_suspects, tested, filed_under) in [
        (vec![], vec![Rule::AsyncContext], suspect),
        (vec![other], vec![], suspect),
        (vec![other], vec![Rule::AsyncContext, suspect], suspect),
        (vec![other], vec![Rule::AsyncContext, other], Rule::AsyncContext),
    ] {
        let mut failure = known("a", "loses-context", None);
        failure.divergence.as_mut().unwrap().other_suspects = other_suspects;
        let mut results = run(vec![runtime("bun", "1.5.0")], vec![failure]);
        results.cases[0].rules = tested;
        assert_eq!(results.causes()[0].rules, [filed_under], "{:?}", results.cases[0].rules);
    }
}
