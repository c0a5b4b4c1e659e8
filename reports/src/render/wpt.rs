//! The wptreport format: a test for each case, and a subtest for each host that it ran on.

use std::{collections::BTreeMap, ops::Not};

use loopcheck_core::Basis;
use serde::Serialize;
use sha1::{Digest, Sha1};

use super::json::json_line;
use crate::{Case, CaseResult, EngineRecord, Recorded, Results, Verdict, overview::Overview};

/// Our ids and WebDriver's names of browsers, with the names that wpt.fyi knows them by.
const PRODUCTS: [(&str, &str); 9] = [
    ("node", "node.js"),
    ("webkit", "webkitgtk"),
    ("MiniBrowser", "webkitgtk"),
    ("chrome", "chrome"),
    ("chrome-headless-shell", "chrome"),
    ("firefox", "firefox"),
    ("msedge", "edge"),
    ("MicrosoftEdge", "edge"),
    ("Safari", "safari"),
];

#[derive(Serialize)]
struct Report<'a> {
    run_info: RunInfo<'a>,
    time_start: u64,
    time_end: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<BTreeMap<&'static str, f64>>,
    results: Vec<Test>,
}

#[derive(Serialize)]
struct RunInfo<'a> {
    product: &'a str,
    browser_version: &'a str,
    os: &'a str,
    revision: String,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    basis: Option<Basis>,
    #[serde(skip_serializing_if = "Not::not")]
    unmodelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<Recorded>,
}

pub(super) fn render(results: &Results) -> String {
    let overview = Overview::of(results);
    let reports = results.engines.iter().enumerate().map(|(index, engine)| Report {
        run_info: run_info(engine, results),
        time_start: results.started_ms,
        time_end: results.ended_ms,
        scores: results.has_bases().then(|| results.scores_of(&engine.id).percentages()),
        results: overview.column(index).map(|(case, own)| test(case, &own, engine.host.is_none())).collect(),
    });
    reports.map(|report| json_line(&report)).collect()
}

fn run_info<'a>(engine: &'a EngineRecord, results: &'a Results) -> RunInfo<'a> {
    let known = |name: &str| {
        PRODUCTS.iter().find(|(ours, _)| ours.eq_ignore_ascii_case(name)).map(|(_, theirs)| *theirs)
    };
    // The version of a browser behind an address starts with its name.
    let remote = engine.version.split_once(' ').and_then(|(name, version)| Some((known(name)?, version)));
    let own = (known(engine.product()).unwrap_or(engine.product()), engine.version.as_str());
    let (product, browser_version) = remote.unwrap_or(own);
    RunInfo { product, browser_version, os: &results.os, revision: revision(results) }
}

/// wpt.fyi takes only a whole SHA-1, and lines up the runs that share it. So a hash stands in for any other name.
fn revision(results: &Results) -> String {
    let name = results.revision.as_ref().unwrap_or(&results.loopcheck);
    if is_full_revision(name) {
        return name.clone();
    }
    Sha1::digest(name).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Whether `revision` is a commit's whole hash, as wpt.fyi requires.
pub fn is_full_revision(revision: &str) -> bool {
    revision.len() == 40 && revision.chars().all(|digit| digit.is_ascii_hexdigit())
}

fn test(case: &Case, results: &[&CaseResult], name_hosts: bool) -> Test {
    let all = |verdict| results.iter().all(|result| result.verdict == verdict);
    let status = if results.iter().any(|result| result.verdict == Verdict::Error) {
        "ERROR"
    } else if all(Verdict::Unsupported) {
        "PRECONDITION_FAILED"
    } else if all(Verdict::Inconclusive) {
        "TIMEOUT"
    } else {
        "OK"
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
        message: (result.verdict != Verdict::Pass).then(|| result.full_message()),
        expected: (result.verdict == Verdict::Fail).then_some("PASS"),
        basis: result.basis,
        unmodelled: result.unmodelled,
        recorded: case.recorded.clone(),
    });
    Test {
        test: format!("/{}", case.id.trim_start_matches('/')),
        status,
        message: results.iter().find(|result| result.verdict != Verdict::Pass).map(|result| result.message()),
        duration: results.iter().map(|result| result.duration_ms).fold(0, u64::saturating_add),
        subtests: subtests.collect(),
    }
}
