//! The model's answers in words.

use loopcheck_core::{
    Completeness, Coverage, Divergence, Exploration, Fork, MaxStall, Next, ORDINARY_STALL_MS, Rule,
};
use loopcheck_reports::visible;

use super::{BOLD, DIM, YELLOW, clip, count, indent, inline, inline_outcome, paint, plain};

/// A rule, with what it says and where that is written.
pub(crate) fn rule(rule: Rule) -> String {
    let source = paint(DIM, format!("{}: {} ({})", rule.source(), rule.url(), rule.basis()));
    format!("rule {}: {}\n  {source}\n", paint(BOLD, rule), rule.text())
}

/// Where a forbidden log leaves the rules, in one phrase.
pub(crate) fn departure(divergence: &Divergence) -> String {
    let Divergence { line, found, found_cause, .. } = divergence;
    let cause =
        found_cause.as_ref().map(|cause| format!("; it comes from {}", cause.label)).unwrap_or_default();
    match found {
        Some(found) => format!("no schedule has `{}` as line {line} of the log{cause}", clip(found)),
        None => format!("no schedule ends this way after {}", count(line.saturating_sub(1), "line")),
    }
}

/// Where a forbidden log leaves the rules, what could have come there, and the rule.
pub(crate) fn divergence(divergence: &Divergence) -> String {
    let mut text = format!("{}\n", visible(&departure(divergence)));
    if !divergence.possible.is_empty() {
        text += "what could come there:\n";
        text += &indent(&options(&divergence.possible));
    }
    if let Some(slip) = unseen_difference(divergence) {
        text += &format!("{}: {slip}\n", paint(YELLOW, "note"));
    }
    if let Some(stall_ms) = divergence.unexplored_stall_ms {
        let caveat = format!(
            "a stall of {stall_ms} ms or more might fire a timeout of Node's networking, and was not tried"
        );
        text += &format!("{}: {caveat}\n", paint(YELLOW, "note"));
    }
    if let Some(doubt) = divergence.doubt_about_rule() {
        text += &format!("{doubt}\n");
    }
    text + &rule(divergence.rule)
}

/// What saving or pasting a log does to it looks like a wrong order. A program can print such
/// lines too, so they are named and not dropped.
fn unseen_difference(Divergence { line, found, possible, .. }: &Divergence) -> Option<String> {
    let found = found.as_deref()?;
    let words = |text: &str| plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let is_lookalike = |next: &Next| matches!(next, Next::Line { line, .. } if words(line) == words(found));
    let slip = if found.trim().is_empty() {
        "is blank, and blank lines count"
    } else if found.contains('\r') {
        "holds a carriage return; only a line feed ends a line"
    } else if possible.iter().any(is_lookalike) {
        "differs from a possible one only in spaces or colour codes, which count"
    } else {
        return None;
    };
    Some(format!("line {line} {slip}"))
}

fn options(options: &[Next]) -> String {
    const MOST: usize = 8;
    let describe = |next: &Next| match next {
        Next::Line { line, cause } => format!("`{}`, from {}\n", visible(&clip(line)), visible(&cause.label)),
        Next::End(end) => format!("the end ({end})\n"),
    };
    let more = (options.len() > MOST).then(|| format!("… {} more\n", options.len() - MOST));
    options.iter().take(MOST).map(describe).chain(more).collect()
}

/// How far a search got that is not whole.
pub(crate) fn coverage(Coverage { schedules, whole_within }: Coverage) -> String {
    let schedules = count(schedules, "schedule");
    match whole_within {
        None => schedules,
        Some(0) => format!("{schedules}, with the usual one"),
        Some(most) => format!("{schedules}, with every one within {} of the usual", count(most, "departure")),
    }
}

/// What follows a file's name and host in `explore`.
pub(crate) fn exploration(exploration: &Exploration, max_stall: MaxStall) -> String {
    /// Of an answer that is not whole, or a log that reached a limit, a sample is enough.
    const SAMPLE: usize = 20;
    let Exploration { status, coverage, outcomes, more_with_stalls, forks, .. } = exploration;
    let logs = count(outcomes.len(), if max_stall == MaxStall::ORDINARY { "ordinary log" } else { "log" });
    let (heading, most) = match status {
        Completeness::Complete => (logs, usize::MAX),
        Completeness::Incomplete(reason) => {
            (format!("{}: {}", paint(YELLOW, "incomplete"), visible(reason)), SAMPLE)
        }
        Completeness::Unsupported(reason) => {
            (format!("{}: {}", paint(YELLOW, "unsupported"), visible(reason)), SAMPLE)
        }
    };
    let mut body = String::new();
    if let Some(so_far) = coverage.filter(|so_far| so_far.schedules > 0) {
        body += &format!("tried {}\n", self::coverage(so_far));
    }
    if *status != Completeness::Complete && !outcomes.is_empty() {
        body += &format!("{} found so far:\n", count(outcomes.len(), "log"));
    }
    for permitted in outcomes.iter().take(most) {
        let is_runaway = permitted.outcome.end.is_runaway();
        body += &inline_outcome(&permitted.outcome, if is_runaway { SAMPLE } else { usize::MAX });
        if permitted.stall_ms > ORDINARY_STALL_MS {
            body += &paint(DIM, format!("  after a stall of {} ms", permitted.stall_ms));
        }
        body.push('\n');
        if let Some(error) = &permitted.error {
            body += &indent(&format!("uncaught {}\n", visible(&error.to_string())));
        }
    }
    if outcomes.len() > most {
        body += &format!("… {} more, which --format json lists\n", outcomes.len() - most);
    }
    for (index, one) in forks.iter().enumerate() {
        body += &fork(one, forks[..index].iter().all(|earlier| earlier.rule != one.rule));
    }
    match more_with_stalls {
        Some(true) => body += "\nLonger stalls give more logs; --max-stall any lists them.\n",
        Some(false) if max_stall != MaxStall::Any => body += "\nNo stall gives another log.\n",
        _ => {}
    }
    format!("{heading}\n{}", indent(&body))
}

fn fork(fork: &Fork, is_rule_new: bool) -> String {
    const CONTEXT: usize = 4;
    let place = match fork.after.len() {
        0 => "at the first line".to_owned(),
        length if length <= CONTEXT => format!("after {}", inline(&fork.after, CONTEXT)),
        length => {
            format!("after {length} lines that end with {}", inline(&fork.after[length - CONTEXT..], CONTEXT))
        }
    };
    let why = if is_rule_new { rule(fork.rule) } else { format!("rule {}\n", paint(BOLD, fork.rule)) };
    format!("\nLogs part {place}:\n{}", indent(&(options(&fork.options) + &why)))
}
