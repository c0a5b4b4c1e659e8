//! Each failing case, under the rule that it breaks.

use std::collections::BTreeMap;

use loopcheck_core::Rule;

use super::{
    budget::{DEVIATION_BYTES, within},
    syntax::{code, diff_block, prose, stderr_block},
};
use crate::{
    CaseResult, Results, Verdict,
    overview::{Overview, Row},
};

/// New failures first, with their diffs, and then the known ones. Each lot is grouped by rule.
pub(super) fn sections(results: &Results, overview: &Overview) -> String {
    let mut entries = Vec::new();
    for (verdict, heading) in [(Verdict::Fail, "Failures"), (Verdict::Known, "Known deviations")] {
        let mut by_rule: BTreeMap<Option<Rule>, Vec<String>> = BTreeMap::new();
        for row in &overview.rows {
            for (rule, entry) in case_entries(results, row, verdict) {
                by_rule.entry(rule).or_default().push(entry);
            }
        }
        // A heading is part of the entry below it, so that the two are left out together.
        let mut headings = format!("{}## {heading}\n", if entries.is_empty() { "" } else { "\n" });
        for (rule, cases) in by_rule {
            headings += &rule_heading(rule);
            for entry in cases {
                entries.push(format!("{headings}{entry}"));
                headings.clear();
            }
        }
    }
    within(DEVIATION_BYTES, entries)
}

fn rule_heading(rule: Option<Rule>) -> String {
    match rule {
        Some(rule) => format!("\n### `{rule}`\n\n> {} [{}]({})\n\n", rule.text(), rule.source(), rule.url()),
        None => "\n### Against the case's own expectation\n\n".to_owned(),
    }
}

/// A list item for each rule that this case's results break. Engines that did the same share a line.
fn case_entries(results: &Results, row: &Row, verdict: Verdict) -> BTreeMap<Option<Rule>, String> {
    let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for &(engine, result) in row.results.iter().filter(|(_, result)| result.verdict == verdict) {
        let name = match results.engines[engine].host {
            Some(_) => code(&result.engine),
            None => format!("{} as `{}`", code(&result.engine), result.host),
        };
        alike.entry((result.broken_rule(&row.case.rules), description(result))).or_default().push(name);
    }
    let mut entries = BTreeMap::new();
    for ((rule, text), engines) in alike {
        let heading = || format!("- {}: {}\n", code(&row.case.id), prose(&row.case.title));
        *entries.entry(rule).or_insert_with(heading) += &format!("  - {}: {text}", engines.join(", "));
    }
    entries
}

/// What went wrong. A new failure also has its diff and its standard error.
fn description(result: &CaseResult) -> String {
    let mut text = prose(&result.summary().unwrap_or_default());
    if let Some(basis) = result.basis {
        text = format!("({basis}) {text}");
    }
    if let Some(reason) = &result.baseline {
        text += &format!(" *Baseline:* {}", prose(reason));
    }
    text.push('\n');
    if result.verdict != Verdict::Fail {
        return text;
    }
    let diff = result.diff();
    if !diff.is_empty() {
        text += &diff_block(&diff);
    }
    if let Some(stderr) = &result.stderr {
        text += &format!("\n    Standard error:\n{}", stderr_block(stderr));
    }
    text
}
