//! A failed case, in full.

use loopcheck_core::Outcome;
use loopcheck_reports::{CaseResult, DiffLine, Observed, diff, visible, visible_lines};

use super::{BOLD, DIM, GREEN, RED, clip, divergence, indent, inline_outcome, paint, rule, verdict_style};
use crate::Entry;

const MOST_DIFFS: usize = 3;
const MOST_DIFF_LINES: usize = 60;
const MOST_LOGS: usize = 10;
const MOST_INLINE: usize = 20;

/// What went wrong, how the logs differ, and why that matters. `rerun` is a command.
pub(crate) fn failure(entry: &Entry, result: &CaseResult, rerun: Option<&str>) -> String {
    let verdict = paint(verdict_style(result.verdict), result.verdict.name().to_uppercase());
    let path = paint(BOLD, visible(&entry.path.to_string_lossy()));
    let mut body = String::new();
    if !entry.case.title.is_empty() {
        body += &format!("{}\n", visible(&entry.case.title));
    }
    body += &format!("{}\n", visible_lines(result.reason.as_deref().unwrap_or_default()));
    if let Some(recorded) = &entry.case.recorded {
        body += &format!("the expectation was {}\n", visible(&recorded.to_string()));
    }
    body += &diffs(result);
    body += &histogram(result);
    match &result.divergence {
        Some(found) if result.missing.is_empty() => body += &format!("\n{}", divergence(found)),
        Some(found) => {
            body += &format!(
                "\nfor the expected log {}:\n{}",
                inline_outcome(&result.missing[0], MOST_INLINE),
                divergence(found)
            )
        }
        None if result.verdict.is_deviation() => {
            body.extend(entry.case.rules.iter().map(|tested| format!("\nthe case tests {}", rule(*tested))))
        }
        None => {}
    }
    if let Some(stderr) = &result.stderr {
        body += &format!("\nstandard error:\n{}", indent(&visible_lines(stderr)));
    }
    if let Some(command) = rerun {
        body += &format!("\nrerun: {}\n", visible(command));
    }
    format!("{verdict} {path} on {} ({})\n{}", visible(&result.engine), result.host, indent(&body))
}

fn diffs(result: &CaseResult) -> String {
    let pairs = result.mismatches().take(MOST_DIFFS);
    pairs.map(|(expected, observed)| log_diff(("expected", expected), (&result.engine, observed))).collect()
}

/// The changes from one log to another, each under its name.
pub(crate) fn log_diff((source, expected): (&str, &Outcome), (engine, observed): (&str, &Outcome)) -> String {
    let lines = diff(expected, observed);
    let mut text = format!(
        "\n{}\n{}\n",
        paint(RED, format!("--- {}", visible(source))),
        paint(GREEN, format!("+++ {}", visible(engine)))
    );
    for line in lines.iter().take(MOST_DIFF_LINES) {
        let style = match line {
            DiffLine::Same(_) => anstyle::Style::new(),
            DiffLine::Expected(_) => RED,
            DiffLine::Observed(_) => GREEN,
            DiffLine::Skipped(_) => DIM,
        };
        text += &paint(style, clip(&line.to_string()));
        text.push('\n');
    }
    if lines.len() > MOST_DIFF_LINES {
        text += &format!("  … {} more lines\n", lines.len() - MOST_DIFF_LINES);
    }
    text
}

fn histogram(result: &CaseResult) -> String {
    if result.observed.is_empty() {
        return String::new();
    }
    let is_model = result.engine == crate::judge::MODEL;
    let runs: u32 = result.observed.iter().map(|seen| seen.count).sum();
    let row = |seen: &Observed| {
        let share = if is_model { String::new() } else { format!("{} of {runs}  ", seen.count) };
        let remarks = [
            seen.error.as_ref().map(|error| visible(error).into_owned()),
            seen.stopped.then(|| paint(DIM, "stopped at a limit")),
            seen.unexpected.then(|| paint(RED, "unexpected")),
            seen.stall_ms.map(|stall_ms| paint(DIM, format!("needs a stall of {stall_ms} ms"))),
        ];
        let remark: String = remarks.into_iter().flatten().map(|remark| format!("  {remark}")).collect();
        format!("  {share}{}{remark}\n", inline_outcome(&seen.outcome, MOST_INLINE))
    };
    let mut logs: Vec<_> = result.observed.iter().collect();
    logs.sort_by_key(|seen| (!seen.unexpected, std::cmp::Reverse(seen.count)));
    let more = (logs.len() > MOST_LOGS).then(|| format!("  … {} more\n", logs.len() - MOST_LOGS));
    let rows: String = logs.into_iter().take(MOST_LOGS).map(row).chain(more).collect();
    format!("\n{}:\n{rows}", if is_model { "permitted" } else { "seen" })
}
