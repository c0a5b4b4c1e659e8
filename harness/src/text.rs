//! What people read on a terminal. It is always written in colour, which the output strips if need be.

mod answer;
mod causes;
mod failure;
mod summary;

use std::{borrow::Cow, fmt::Display};

use anstyle::{AnsiColor, Style};
pub(crate) use answer::{coverage, departure, divergence, exploration, rule};
pub(crate) use causes::causes;
pub(crate) use failure::{failure, log_diff};
use loopcheck_core::{End, Outcome};
use loopcheck_reports::{Verdict, visible};
pub(crate) use loopcheck_reports::{count, shell_command as command};
pub(crate) use summary::{matrix, remarks, scores, tally, totals};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();

pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` without its colours.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Fail | Verdict::Error => RED.bold(),
        Verdict::Known | Verdict::Inconclusive => YELLOW,
        Verdict::Unsupported => DIM,
    }
}

/// The start of a line that would flood a terminal.
fn clip(line: &str) -> Cow<'_, str> {
    const MOST_CHARACTERS: usize = 1000;
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}… {} more bytes", &line[..end], line.len() - end).into(),
        None => line.into(),
    }
}

/// A log on one line, as a list that can be pasted into a case. Past `most` lines it is cut.
fn inline(log: &[String], most: usize) -> String {
    let item = |line: &String| {
        let line = clip(line).into_owned();
        let is_plain = line.starts_with(char::is_alphanumeric)
            && !line.ends_with(' ')
            && line.chars().all(|c| c.is_alphanumeric() || " -_./()=+".contains(c));
        if is_plain {
            line
        } else {
            visible(&serde_json::Value::from(line.as_str()).to_string()).into_owned()
        }
    };
    let mut items: Vec<_> = log.iter().take(most).map(item).collect();
    if log.len() > most {
        items.push(format!("… {} more", log.len() - most));
    }
    format!("[{}]", items.join(", "))
}

/// [`inline`], with the end unless it is `idle`.
pub(crate) fn inline_outcome(outcome: &Outcome, most: usize) -> String {
    match outcome.end {
        End::Idle => inline(&outcome.log, most),
        end => format!("{}  {}", inline(&outcome.log, most), paint(YELLOW, format!("end: {end}"))),
    }
}

/// Lines up columns. Each cell is a style and its text, which must be safe to show.
pub(crate) fn table(rows: &[Vec<(Style, String)>]) -> String {
    use unicode_width::UnicodeWidthStr;

    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|(_, text)| text.width()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let mut table = String::new();
    for row in rows {
        let mut gap = 0;
        for ((style, text), width) in row.iter().zip(&widths) {
            if !text.is_empty() {
                table += &" ".repeat(std::mem::take(&mut gap));
                table += &paint(*style, text);
            }
            gap += width - text.width() + 2;
        }
        table.push('\n');
    }
    table
}

/// Indents every line by two spaces.
pub(crate) fn indent(text: &str) -> String {
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { "  " }, line, "\n"]).collect()
}

/// A line that says what ran the JavaScript for an answer of the model's, if anything did.
pub(crate) fn executor(name: &str) -> String {
    let ran = match name {
        "" => return String::new(),
        crate::model::EMBEDDED => "the embedded engine",
        runtime => runtime,
    };
    format!("  {}\n", paint(DIM, format!("The JavaScript ran on {ran}.")))
}
