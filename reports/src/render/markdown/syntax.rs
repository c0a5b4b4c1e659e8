//! Users' text as Markdown that shows just that text.

use crate::{DiffLine, visible};

/// Longer text is cut.
const MOST_CHARACTERS: usize = 600;
const MOST_BLOCK_LINES: usize = 30;

/// One line, in which a pair of backticks marks code and nothing else has a meaning.
pub(super) fn prose(text: &str) -> String {
    let text = clip(text.trim());
    if text.matches('`').count() % 2 == 1 {
        return escape(&text);
    }
    text.split('`').enumerate().map(|(n, part)| if n % 2 == 1 { code(part) } else { escape(part) }).collect()
}

/// Code within a line, also in a table.
pub(super) fn code(text: &str) -> String {
    let text = clip(text);
    match text.is_empty() || text.contains(['`', '|', '<']) {
        true => format!("<code>{}</code>", escape(&text)),
        false => format!("`{text}`"),
    }
}

/// A fenced block, to follow an item of a nested list.
pub(super) fn diff_block(diff: &[DiffLine]) -> String {
    block("diff", &diff.iter().map(DiffLine::to_string).collect::<Vec<_>>())
}

/// The same for standard error.
pub(super) fn stderr_block(stderr: &str) -> String {
    block("text", &stderr.lines().map(str::to_owned).collect::<Vec<_>>())
}

fn block(language: &str, all_lines: &[String]) -> String {
    let mut lines: Vec<_> = all_lines.iter().take(MOST_BLOCK_LINES).map(|line| clip(line)).collect();
    if all_lines.len() > MOST_BLOCK_LINES {
        lines.push("  …".to_owned());
    }
    let backticks = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(backticks + 1));
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    format!("    {fence}{language}\n{body}    {fence}\n")
}

/// A table's row, of cells that are Markdown already.
pub(super) fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|cell| format!("| {} ", cell.as_ref())).collect::<String>() + "|\n"
}

/// A table's first two rows. Columns after the first `labels` hold numbers.
pub(super) fn table_head(labels: usize, headings: &[String]) -> String {
    row(headings) + &row((0..headings.len()).map(|column| if column < labels { "---" } else { "--:" }))
}

fn clip(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", visible(&text[..end])),
        None => visible(text).into_owned(),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
