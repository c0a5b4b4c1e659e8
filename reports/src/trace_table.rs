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
        for remark in remarks(step) {
            let [step, ms, line, phase, rule] = Default::default();
            rows.push([step, ms, line, phase, rule, format!("  {}", visible(&remark))]);
        }
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [step_width, ms_width, line_width, phase_width, rule_width] = std::array::from_fn(width);
    let mut table = String::new();
    for [step, ms, line, phase, rule, say] in &rows {
        table += &format!("{step:>step_width$}  {ms:>ms_width$}  {line:>line_width$}  ");
        table += &format!("{phase:phase_width$}  {rule:rule_width$}  {say}\n");
    }
    table
}

fn remarks(step: &Step) -> Vec<String> {
    const MOST_LINES: usize = 20;
    let mut remarks: Vec<_> = step.printed.iter().take(MOST_LINES).map(|line| format!("> {line}")).collect();
    if step.printed.len() > MOST_LINES {
        remarks.push(format!("… {}", count(step.printed.len() - MOST_LINES, "more line")));
    }
    if let Some(choice) = &step.choice {
        remarks.extend(other_ways(choice));
    }
    remarks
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
