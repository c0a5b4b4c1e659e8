//! What a runtime's standard error says went wrong.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A longer message is cut.
const MOST_CHARACTERS: usize = 300;

/// How Node, Deno and Bun start the report of an error.
static HEADLINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\[?(\w*(Error|Exception)( \[\w+\])?(:|$)|error:|Uncaught ).*")
        .expect("the pattern is valid")
});

/// The last error reported, with its line in the file of this name.
pub(super) fn uncaught_error(stderr: &str, file_name: &str) -> Option<String> {
    let headline = HEADLINE.find_iter(stderr).last()?;
    let message = headline.as_str().trim_start_matches("error: ").trim_end();
    let line_in = |text: &str| {
        let (_, after) = text.split_once(&format!("{file_name}:"))?;
        after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    // The stack follows the message. Where there is none, Node names the line ahead of it.
    Some(match line_in(&stderr[headline.end()..]).or_else(|| line_in(stderr)) {
        Some(line) => format!("{message:.MOST_CHARACTERS$} ({file_name}:{line})"),
        None => format!("{message:.MOST_CHARACTERS$}"),
    })
}

/// The last error reported, or else the last line, after a colon; or nothing.
pub(super) fn error_suffix(stderr: &str) -> String {
    let headline = HEADLINE.find_iter(stderr).last().map(|headline| headline.as_str());
    let last_line = || stderr.lines().map(str::trim).rfind(|line| !line.is_empty());
    match headline.or_else(last_line) {
        Some(line) => format!(": {line:.MOST_CHARACTERS$}"),
        None => String::new(),
    }
}
