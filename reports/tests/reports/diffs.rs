use loopcheck_core::{End, Outcome};
use loopcheck_reports::{diff, nearest};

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
