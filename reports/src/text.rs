//! Words for people, and users' text made safe to show.

use std::borrow::Cow;

/// `text` as one line that cannot steer a terminal: control characters become escapes such as `\u{1b}`.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape(text, is_hidden)
}

/// Like [`visible`], but line breaks and tabs stay.
pub fn visible_lines(text: &str) -> Cow<'_, str> {
    let needs_it = |c| is_hidden(c) && !matches!(c, '\n' | '\t');
    if text.contains("\r\n") {
        return escape(&text.replace("\r\n", "\n"), needs_it).into_owned().into();
    }
    escape(text, needs_it)
}

/// `1 log`, `2 logs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few of a list, as in `a, b, c and 4 more`.
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST_NAMED: usize = 3;
    let mut names = names.into_iter();
    let first: Vec<_> = names.by_ref().take(MOST_NAMED).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// A command that a shell reads as these words.
pub fn shell_command(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quote(word: &str) -> String {
    // `shlex` would quote these too, which only makes a command harder to read.
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "=@+-_./:".contains(c));
    if is_plain && !word.is_empty() {
        return word.to_owned();
    }
    // Only a word with a NUL in it cannot be quoted, and no command can take one.
    shlex::try_quote(word).unwrap_or(word.into()).into_owned()
}

/// Controls, line separators, what reorders the text around it, and what XML cannot hold.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(text: &str, needs_it: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_it) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if needs_it(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_a_command_back_as_its_words() {
        let words = ["loopcheck", "--engine=node@24", "", "a b", "it's", "$HOME"];
        assert_eq!(shlex::split(&shell_command(&words)).unwrap(), words);
    }
}
