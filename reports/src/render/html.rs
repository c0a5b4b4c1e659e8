//! The data of the HTML report. `web/report/types.d.ts` describes it to the page's scripts.

use loopcheck_core::{Host, Outcome, Rule};
use serde::Serialize;

use crate::{
    Case, CaseResult, Changes, DiffLine, EngineRecord, Observed, Results, Tally, Verdict,
    overview::{Overview, topic},
    page,
    pool::Pool,
};

#[derive(Serialize)]
struct Data<'a> {
    loopcheck: &'a str,
    os: &'a str,
    started_ms: u64,
    gaps: Vec<String>,
    changes: Option<&'a Changes>,
    engines: &'a [EngineRecord],
    scores: &'a [Tally],
    /// The part of each of those that an engine's score counts.
    headlines: Vec<Tally>,
    topics: Vec<(&'a str, &'a [Tally])>,
    cases: Vec<Row<'a>>,
    details: Pool<Detail<'a>>,
    logs: Pool<&'a Outcome>,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    case: &'a Case,
    topic: &'a str,
    /// The engine's number, the host and the detail's number.
    results: Vec<(usize, Host, usize)>,
}

/// What is left of a result without its case, engine and host. Logs are numbers.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Detail<'a> {
    verdict: Verdict,
    expected: Vec<usize>,
    before: &'a [(String, String)],
    observed: Vec<Seen<'a>>,
    summary: Option<String>,
    rule: Option<Rule>,
    baseline: Option<&'a str>,
    diff: Vec<DiffLine>,
    stderr: Option<&'a str>,
}

/// A log, its count, whether it is unexpected, its stall, and how it ended if that needs words.
type Seen<'a> = (usize, u32, bool, Option<u32>, Option<&'a str>);

fn ending(seen: &Observed) -> Option<&str> {
    if seen.stopped { Some("stopped at a limit") } else { seen.error.as_deref() }
}

impl<'a> Detail<'a> {
    fn of(result: &'a CaseResult, logs: &mut Pool<&'a Outcome>) -> Self {
        let observed = result.observed.iter();
        Self {
            verdict: result.verdict,
            expected: result.expected.any_of.iter().map(|log| logs.add(log)).collect(),
            before: &result.expected.before,
            observed: observed
                .map(|seen| {
                    (logs.add(&seen.outcome), seen.count, seen.unexpected, seen.stall_ms, ending(seen))
                })
                .collect(),
            summary: result.summary(),
            rule: result.broken_rule(),
            baseline: result.baseline.as_deref(),
            diff: result.diff(),
            stderr: result.stderr.as_deref(),
        }
    }
}

pub(super) fn render(results: &Results, changes: Option<&Changes>) -> String {
    let overview = Overview::of(results);
    let (mut details, mut logs) = (Pool::default(), Pool::default());
    let cases = overview.rows.iter().map(|row| Row {
        case: &row.case,
        topic: topic(&row.case.id),
        results: (row.results.iter())
            .map(|(engine, result)| (*engine, result.host, details.add(Detail::of(result, &mut logs))))
            .collect(),
    });
    let data = Data {
        loopcheck: &results.loopcheck,
        os: &results.os,
        started_ms: results.started_ms,
        gaps: results.gaps(),
        changes,
        engines: &results.engines,
        scores: &overview.by_engine,
        headlines: results.engines.iter().map(|engine| results.scores_of(&engine.id).headline).collect(),
        topics: overview.by_topic.iter().map(|(topic, tallies)| (*topic, &tallies[..])).collect(),
        cases: cases.collect(),
        details,
        logs,
    };
    page::render("report", "Conformance report", data)
}
