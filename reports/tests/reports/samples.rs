//! Results for the tests to render.

use loopcheck_core::{Cause, Divergence, Host, Next, Outcome, Program, Rule};
use loopcheck_reports::{Case, CaseResult, EngineRecord, Observed, Results, Verdict};
use serde_json::Value;

pub fn host(name: &str) -> Host {
    name.parse().unwrap()
}

pub fn runtime(id: &str, version: &str) -> EngineRecord {
    EngineRecord { id: id.into(), version: version.into(), host: Some(host("node@24")), shards: Vec::new() }
}

/// A result on a case that expects `tick`, then `timer`.
pub fn result(case: &str, engine: &str, verdict: Verdict) -> CaseResult {
    let mut result = CaseResult::new(case, engine, host("node@24"), verdict);
    let expected = Outcome::idle(["tick", "timer"]);
    result.expected.any_of = vec![expected.clone()];
    result.duration_ms = 40;
    match verdict {
        Verdict::Pass => {
            result.observed = vec![Observed { outcome: expected, count: 3, ..Observed::default() }]
        }
        Verdict::Fail | Verdict::Known => {
            let outcome = Outcome::idle(["timer", "tick"]);
            result.observed = vec![Observed { outcome, count: 3, unexpected: true, ..Observed::default() }];
            result.divergence = Some(divergence("timer", "tick"));
            result.baseline = (verdict == Verdict::Known).then(|| "Drains ticks late.".to_owned());
        }
        Verdict::Unsupported => result.reason = Some("`scheduler` is missing".into()),
        Verdict::Inconclusive => result.reason = Some("the time ran out".into()),
        Verdict::Error => result.reason = Some("the engine crashed".into()),
    }
    result
}

pub fn divergence(found: &str, possible: &str) -> Divergence {
    let cause = Cause { label: "the tick from line 2".into(), rule: Rule::TickDrain };
    Divergence {
        other_suspects: Vec::new(),
        unexplored_stall_ms: None,
        line: 1,
        found: Some(found.into()),
        found_cause: None,
        possible: vec![Next::Line { line: possible.into(), cause }],
        rule: Rule::TickDrain,
    }
}

pub fn run(engines: Vec<EngineRecord>, results: Vec<CaseResult>) -> Results {
    let mut cases: Vec<Case> = results
        .iter()
        .map(|result| Case {
            title: "A tick comes first".into(),
            ..Case::new(&result.case, &Program::script("go()"))
        })
        .collect();
    cases.dedup();
    let (os, loopcheck) = ("linux".into(), "1.2.3".into());
    Results { cases, results, os, loopcheck, started_ms: 1000, ended_ms: 3000, ..Results::begin(engines) }
}

/// `node` passes six cases, `ticks/pass` to `ticks/error`; `bun` gets the verdict that each is named for.
pub fn every_verdict() -> Results {
    let results = Verdict::ALL.into_iter().flat_map(|verdict| {
        let case = format!("ticks/{verdict}");
        [result(&case, "node", Verdict::Pass), result(&case, "bun", verdict)]
    });
    run(vec![runtime("node", "24.1.0"), runtime("bun", "1.5.0")], results.collect())
}

/// The data in a page, as its script reads it.
pub fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}
