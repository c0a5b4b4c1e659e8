//! The data of the HTML report. `web/report/types.d.ts` describes it to the page's scripts.

mod detail;

use loopcheck_core::{Basis, Host};
use serde::Serialize;

use crate::{
    Case, CaseResult, Cause, Changes, EngineRecord, Results, Tally,
    overview::{Overview, topic},
    page, visible,
};
use detail::Pools;

#[derive(Serialize)]
struct ReportData<'a> {
    #[serde(flatten)]
    run: RunSummary<'a>,
    earlier: Option<RunSummary<'a>>,
    gaps: Vec<String>,
    changes: Option<&'a Changes>,
    causes: Vec<Cause>,
    topics: Vec<(&'a str, &'a [Tally])>,
    cases: Vec<ReportedCase<'a>>,
    #[serde(flatten)]
    pools: Pools<'a>,
}

/// What the page says of a run as a whole.
#[derive(Serialize)]
struct RunSummary<'a> {
    loopcheck: &'a str,
    os: &'a str,
    started_ms: u64,
    engines: Vec<ScoredEngine<'a>>,
}

#[derive(Serialize)]
struct ScoredEngine<'a> {
    #[serde(flatten)]
    record: &'a EngineRecord,
    tally: Tally,
    score: Option<f64>,
    /// In the order of [`Basis::ALL`].
    scores_by_basis: [Option<f64>; Basis::ALL.len()],
}

#[derive(Serialize)]
struct ReportedCase<'a> {
    #[serde(flatten)]
    case: &'a Case,
    topic: &'a str,
    /// The engine's number, the host and the detail's number.
    results: Vec<(usize, Host, usize)>,
}

impl<'a> RunSummary<'a> {
    fn of(results: &'a Results) -> Self {
        let engine = |record: &'a EngineRecord| {
            let scores = results.scores_of(&record.id);
            ScoredEngine {
                record,
                tally: results.tally_of(&record.id),
                score: scores.headline.score(),
                scores_by_basis: Basis::ALL.map(|basis| scores.of(basis).score()),
            }
        };
        Self {
            loopcheck: &results.loopcheck,
            os: &results.os,
            started_ms: results.started_ms,
            engines: results.engines.iter().map(engine).collect(),
        }
    }
}

pub(super) fn render(results: &Results, changes: Option<&Changes>, earlier: Option<&Results>) -> String {
    let overview = Overview::of(results);
    let mut pools = Pools::default();
    let mut cases = Vec::new();
    for row in &overview.rows {
        let mut packed = Vec::new();
        for &(engine, result) in &row.results {
            let command = command_to_copy(result, &row.case, &results.engines[engine]);
            packed.push((engine, result.host, pools.add_detail(result, &row.case.rules, command)));
        }
        cases.push(ReportedCase { case: &row.case, topic: topic(&row.case.id), results: packed });
    }
    let data = ReportData {
        run: RunSummary::of(results),
        earlier: earlier.map(RunSummary::of),
        gaps: results.gaps(),
        changes,
        causes: results.causes(),
        topics: overview.by_topic.iter().map(|(topic, tallies)| (*topic, &tallies[..])).collect(),
        cases,
        pools,
    };
    page::render("report", "Conformance report", data)
}

/// None is offered if it holds a control character, which a terminal acts on however it is quoted.
fn command_to_copy(result: &CaseResult, case: &Case, engine: &EngineRecord) -> Option<String> {
    if !result.is_worth_rerunning() {
        return None;
    }
    Some(result.rerun_command(case, engine)).filter(|command| visible(command) == *command)
}
