//! A whole run at a glance.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::Style;
use loopcheck_core::Basis;
use loopcheck_reports::{CaseResult, Results, Tally, Verdict, some_of, visible};

use super::{BOLD, DIM, YELLOW, paint, table, verdict_style};
use crate::judge::severity;

/// A row for each case and a column for each engine. The model's cell is its worst over the hosts.
pub(crate) fn matrix(results: &Results, omit_passes: bool) -> String {
    let engines = || results.engines.iter().map(|engine| engine.id.as_str());
    let mut rows =
        vec![["case"].into_iter().chain(engines()).map(|name| (BOLD, visible(name).into())).collect()];
    let recorded: BTreeSet<_> =
        results.cases.iter().filter(|case| case.recorded.is_some()).map(|case| &case.id).collect();
    for case in results.results.chunk_by(|a, b| a.case == b.case) {
        if omit_passes && case.iter().all(|result| result.verdict == Verdict::Pass) {
            continue;
        }
        let cell = |engine| {
            let verdicts = case.iter().filter(|result| result.engine == engine).map(|result| result.verdict);
            let worst = verdicts.max_by_key(|verdict| severity(*verdict));
            worst.map_or((DIM, "-".into()), |verdict| (verdict_style(verdict), verdict.to_string()))
        };
        let mark = if case.iter().any(|result| result.unmodelled) { " (unmodelled)" } else { "" };
        let origin = if recorded.contains(&case[0].case) { " (recorded)" } else { "" };
        let name = format!("{}{origin}{mark}", visible(&case[0].case));
        rows.push([(Style::new(), name)].into_iter().chain(engines().map(cell)).collect());
    }
    if rows.len() > 1 { table(&rows) } else { String::new() }
}

/// Why results are unsupported or inconclusive, and which baseline entries are stale.
pub(crate) fn remarks(results: &Results) -> String {
    let mut groups: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for result in &results.results {
        if let (Verdict::Unsupported | Verdict::Inconclusive, Some(reason)) = (result.verdict, &result.reason)
        {
            groups.entry((result.verdict, &result.engine, reason)).or_default().push(&result.case);
        }
    }
    let grouped = groups.into_iter().map(|((verdict, engine, reason), mut cases)| {
        cases.dedup();
        let remark = format!("on {engine}: {reason} ({})", some_of(cases));
        format!("{} {}\n", paint(verdict_style(verdict), verdict), visible(&remark))
    });
    let stale = |result: &CaseResult| {
        let remark = format!("{} now passes on {}, though a baseline lists it", result.case, result.engine);
        format!("{} {}\n", paint(YELLOW, "stale:"), visible(&remark))
    };
    grouped.chain(results.results.iter().filter(|result| result.is_stale()).map(stale)).collect()
}

/// A row of counts for each engine.
pub(crate) fn totals(results: &Results) -> String {
    let headings = ["engine", "version", "host"].into_iter().chain(Verdict::ALL.map(Verdict::name));
    let mut rows = vec![headings.map(|name| (BOLD, name.to_owned())).collect()];
    for engine in &results.engines {
        let tally = results.tally_of(&engine.id);
        let host = engine.host.map_or("any".into(), String::from);
        let about =
            [&engine.id, &engine.version, &host].map(|text| (Style::new(), visible(text).into_owned()));
        let counts = Verdict::ALL.map(|verdict| match tally.of(verdict) {
            0 => (DIM, "0".into()),
            count => (verdict_style(verdict), count.to_string()),
        });
        rows.push(about.into_iter().chain(counts).collect());
    }
    table(&rows)
}

/// A row for each engine: its score, which leaves internal cases out, and its passes by basis.
pub(crate) fn scores(results: &Results) -> String {
    if !results.has_bases() {
        return String::new();
    }
    let headings = ["engine", "score"].into_iter().chain(Basis::ALL.map(Basis::name));
    let mut rows = vec![headings.map(|name| (BOLD, name.to_owned())).collect()];
    for engine in &results.engines {
        let scores = results.scores_of(&engine.id);
        let headline = scores.headline.score().map_or("-".into(), |score| format!("{score:.1}%"));
        let fractions = Basis::ALL.map(|basis| match scores.of(basis) {
            tally if tally.judged() == 0 => (DIM, "-".into()),
            tally => (Style::new(), format!("{}/{}", tally.of(Verdict::Pass), tally.judged())),
        });
        let about = [(Style::new(), visible(&engine.id).into_owned()), (BOLD, headline)];
        rows.push(about.into_iter().chain(fractions).collect());
    }
    table(&rows)
}

/// Such as `40 pass, 1 fail`.
pub(crate) fn tally(tally: Tally) -> String {
    let given = Verdict::ALL.into_iter().filter(|verdict| tally.of(*verdict) > 0);
    let counts: Vec<_> = given
        .map(|verdict| paint(verdict_style(verdict), format!("{} {verdict}", tally.of(verdict))))
        .collect();
    if counts.is_empty() { "no results".into() } else { counts.join(", ") }
}
