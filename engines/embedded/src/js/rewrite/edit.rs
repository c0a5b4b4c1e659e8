//! Inserting text at the places that a parsed source names.

use boa_engine::ast::{Position, Span};

use crate::js::source::Tree;

/// Where to insert text, given a position that Boa reports.
#[derive(Clone, Copy)]
pub(super) enum Place {
    At(Position),
    /// After this many UTF-16 units of the source.
    AfterUnits(usize),
    /// After this many `]` that follow.
    AfterBrackets(usize, Position),
    AfterNext(&'static str, Position),
    AfterLast(&'static str, Position),
    BeforeLast(&'static str, Position),
}

/// The edits that turn `.name` into `["name"]`. The dot of a `?.name` stays.
pub(super) fn bracket(name: Span, keeps_dot: bool) -> [(Place, String); 3] {
    let opening = match keeps_dot {
        true => (Place::At(name.start()), "/*."),
        false => (Place::BeforeLast(".", name.start()), "/*"),
    };
    [opening, (Place::At(name.start()), "*/[\""), (Place::At(name.end()), "\"]")]
        .map(|(place, text)| (place, text.to_owned()))
}

/// Makes the edits, in the order given where they meet. `None` unless the result parses.
pub(super) fn edit(source: &str, is_module: bool, edits: Vec<(Place, String)>) -> Option<String> {
    let is_break = |&(at, found): &(usize, &str)| found != "\r" || !source[at + 1..].starts_with('\n');
    let breaks = source.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']).filter(is_break);
    let lines: Vec<usize> = [0].into_iter().chain(breaks.map(|(at, found)| at + found.len())).collect();
    // Tables, since a minified source has thousands of edits on one line.
    let characters: Vec<usize> = source.char_indices().map(|(at, _)| at).chain([source.len()]).collect();
    let units = source.char_indices().flat_map(|(at, it)| std::iter::repeat_n(at, it.len_utf16()));
    let units: Vec<usize> = units.chain([source.len()]).collect();
    let offset_of = |at: Position| {
        let line = characters.binary_search(lines.get(at.line_number() as usize - 1)?).ok()?;
        Some(characters.get(line + at.column_number() as usize - 1).copied().unwrap_or(source.len()))
    };
    let offset = |place: Place| match place {
        Place::At(at) => offset_of(at),
        Place::AfterUnits(count) => units.get(count).copied(),
        Place::AfterBrackets(count, at) => {
            (0..count).try_fold(offset_of(at)?, |at, _| Some(at + source[at..].find(']')? + 1))
        }
        Place::AfterNext(mark, at) => {
            offset_of(at).and_then(|at| Some(at + source[at..].find(mark)? + mark.len()))
        }
        Place::AfterLast(mark, at) => Some(source[..offset_of(at)?].rfind(mark)? + mark.len()),
        Place::BeforeLast(mark, at) => source[..offset_of(at)?].rfind(mark),
    };
    let mut insertions =
        edits.iter().map(|(place, text)| Some((offset(*place)?, text))).collect::<Option<Vec<_>>>()?;
    insertions.sort_by_key(|(at, _)| *at);
    let (mut result, mut copied) = (String::new(), 0);
    for (at, text) in insertions {
        result.extend([&source[std::mem::replace(&mut copied, at)..at], text]);
    }
    Some(result + &source[copied..]).filter(|result| Tree::parse(result, is_module).is_ok())
}
