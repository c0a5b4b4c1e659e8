//! What `loopcheck diff` shows.

use anstyle::Style;
use loopcheck_reports::{diff, visible, visible_lines};
use serde_json::{Value, json};

use crate::{
    Entry,
    cli::{options::TextOrJson, output},
    diff::{Comparison, DecidedBy, DiffVerdict, EngineLogs, Log, PLACEHOLDER, Standing},
    error::Error,
    text::{self, BOLD, DIM, GREEN, RED, YELLOW, count, paint},
};

const MOST_LOGS: usize = 8;
const MOST_INLINE: usize = 20;
const MOST_DIFFS: usize = 2;

pub(super) fn comparison(entry: &Entry, comparison: &Comparison, format: TextOrJson) -> Result<(), Error> {
    match format {
        TextOrJson::Text => output::print(&for_people(entry, comparison)),
        TextOrJson::Json => output::print_json(&as_json(entry, comparison)),
    }
}

/// Such as `3 programs: 2 alike, 1 differs`.
pub(super) fn totals(verdicts: &[DiffVerdict]) -> String {
    let mut verdicts = verdicts.to_vec();
    verdicts.sort();
    let counts = verdicts.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), painted(same[0])));
    format!("{}: {}\n", count(verdicts.len(), "program"), counts.collect::<Vec<_>>().join(", "))
}

fn as_json(entry: &Entry, comparison: &Comparison) -> Value {
    let Comparison { reference, engines } = comparison;
    let engine = |engine: &EngineLogs| {
        let mut record = json!(engine);
        for (index, log) in engine.logs.iter().enumerate() {
            if log.standing == Some(Standing::Different)
                && let Some(nearest) = reference.nearest_to(&log.outcome)
            {
                record["logs"][index]["diff"] = json!(diff(nearest, &log.outcome));
            }
        }
        record
    };
    json!({
        "file": entry.path.to_string_lossy(),
        "verdict": comparison.verdict(),
        "reference": reference,
        "engines": engines.iter().map(engine).collect::<Value>(),
    })
}

fn for_people(entry: &Entry, comparison: &Comparison) -> String {
    let Comparison { reference, engines } = comparison;
    let mut body = format!("{}, the reference\n{}", name(reference), text::indent(&logs(reference)));
    for engine in engines {
        let verdict = engine.verdict.map(painted).unwrap_or_default();
        let details = logs(engine) + &diffs(reference, engine) + &grounds(reference, engine);
        body += &format!("\n{}: {verdict}\n{}", name(engine), text::indent(&details));
    }
    let mut lines = reference.logs.iter().flat_map(|log| &log.outcome.log);
    if lines.any(|line| line.contains(PLACEHOLDER)) {
        body +=
            &format!("\n{PLACEHOLDER} stands for a word that changes from run to run on the reference.\n");
    }
    let file = paint(BOLD, visible(&entry.path.to_string_lossy()));
    format!("{file}: {}\n{}\n", painted(comparison.verdict()), text::indent(&body))
}

fn name(engine: &EngineLogs) -> String {
    format!("{} {}", paint(BOLD, visible(&engine.id)), visible(&engine.version))
}

fn painted(verdict: DiffVerdict) -> String {
    match verdict {
        DiffVerdict::Alike => paint(GREEN, "alike"),
        DiffVerdict::Unsupported => paint(YELLOW, "unsupported"),
        DiffVerdict::Inconclusive => paint(YELLOW, "inconclusive"),
        DiffVerdict::Differs => paint(RED.bold(), "differs"),
        DiffVerdict::Error => paint(RED.bold(), "error"),
    }
}

fn logs(engine: &EngineLogs) -> String {
    let row = |log: &Log| {
        let standing = match log.standing {
            Some(Standing::Different) => Some(paint(RED, "different")),
            Some(Standing::Permitted) => Some(paint(DIM, "permitted")),
            Some(Standing::Unconfirmed) => Some(paint(YELLOW, "unconfirmed")),
            Some(Standing::Shared) | None => None,
        };
        let remarks = [
            log.error.as_ref().map(|error| visible(error).into_owned()),
            log.stopped.then(|| paint(DIM, "stopped at a limit")),
            (log.disturbed == log.count).then(|| paint(DIM, "only when disturbed")),
            standing,
        ];
        let remarks: String = remarks.into_iter().flatten().map(|remark| format!("  {remark}")).collect();
        let share = format!("{} of {}", log.count, engine.runs);
        vec![
            (Style::new(), share),
            (Style::new(), text::inline_outcome(&log.outcome, MOST_INLINE) + &remarks),
        ]
    };
    let mut logs: Vec<_> = engine.logs.iter().collect();
    logs.sort_by_key(|log| log.standing != Some(Standing::Different));
    let mut text = text::table(&logs.iter().copied().take(MOST_LOGS).map(row).collect::<Vec<_>>());
    if logs.len() > MOST_LOGS {
        text += &format!("… {} more, which --format json lists\n", logs.len() - MOST_LOGS);
    }
    text
}

fn diffs(reference: &EngineLogs, engine: &EngineLogs) -> String {
    let mut text = String::new();
    for log in engine.different().take(MOST_DIFFS) {
        if let Some(nearest) = reference.nearest_to(&log.outcome) {
            text += &text::log_diff((&reference.id, nearest), (&engine.id, &log.outcome));
        }
    }
    if let Some(divergence) = engine.different().find_map(|log| log.divergence.as_ref()) {
        text += &format!("\n{}", text::divergence(divergence));
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// What the verdict rests on.
fn grounds(reference: &EngineLogs, engine: &EngineLogs) -> String {
    let reason = engine.reason.as_deref().map(visible_lines);
    let (own, other) = (visible(&reference.id), visible(&engine.id));
    let runs = |engine: &EngineLogs| count(engine.runs as usize, "run");
    match engine.decided_by {
        None => format!("{}\n", reason.unwrap_or_default()),
        Some(DecidedBy::Model) => format!("The model decided which logs {own} may print.\n"),
        Some(DecidedBy::Sampling) => {
            let mut text = format!(
                "This answer is sampled, from {} of {other} and {} of {own}",
                runs(engine),
                runs(reference)
            );
            if reference.disturbed_runs > 0 {
                text += &format!(", {} of them with its timing disturbed", reference.disturbed_runs);
            }
            text += ".\n";
            if engine.logs.iter().any(|log| log.standing == Some(Standing::Unconfirmed)) {
                text += "An unconfirmed log came too seldom to tell it from chance; a higher --repeat may settle it.\n";
            }
            if let Some(reason) = reason {
                text += &format!("{}\n", paint(DIM, format!("The model could not decide: {reason}")));
            }
            text
        }
    }
}
