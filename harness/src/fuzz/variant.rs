//! Findings with different causes that are likely one bug.
//!
//! A bug can have several triggers, and shrinking cannot turn one into another. Only a fix would
//! prove that two are one, so a variant is kept, and shown under its original.

use std::collections::BTreeSet;

use loopcheck_core::{Divergence, Next};

use super::Finding;

/// The number of the original that `finding` is most like, if it is like any.
pub(super) fn original_of<'a>(
    finding: &Finding,
    originals: impl Iterator<Item = (usize, &'a Finding)>,
) -> Option<usize> {
    let shared = |original: &Finding| original.cause.needs.intersection(&finding.cause.needs).count();
    let is_alike = |original: &Finding| {
        let could_shrink_to_it = !finding.is_shrunk && shared(original) == original.cause.needs.len();
        let [(found, possible), (own_found, own_possible)] =
            [original, finding].map(|one| symptom(&one.divergence));
        // With the very same APIs, what the callback overtakes is only whatever was there to see it.
        let has_its_symptom =
            found == own_found && (possible == own_possible || original.cause.needs == finding.cause.needs);
        shared(original) > 0 && (could_shrink_to_it || has_its_symptom)
    };
    let alike = originals.filter(|(_, original)| is_alike(original));
    alike.max_by_key(|(_, original)| shared(original)).map(|(number, _)| number)
}

/// The kind of callback that came, and the kinds or the end that should have.
fn symptom(Divergence { found, possible, .. }: &Divergence) -> (Option<&str>, BTreeSet<String>) {
    let found = found.as_deref().map(kind);
    let is_job = |kind| ["tick", "then", "microtask"].contains(&kind);
    let possible = possible.iter().map(|next| match next {
        // What overtakes the drain overtakes ticks and microtasks alike.
        Next::Line { line, .. } if is_job(kind(line)) && !found.is_some_and(is_job) => "[job]".to_owned(),
        Next::Line { line, .. } => kind(line).to_owned(),
        Next::End(end) => format!("[{end}]"),
    });
    (found, possible.collect())
}

/// A generated line is the kind of its callback, and then numbers.
fn kind(line: &str) -> &str {
    line.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
}

#[cfg(test)]
mod tests {
    use loopcheck_core::{End, EngineInfo, Host, Rule};

    use super::*;
    use crate::{Case, fuzz::Cause};

    /// A finding that prints `found` where the program should have crashed.
    fn finding(needs: &[&'static str], found: &str) -> Finding {
        let (rule, possible) = (Rule::ProcessExit, vec![Next::End(End::Exit { code: 1 })]);
        Finding {
            index: 0,
            engine: EngineInfo { id: "any".into(), version: "1".into(), host: Host::NEWEST_NODE },
            cause: Cause { rule, needs: needs.iter().copied().collect() },
            case: Case::default(),
            observed: Vec::new(),
            reference: None,
            disturbed_runs: None,
            divergence: Divergence {
                line: 1,
                found: Some(found.into()),
                found_cause: None,
                possible,
                rule,
                other_suspects: Vec::new(),
                unexplored_stall_ms: None,
            },
            is_shrunk: true,
        }
    }

    #[test]
    fn ticks_and_microtasks_differ_only_against_each_other() {
        let overtaking = |found, line: &str| {
            let cause = loopcheck_core::Cause { label: String::new(), rule: Rule::TickDrain };
            Divergence {
                possible: vec![Next::Line { line: line.into(), cause }],
                ..finding(&[], found).divergence
            }
        };
        assert_eq!(symptom(&overtaking("stat 1", "tick 2")), symptom(&overtaking("stat 2", "then 1")));
        assert_ne!(symptom(&overtaking("then 1", "tick 2")), symptom(&overtaking("then 2", "then 1")));
    }

    #[test]
    fn a_variant_shares_an_api_and_the_symptom_or_else_was_not_shrunk() {
        let originals = [finding(&["throw"], "then 1"), finding(&["reject", "unref"], "immediate 1")];
        let original = |finding| original_of(&finding, originals.iter().enumerate());
        assert_eq!(original(finding(&["MessageChannel", "throw"], "then 2")), Some(0));
        assert_eq!(original(finding(&["import", "reject"], "immediate 3")), Some(1));
        assert_eq!(original(finding(&["exit"], "then 1")), None);

        let wide = finding(&["fs", "reject", "throw", "unref"], "stat 1");
        assert_eq!(original(wide.clone()), None);
        assert_eq!(original(Finding { is_shrunk: false, ..wide }), Some(1));
    }
}
