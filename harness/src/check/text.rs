//! Findings in words.

use std::collections::BTreeMap;

use anstyle::Style;
use loopcheck_core::End;
use loopcheck_model::{Diagnosis, Failure, Rival};
use loopcheck_reports::{visible, visible_lines};

use super::{CheckVerdict, Finding};
use crate::text::{BOLD, DIM, GREEN, RED, YELLOW, count, coverage, indent, inline_outcome, paint};

/// Node's status when the entry point still waits at an `await`.
const UNSETTLED_AWAIT: i32 = 13;

const MOST_LINES_SHOWN: usize = 20;

fn style(verdict: CheckVerdict) -> Style {
    match verdict {
        CheckVerdict::Flaky | CheckVerdict::Broken | CheckVerdict::Failing => RED.bold(),
        CheckVerdict::Incomplete | CheckVerdict::Unsupported => YELLOW,
        CheckVerdict::Passed => GREEN,
        CheckVerdict::Skipped => DIM,
    }
}

/// A heading, and what there is to tell under it.
pub(crate) fn describe(finding: &Finding) -> String {
    let verdict = finding.verdict();
    let name = paint(BOLD, visible(&finding.target.name()));
    let heading = format!("{name}: {}", paint(style(verdict), verdict.name()));
    match verdict {
        CheckVerdict::Skipped => format!("{heading}\n"),
        CheckVerdict::Passed => format!("{heading} {}\n", paint(DIM, format!("({})", tried(finding)))),
        _ => format!("{heading}\n{}", indent(&details(finding))),
    }
}

fn tried(finding: &Finding) -> String {
    let schedules = coverage(finding.checked.coverage);
    match finding.checked.samples {
        0 | 1 => schedules,
        samples => format!("{schedules}, under {samples} sets of clock readings and random numbers"),
    }
}

pub(super) fn details(finding: &Finding) -> String {
    if let Some(failure) = &finding.checked.failure {
        return format!("{}\n{}", symptom(finding, failure), cause(finding, failure));
    }
    let mut text = format!("{}\n", visible(finding.reason().unwrap_or_default()));
    if finding.checked.coverage.schedules > 0 {
        text += &format!("No failure in {}.\n", tried(finding));
    } else if finding.verdict() == CheckVerdict::Incomplete {
        text += "No schedule came to its end. An interval that is never cleared would have that effect.\n";
    }
    text
}

/// How the run failed, in one line.
pub(super) fn headline(failure: &Failure) -> String {
    match (&failure.result.error, failure.result.outcome.end) {
        (Some(error), _) => error.message.lines().next().unwrap_or_default().to_owned(),
        (None, End::Exit { code: UNSETTLED_AWAIT }) => {
            format!("A top-level `await` never settles, so it exits with status {UNSETTLED_AWAIT}.")
        }
        (None, End::Exit { code }) => format!("It exits with status {code}."),
        (None, _) => "It never exits: an open socket or port waits for ever.".to_owned(),
    }
}

fn symptom(finding: &Finding, failure: &Failure) -> String {
    let mut text = match &failure.result.error {
        Some(error) if !error.report.is_empty() => visible_lines(error.report.trim_end()).into_owned(),
        Some(error) => visible(&error.to_string()).into_owned(),
        None => headline(failure),
    } + "\n";
    // A test's log is mostly its runner's report, which tells the same error again.
    if finding.target.invocation.test.is_none() || failure.result.error.is_none() {
        text += &last_lines("It printed:", failure.result.outcome.log.iter().map(String::as_str).collect());
    }
    text + &last_lines("On standard error:", failure.stderr.lines().collect())
}

fn last_lines(heading: &str, lines: Vec<&str>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let (left_out, shown) = lines.split_at(lines.len().saturating_sub(MOST_LINES_SHOWN));
    let gap =
        if left_out.is_empty() { String::new() } else { format!("… {}\n", count(left_out.len(), "line")) };
    format!("{heading}\n{}", indent(&(gap + &visible_lines(&shown.join("\n")))))
}

fn cause(finding: &Finding, failure: &Failure) -> String {
    let rival = |Rival { what, at, nth }: &Rival, other: &Rival| {
        let place = at.as_ref().map_or(String::new(), |at| format!(", from {}", finding.place(at)));
        let number =
            if (what, at) == (&other.what, &other.at) { format!(" (call {nth})") } else { String::new() };
        visible(&format!("{what}{place}{number}")).into_owned()
    };
    let mut text = match &failure.diagnosis {
        Diagnosis::Race { failing, passing, passing_outcome } => {
            let (failing, passing) = (rival(failing, passing), rival(passing, failing));
            let mut text = format!(
                "It fails if this comes first:   {failing}\nIt passes if this comes first:  {passing}\n"
            );
            if finding.target.invocation.test.is_none() && !passing_outcome.log.is_empty() {
                text += &format!("It then prints {}.\n", inline_outcome(passing_outcome, MOST_LINES_SHOWN));
            }
            text
        }
        Diagnosis::Values => "It passes with other values from the clock or from chance.\n".to_owned(),
        Diagnosis::Broken => return "Every schedule fails, so this is no race.\n".to_owned(),
        Diagnosis::NonePassed { schedules } => {
            format!(
                "None of {} passed, so it may be broken; a limit left the rest untried.\n",
                count(*schedules, "schedule")
            )
        }
    };
    let stall = match (failure.result.stall_ms, failure.may_need_less) {
        (0, _) => "no stall".to_owned(),
        (ms, false) => format!("a stall of {ms} ms"),
        (ms, true) => format!("a stall of at most {ms} ms"),
    };
    text += &match failure.departures {
        0 => format!("The failing schedule is the usual one, and needs {stall}.\n"),
        some => {
            format!("The failure needs {stall}, and {} from the usual schedule.\n", count(some, "departure"))
        }
    };
    if let Some(needs) = &failure.needs {
        text += &format!("It needs {}.\n", visible(needs));
    }
    text
}

/// How many there are of each verdict, and what ran them.
pub(crate) fn summary(findings: &[Finding]) -> String {
    let mut counts = BTreeMap::new();
    for finding in findings {
        *counts.entry(finding.verdict()).or_insert(0) += 1;
    }
    let counts = counts
        .into_iter()
        .map(|(verdict, count)| paint(style(verdict), format!("{count} {}", verdict.name())));
    let executor = findings.iter().find(|finding| !finding.executor.is_empty());
    let ran_by = executor.map_or(String::new(), |finding| {
        format!(", on {} ({})", finding.target.host.major_only(), visible(&finding.executor))
    });
    format!("{}{ran_by}", counts.collect::<Vec<_>>().join(", "))
}
