//! A trace as a table for the terminal.

use loopcheck_core::{Change, Choice, Step, Trace};

use crate::{count, visible};

const HEADINGS: [&str; 6] = ["step", "ms", "line", "phase", "rule", "what happens"];

/// One row for each step, with what it prints and what else could have happened beneath it.
pub fn trace_table(trace: &Trace) -> String {
    let mut rows = vec![HEADINGS.map(str::to_owned)];
    for (index, step) in trace.steps.iter().enumerate() {
        rows.push([
            (index + 1).to_string(),
            step.clock_ms.to_string(),
            step.line.map(|line| line.to_string()).unwrap_or_default(),
            visible(&step.phase).into_owned(),
            step.rule.to_string(),
            visible(&step.say).into_owned(),
        ]);
        rows.extend(remarks(step).map(|remark| {
            let mut row: [String; 6] = Default::default();
            row[5] = format!("  {}", visible(&remark));
            row
        }));
    }
    let [a, b, c, d, e] =
        [0, 1, 2, 3, 4].map(|n| rows.iter().map(|row| row[n].chars().count()).max().unwrap_or(0));
    rows.iter()
        .map(|[step, ms, line, phase, rule, say]| {
            format!("{step:>a$}  {ms:>b$}  {line:>c$}  {phase:d$}  {rule:e$}  {say}\n")
        })
        .collect()
}

fn remarks(step: &Step) -> impl Iterator<Item = String> {
    const MOST_LINES: usize = 20;
    let rest = step.printed.len().saturating_sub(MOST_LINES);
    let printed = step.printed.iter().take(MOST_LINES).map(|line| format!("> {line}"));
    let printed = printed.chain((rest > 0).then(|| format!("… {}", count(rest, "more line"))));
    printed.chain(step.choice.iter().flat_map(other_ways))
}

fn other_ways(Choice { others, changes }: &Choice) -> Vec<String> {
    let is_harmless = |other: &&String| changes.iter().all(|change| change.other != **other);
    let harmless = others.iter().filter(is_harmless).map(|other| format!("or: {other}"));
    let deciding = changes.iter().map(|Change { other, needs_stall, .. }| {
        let stall = if *needs_stall { ", after a stall" } else { "" };
        format!("or{stall}: {other}, which changes the log")
    });
    deciding.chain(harmless).collect()
}
