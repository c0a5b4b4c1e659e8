//! JUnit XML. Only `pass` is a success; `known` is skipped, so that it does not fail a build.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{
    Case, CaseResult, EngineRecord, Results, Verdict,
    overview::{Overview, topic},
    visible,
};

pub(super) fn render(results: &Results) -> String {
    let overview = Overview::of(results);
    let gaps = results.gaps();
    let mut report = Report::new("loopcheck");
    report.set_time(Duration::from_millis(results.ended_ms.saturating_sub(results.started_ms)));
    for (index, engine) in results.engines.iter().enumerate() {
        let mut suite = TestSuite::new(xml(&engine.id));
        suite.add_property(("version".to_owned(), xml(&engine.version)));
        suite.add_properties(gaps.iter().map(|gap| ("incomplete".to_owned(), xml(gap))));
        if results.has_bases() {
            for (name, score) in results.scores_of(&engine.id).percentages() {
                suite.add_property((format!("score.{name}"), format!("{score:.1}")));
            }
        }
        for (case, own) in overview.column(index) {
            suite.add_test_cases(own.into_iter().map(|result| test_case(engine, case, result)));
        }
        suite.set_time(suite.test_cases.iter().filter_map(|test| test.time).sum());
        report.add_test_suite(suite);
    }
    report.to_string().expect("writing to memory cannot fail").trim_end().to_owned() + "\n"
}

fn test_case(engine: &EngineRecord, case: &Case, result: &CaseResult) -> TestCase {
    let mut status = match result.verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        Verdict::Known | Verdict::Unsupported | Verdict::Inconclusive => TestCaseStatus::skipped(),
    };
    if result.verdict != Verdict::Pass {
        let lines = [case.title.clone()].into_iter().chain(result.explanation(&case.rules));
        status.set_description(lines.map(|line| xml(&line)).collect::<Vec<_>>().join("\n"));
        status.set_message(xml(&result.message()));
        status.set_type(result.broken_rule(&case.rules).map_or(result.verdict.name(), |rule| rule.id()));
    }
    let name = match engine.host {
        Some(_) => case.id.clone(),
        None => format!("{} ({})", case.id, result.host),
    };
    let mut test = TestCase::new(xml(&name), status);
    test.set_classname(xml(&format!("{}.{}", engine.id, topic(&case.id))));
    test.set_time(Duration::from_millis(result.duration_ms));
    test.add_properties(result.basis.map(|basis| ("basis", basis.name())));
    test.add_properties(result.cause.iter().map(|cause| ("cause".to_owned(), xml(&cause.name))));
    if result.unmodelled {
        test.add_property(("unmodelled", "true"));
    }
    test.add_properties(
        case.recorded.iter().map(|recorded| ("recorded".to_owned(), xml(&recorded.to_string()))),
    );
    if result.is_stale() {
        test.set_system_out("A baseline lists this as a failure, but it passed.");
    }
    test
}

/// XML has no way to write most control characters.
fn xml(text: &str) -> String {
    visible(text).into_owned()
}
