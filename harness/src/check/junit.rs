//! Findings as JUnit XML. An answer that is not whole is an error, so that it never looks like a pass.

use loopcheck_reports::{visible, visible_lines};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{
    CheckVerdict, Finding,
    text::{details, headline},
};
use crate::text::plain;

pub(crate) fn junit(findings: &[Finding]) -> String {
    let mut report = Report::new("loopcheck check");
    for of_file in findings.chunk_by(|one, other| one.target.entry.path == other.target.entry.path) {
        let file = visible(&of_file[0].target.entry.path.to_string_lossy()).into_owned();
        let mut suite = TestSuite::new(file.clone());
        suite.add_test_cases(of_file.iter().map(|finding| test_case(finding, &file)));
        suite.set_time(of_file.iter().map(|finding| finding.duration).sum());
        report.add_test_suite(suite);
    }
    report.to_string().expect("writing to memory cannot fail").trim_end().to_owned() + "\n"
}

fn test_case(finding: &Finding, file: &str) -> TestCase {
    let verdict = finding.verdict();
    let mut status = match verdict {
        CheckVerdict::Passed => TestCaseStatus::success(),
        CheckVerdict::Skipped => TestCaseStatus::skipped(),
        CheckVerdict::Incomplete | CheckVerdict::Unsupported => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        CheckVerdict::Flaky | CheckVerdict::Broken | CheckVerdict::Failing => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
    };
    if let Some(message) =
        finding.checked.failure.as_ref().map(headline).or(finding.reason().map(str::to_owned))
    {
        status.set_type(verdict.name());
        status.set_message(visible(&message).into_owned());
        status.set_description(visible_lines(&plain(&details(finding))).into_owned());
    }
    let name = finding.target.invocation.test.as_deref().unwrap_or(file);
    let mut test = TestCase::new(visible(name).into_owned(), status);
    test.set_classname(file.to_owned()).set_time(finding.duration);
    test
}
