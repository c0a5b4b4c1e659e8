//! The wptreport format: a test for each case, and a subtest for each host that it ran on.

use serde::Serialize;

use super::json_line;
use crate::{Case, CaseResult, Results, Verdict, overview::Overview};

#[derive(Serialize)]
struct Report<'a> {
    run_info: RunInfo<'a>,
    time_start: u64,
    time_end: u64,
    results: Vec<Test>,
}

#[derive(Serialize)]
struct RunInfo<'a> {
    product: &'a str,
    browser_version: &'a str,
    os: &'a str,
    revision: &'a str,
}

#[derive(Serialize)]
struct Test {
    test: String,
    status: &'static str,
    message: Option<String>,
    duration: u64,
    subtests: Vec<Subtest>,
}

#[derive(Serialize)]
struct Subtest {
    name: String,
    status: &'static str,
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'static str>,
}

pub(super) fn render(results: &Results) -> String {
    let overview = Overview::of(results);
    let reports = results.engines.iter().enumerate().map(|(index, engine)| Report {
        run_info: RunInfo {
            product: engine.product(),
            browser_version: &engine.version,
            os: &results.os,
            revision: results.revision.as_ref().unwrap_or(&results.loopcheck),
        },
        time_start: results.started_ms,
        time_end: results.ended_ms,
        results: overview.column(index).map(|(case, own)| test(case, &own, engine.host.is_none())).collect(),
    });
    reports.map(|report| json_line(&report)).collect()
}

fn test(case: &Case, results: &[&CaseResult], name_hosts: bool) -> Test {
    let all = |verdict| results.iter().all(|result| result.verdict == verdict);
    let status = match () {
        _ if results.iter().any(|result| result.verdict == Verdict::Error) => "ERROR",
        _ if all(Verdict::Unsupported) => "PRECONDITION_FAILED",
        _ if all(Verdict::Inconclusive) => "TIMEOUT",
        _ => "OK",
    };
    let title = if case.title.is_empty() { &case.id } else { &case.title };
    let subtests = results.iter().map(|result| Subtest {
        // Runtimes of different hosts line up in one table only if their subtests share a name.
        name: if name_hosts { format!("{title} ({})", result.host) } else { title.clone() },
        status: match result.verdict {
            Verdict::Pass => "PASS",
            Verdict::Fail | Verdict::Known => "FAIL",
            Verdict::Unsupported => "PRECONDITION_FAILED",
            Verdict::Inconclusive => "TIMEOUT",
            Verdict::Error => "NOTRUN",
        },
        message: (result.verdict != Verdict::Pass).then(|| result.message()),
        expected: (result.verdict == Verdict::Fail).then_some("PASS"),
    });
    Test {
        test: format!("/{}", case.id.trim_start_matches('/')),
        status,
        message: results.iter().find(|result| result.verdict != Verdict::Pass).map(|result| result.message()),
        duration: results.iter().map(|result| result.duration_ms).fold(0, u64::saturating_add),
        subtests: subtests.collect(),
    }
}
