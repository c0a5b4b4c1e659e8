//! The conformance page.

mod causes;
mod syntax;

use std::collections::BTreeMap;

use loopcheck_core::{Basis, Rule};

use self::syntax::{code, diff_block, prose, row, stderr_block, table_head};
use crate::{
    CaseResult, ChangeKind, Changes, Results, Tally, Verdict, count,
    overview::{Overview, Row},
    some_of,
};

/// GitHub takes a job summary of 1 MiB. These are the shares of the deviations, the causes and each other list.
const DEVIATION_BYTES: usize = 300_000;
const CAUSE_BYTES: usize = 120_000;
const LIST_BYTES: usize = 38_000;

pub(super) fn render(results: &Results, changes: Option<&Changes>) -> String {
    let overview = Overview::of(results);
    let sections = [
        introduction(results, &overview),
        changes.map(changes_section).unwrap_or_default(),
        engine_scores(results, &overview),
        basis_scores(results),
        causes_section(results),
        topic_scores(results, &overview),
        deviations(results, &overview),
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

fn engine_scores(results: &Results, overview: &Overview) -> String {
    let headings =
        ["Engine", "Version", "Judged as", "Score"].into_iter().chain(Verdict::ALL.map(Verdict::name));
    let rows = results.engines.iter().zip(&overview.by_engine).map(|(engine, tally)| {
        let host = engine.host.map_or("each host".to_owned(), |host| code(&host.to_string()));
        let headline = results.scores_of(&engine.id).headline;
        let score = headline.score().map_or("–".to_owned(), |score| format!("**{score:.1}%**"));
        let counts = Verdict::ALL.map(|verdict| tally.of(verdict).to_string());
        row([code(&engine.id), prose(&engine.version), host, score].into_iter().chain(counts))
    });
    format!(
        "## Scores by engine\n\n\
         The score is the share of passes among `pass`, `fail` and `known`, leaving out `internal` cases. \
         A `known` result is a failure that a baseline lists. The other verdicts judge nothing.\n\n{}{}",
        table_head(3, &headings.map(str::to_owned).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

fn basis_scores(results: &Results) -> String {
    if !results.has_bases() {
        return String::new();
    }
    let rows = results.engines.iter().map(|engine| {
        let scores = results.scores_of(&engine.id);
        row([code(&engine.id)].into_iter().chain(Basis::ALL.map(|basis| fraction(&scores.of(basis)))))
    });
    let headings = ["Engine"].into_iter().chain(Basis::ALL.map(Basis::name));
    format!(
        "## Scores by basis\n\n\
         Passes out of the results that were judged. A standard prescribes a `standard` order, \
         and Node's documentation states a `documented` one. An `internal` one is only what Node, \
         or every browser, happens to do.\n\n{}{}",
        table_head(1, &headings.map(str::to_owned).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

fn causes_section(results: &Results) -> String {
    let rows = causes::rows(&results.causes());
    if rows.is_empty() {
        return String::new();
    }
    causes::INTRODUCTION.to_owned() + &within(CAUSE_BYTES, rows)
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

fn topic_scores(results: &Results, overview: &Overview) -> String {
    let engines = results.engines.iter().map(|engine| code(&engine.id));
    let rows = (overview.by_topic.iter())
        .map(|(topic, tallies)| row([prose(topic)].into_iter().chain(tallies.iter().map(fraction))));
    format!(
        "## Scores by topic\n\n\
         Passes out of the results that were judged, in bold where some fail. \
         In brackets: how many more were not judged.\n\n{}{}",
        table_head(1, &["Topic".to_owned()].into_iter().chain(engines).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

fn fraction(tally: &Tally) -> String {
    let (passed, judged) = (tally.of(Verdict::Pass), tally.judged());
    let score = match judged {
        0 => "–".to_owned(),
        _ if passed < judged => format!("**{passed}/{judged}**"),
        _ => format!("{passed}/{judged}"),
    };
    match tally.total() - judged {
        0 => score,
        unjudged => format!("{score} ({unjudged})"),
    }
}

/// New failures first, with their diffs, and then the known ones. Each lot is grouped by rule.
fn deviations(results: &Results, overview: &Overview) -> String {
    let mut entries = Vec::new();
    for (verdict, heading) in [(Verdict::Fail, "Failures"), (Verdict::Known, "Known deviations")] {
        let mut by_rule: BTreeMap<Option<Rule>, Vec<String>> = BTreeMap::new();
        for row in &overview.rows {
            for (rule, entry) in case_entries(results, row, verdict) {
                by_rule.entry(rule).or_default().push(entry);
            }
        }
        let mut headings = format!("{}## {heading}\n", if entries.is_empty() { "" } else { "\n" });
        for (rule, cases) in by_rule {
            headings += &rule_heading(rule);
            entries.extend(cases.into_iter().map(|entry| std::mem::take(&mut headings) + &entry));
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
        let mut story = prose(&result.summary().unwrap_or_default());
        if let Some(basis) = result.basis {
            story = format!("({basis}) {story}");
        }
        if let Some(reason) = &result.baseline {
            story += &format!(" *Baseline:* {}", prose(reason));
        }
        story.push('\n');
        let diff = if verdict == Verdict::Fail { result.diff() } else { Vec::new() };
        if !diff.is_empty() {
            story += &diff_block(&diff);
        }
        if let Some(stderr) = result.stderr.as_ref().filter(|_| verdict == Verdict::Fail) {
            story += &format!("\n    Standard error:\n{}", stderr_block(stderr));
        }
        let name = match results.engines[engine].host {
            Some(_) => code(&result.engine),
            None => format!("{} as `{}`", code(&result.engine), result.host),
        };
        alike.entry((result.broken_rule(), story)).or_default().push(name);
    }
    let mut entries = BTreeMap::new();
    for ((rule, story), engines) in alike {
        let heading = || format!("- {}: {}\n", code(&row.case.id), prose(&row.case.title));
        *entries.entry(rule).or_insert_with(heading) += &format!("  - {}: {story}", engines.join(", "));
    }
    entries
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

/// As many whole entries as fit in `bytes`, and a note of how many do not.
fn within(bytes: usize, entries: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    let mut entries = entries.into_iter().peekable();
    while let Some(entry) = entries.next_if(|entry| text.len() + entry.len() <= bytes) {
        text += &entry;
    }
    match entries.count() {
        0 => text,
        rest => format!("{text}\n*{rest} more left out for size; the HTML report has them all.*\n"),
    }
}
