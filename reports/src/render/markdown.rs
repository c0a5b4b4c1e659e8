//! The conformance page.

mod budget;
mod causes;
mod deviations;
mod scores;
mod syntax;

use std::collections::BTreeMap;

use self::{
    budget::{LIST_BYTES, within},
    syntax::{code, prose, row, stderr_block, table_head},
};
use crate::{CaseResult, ChangeKind, Changes, Results, Verdict, count, overview::Overview, some_of};

pub(super) fn render(results: &Results, changes: Option<&Changes>) -> String {
    let overview = Overview::of(results);
    let sections = [
        introduction(results, &overview),
        changes.map(changes_section).unwrap_or_default(),
        scores::by_engine(results, &overview),
        scores::by_basis(results),
        causes::section(&results.causes()),
        scores::by_topic(results, &overview),
        deviations::sections(results, &overview),
        reasons("Errors", &overview, |result| result.verdict == Verdict::Error),
        errors_in_full(&overview),
        reasons("Stale baseline entries", &overview, CaseResult::is_stale),
        unmodelled(&overview),
        recorded(results),
        reasons("Inconclusive", &overview, |result| result.verdict == Verdict::Inconclusive),
        reasons("Unsupported", &overview, |result| result.verdict == Verdict::Unsupported),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn introduction(results: &Results, overview: &Overview) -> String {
    let (cases, engines) = (count(overview.rows.len(), "case"), count(results.engines.len(), "engine"));
    let (version, os) = (prose(&results.loopcheck), prose(&results.os));
    let gaps = results.gaps().into_iter().map(|gap| format!("\n> **Incomplete.** {}\n", prose(&gap)));
    format!(
        "# Conformance report\n\n{cases} on {engines}, by loopcheck {version} on {os}.\n{}",
        within(LIST_BYTES, gaps)
    )
}

fn changes_section(changes: &Changes) -> String {
    let mut section = format!("## Changes\n\nSince the earlier run: {}.\n", changes.summary());
    for kind in ChangeKind::ALL {
        let items =
            changes.of(kind).map(|change| format!("- **{}** {}\n", kind.name(), prose(&change.to_string())));
        let list = within(LIST_BYTES, items);
        if !list.is_empty() {
            section += &format!("\n{list}");
        }
    }
    section
}

/// The cases that judged a runtime without the model.
fn unmodelled(overview: &Overview) -> String {
    let rows = overview.rows.iter().filter(|row| row.results.iter().any(|(_, result)| result.unmodelled));
    let list = within(LIST_BYTES, rows.map(|row| format!("- {}\n", code(&row.case.id))));
    if list.is_empty() {
        return list;
    }
    format!(
        "## Unmodelled cases\n\n\
         The model could not run these, so runtimes were judged by their expectations alone.\n\n{list}"
    )
}

/// The cases whose expectations are samples.
fn recorded(results: &Results) -> String {
    let items = results.cases.iter().filter_map(|case| {
        Some(format!("- {}, {}\n", code(&case.id), prose(&case.recorded.as_ref()?.to_string())))
    });
    let list = within(LIST_BYTES, items);
    if list.is_empty() {
        return list;
    }
    format!(
        "## Recorded cases\n\n\
         These expect what one engine was seen to print, and may lack a log that it prints only seldom.\n\n{list}"
    )
}

/// A table of the wanted results, with a row for each engine and reason.
fn reasons(heading: &str, overview: &Overview, wanted: impl Fn(&CaseResult) -> bool) -> String {
    let mut groups: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (case, result) in overview.results().filter(|(_, result)| wanted(result)) {
        let reason = result.summary().or_else(|| result.baseline.clone()).unwrap_or_default();
        let cases = groups.entry((&result.engine, reason)).or_default();
        if cases.last() != Some(&case.id.as_str()) {
            cases.push(&case.id);
        }
    }
    if groups.is_empty() {
        return String::new();
    }
    let rows = groups.into_iter().map(|((engine, reason), cases)| {
        row([code(engine), prose(&reason), some_of(cases.into_iter().map(code))])
    });
    let head = table_head(3, &["Engine", "Reason", "Cases"].map(str::to_owned));
    format!("## {heading}\n\n{head}{}", within(LIST_BYTES, rows))
}

/// The standard error behind the table of errors, each text once.
fn errors_in_full(overview: &Overview) -> String {
    let mut first_cases = BTreeMap::new();
    for (case, result) in overview.results().filter(|(_, result)| result.verdict == Verdict::Error) {
        if let Some(stderr) = &result.stderr {
            first_cases.entry((&result.engine, stderr)).or_insert(&case.id);
        }
    }
    let items = first_cases.into_iter().map(|((engine, stderr), case)| {
        format!("- {}\n  - Standard error of {}:\n{}", code(case), code(engine), stderr_block(stderr))
    });
    within(LIST_BYTES, items)
}
