//! Telling the user's syntax errors from valid JavaScript that Boa's parser rejects.
//!
//! Boa mistakes some names for keywords, as in `import { of }` or `async(1)`. So a source that fails
//! is tried again with such a word spelt otherwise. If Boa then gets further, the source may be valid.

use boa_engine::{
    ast::{ModuleItem, Statement, StatementListItem},
    interner::Interner,
    parser::Error,
};
use loopcheck_core::SyntaxError;

use super::tree::{Tree, syntax_error};

/// Each word, and what takes its place. That is as long, so that positions hold.
const RESPELLINGS: &[(&str, &str)] = &[
    ("of", "o$"),
    ("async", "asyn$"),
    ("using", "usin$"),
    // As in `export default async () => {}`, `await using`, `import source` and `import defer`.
    ("async", "     "),
    ("using", "     "),
    ("source", "      "),
    ("defer", "     "),
];

/// How many of the words nearest before an error are tried.
const MOST_TRIES: usize = 16;

/// Why Boa does not parse a source.
pub(super) enum Unparsed {
    Invalid(SyntaxError),
    /// With what Boa stumbles on.
    MayBeValid(SyntaxError, String),
}

/// Gives the tree, and the text that it is of.
pub(super) fn parse(
    text: &str,
    is_module: bool,
    interner: &mut Interner,
) -> Result<(Tree, String), Unparsed> {
    let error = match Tree::try_parse(text, is_module, interner) {
        Ok(tree) => return Ok((tree, text.to_owned())),
        Err(error) => error,
    };
    // Boa wants a semicolon after a final `export { a }`.
    let terminated = format!("{text}\n;");
    if is_module
        && matches!(error, Error::AbruptEnd)
        && let Ok(Tree::Module(module)) = Tree::try_parse(&terminated, true, interner)
        && !matches!(
            module.items().items().iter().rfind(|item| !is_empty(item)),
            Some(ModuleItem::StatementListItem(_))
        )
    {
        return Ok((Tree::Module(module), terminated));
    }
    if let Some(word) = misread_word(&error, text, is_module) {
        return Err(Unparsed::MayBeValid(syntax_error(&error, text), format!("this use of `{word}`")));
    }
    if is_about_a_target(&error, text) {
        return Err(Unparsed::MayBeValid(syntax_error(&error, text), "this pattern or target".to_owned()));
    }
    Err(Unparsed::Invalid(syntax_error(&error, text)))
}

fn is_empty(item: &ModuleItem) -> bool {
    matches!(item, ModuleItem::StatementListItem(StatementListItem::Statement(it)) if matches!(**it, Statement::Empty))
}

/// Engines parse `f() = 1`, `[(a)] = b` and `({ [a]: b = 1 }) => b`, and Boa does not. All have brackets.
fn is_about_a_target(error: &Error, text: &str) -> bool {
    let SyntaxError { message, line, .. } = syntax_error(error, text);
    let complaints = [
        "Invalid left-hand side",
        "invalid variable for iterable loop",
        "invalid object binding pattern",
        "invalid array binding pattern",
    ];
    complaints.iter().any(|complaint| message.starts_with(complaint))
        && text
            .lines()
            .nth(line as usize - 1)
            .is_some_and(|line| line.contains(['(', ')', '[', ']', '{', '}']))
}

/// A word that Boa gets past once it is spelt otherwise.
fn misread_word<'a>(error: &Error, text: &'a str, is_module: bool) -> Option<&'a str> {
    let position = |error: &Error| match error {
        Error::AbruptEnd => (u32::MAX, 0),
        _ => {
            let SyntaxError { line, column, .. } = syntax_error(error, text);
            (line, column)
        }
    };
    let end_of_line = text.split_inclusive('\n').take(position(error).0 as usize).map(str::len).sum();
    for (at, other) in respellings(&text[..end_of_line]).into_iter().take(MOST_TRIES) {
        let respelt = [&text[..at], other, &text[at + other.len()..]].concat();
        let gets_further = match Tree::try_parse(&respelt, is_module, &mut Interner::default()) {
            Ok(_) => true,
            Err(next) => !is_same_early_error(&next, error) && position(&next) > position(error),
        };
        if gets_further {
            return Some(&text[at..at + other.len()]);
        }
    }
    None
}

/// An early error may be placed at the word itself, and so move with it.
fn is_same_early_error(one: &Error, other: &Error) -> bool {
    match (one, other) {
        (Error::General { message: one, .. }, Error::General { message: other, .. }) => one == other,
        _ => false,
    }
}

/// Where each word stands by itself, last first.
fn respellings(text: &str) -> Vec<(usize, &'static str)> {
    let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let mut found = Vec::new();
    for &(word, other) in RESPELLINGS {
        let is_whole = |at: &usize| {
            !text[..*at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name)
        };
        found.extend(text.match_indices(word).map(|(at, _)| at).filter(is_whole).map(|at| (at, other)));
    }
    found.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    found
}

/// A source that may be valid passes, and is refused when it is run.
fn check(text: &str, is_module: bool) -> Result<(), SyntaxError> {
    match parse(text, is_module, &mut Interner::default()) {
        Err(Unparsed::Invalid(error)) => Err(error),
        _ => Ok(()),
    }
}

pub(crate) fn check_script(text: &str) -> Result<(), SyntaxError> {
    check(text, false)
}

pub(crate) fn check_module(text: &str) -> Result<(), SyntaxError> {
    check(text, true)
}
