use loopcheck_core::{Divergence, End, Next, Outcome};
use loopcheck_reports::{Verdict, diff, nearest};

use crate::samples::{divergence, result};

fn shown(expected: &Outcome, observed: &Outcome) -> Vec<String> {
    diff(expected, observed).iter().map(ToString::to_string).collect()
}

#[test]
fn the_nearest_log_needs_the_fewest_edits_and_then_agrees_longest() {
    let log = |text: &str| Outcome::idle(text.split(' '));
    let candidates = [log("d c b a"), log("b a c d"), log("a b d c")];
    assert_eq!(nearest(&log("a b c d"), &candidates), Some(&candidates[2]));
    assert_eq!(nearest(&log("a"), []), None);
}

#[test]
fn a_different_end_is_part_of_the_diff() {
    let crashed = Outcome { end: End::Exit { code: 1 }, ..Outcome::idle(["a"]) };
    assert_eq!(
        shown(&Outcome::idle(["a", "b"]), &crashed),
        ["  a", "- b", "- [end: idle]", "+ [end: exit 1]"]
    );
}

#[test]
fn long_equal_stretches_are_left_out() {
    let numbers = || (0..1000).map(|n| n.to_string());
    let lines = shown(&Outcome::idle(numbers()), &Outcome::idle(numbers().chain(["\u{1b}".to_owned()])));
    assert_eq!(lines[3..], ["  3", "  … 992 equal lines", "  996", "  997", "  998", "  999", "+ \\u{1b}"]);
}

#[test]
fn a_wrong_end_is_named_in_the_summary() {
    let mut failure = result("a", "bun", Verdict::Fail);
    failure.observed[0].outcome.end = End::Exit { code: 1 };
    let possible = vec![Next::End(End::Idle)];
    failure.divergence = Some(Divergence { line: 3, found: None, possible, ..divergence("", "") });
    let summary = "The run ends (exit 1) after 2 lines, where the rules allow only the end (idle).";
    assert_eq!(failure.summary().unwrap(), summary);
}
