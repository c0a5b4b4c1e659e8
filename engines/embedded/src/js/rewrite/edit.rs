//! Inserting text at the places that a parsed source names.

use std::ops::ControlFlow;

use boa_engine::ast::{
    Expression, Position, Span, Spanned,
    expression::access::PropertyAccessField,
    visitor::{VisitWith, Visitor},
};

pub(in crate::js) const HIDDEN_GLOBAL: &str = "$loopcheck";

/// What is left of the dot of a `.name`, and the mark of any other change.
pub(in crate::js) const HIDDEN_DOT: &str = "/*.*/";

pub(super) type Edits = Vec<(Anchor, String)>;

/// What a source has that is not modelled.
#[derive(Clone)]
pub(in crate::js) struct Refusal {
    pub what: String,
    pub line: u32,
}

/// How a visitor ends early, with what it refuses.
pub(super) type Flow = ControlFlow<&'static str>;

/// The result of a visit that had come as far as `line`.
pub(super) fn outcome(flow: Flow, line: u32) -> Result<(), Refusal> {
    match flow {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(what) => Err(Refusal { what: what.to_owned(), line }),
    }
}

pub(super) fn line_of(node: &impl Spanned) -> u32 {
    node.span().start().line_number()
}

/// Where to insert text, given a position that Boa reports.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    At(Position),
    /// After this many UTF-16 units of the source.
    AfterUnits(usize),
    /// After this many `]` that follow.
    AfterBrackets(usize, Position),
    AfterNext(&'static str, Position),
    AfterLast(&'static str, Position),
    BeforeLast(&'static str, Position),
}

impl Anchor {
    pub fn line(self) -> Option<u32> {
        match self {
            Anchor::AfterUnits(_) => None,
            Anchor::At(at)
            | Anchor::AfterBrackets(_, at)
            | Anchor::AfterNext(_, at)
            | Anchor::AfterLast(_, at)
            | Anchor::BeforeLast(_, at) => Some(at.line_number()),
        }
    }
}

/// Where an expression starts and ends. Boa's span of a node need not cover its children.
pub(super) struct Extent {
    pub start: Position,
    end: Position,
    /// The span of `list[at]` stops short of its bracket.
    brackets: usize,
}

impl Extent {
    pub fn of(expression: &Expression) -> Extent {
        let mut extent =
            Extent { start: expression.span().start(), end: expression.span().end(), brackets: 0 };
        let _ = expression.visit_with(&mut extent);
        extent
    }

    pub fn end(&self) -> Anchor {
        Anchor::AfterBrackets(self.brackets, self.end)
    }

    fn cover(&mut self, start: Position, end: Position, brackets: usize) {
        self.start = self.start.min(start);
        (self.end, self.brackets) = (self.end, self.brackets).max((end, brackets));
    }
}

impl<'ast> Visitor<'ast> for Extent {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        self.cover(expression.span().start(), expression.span().end(), 0);
        expression.visit_with(self)
    }

    fn visit_property_access_field(&mut self, field: &'ast PropertyAccessField) -> ControlFlow<()> {
        if let PropertyAccessField::Expr(key) = field {
            let Extent { start, end, brackets } = Extent::of(key);
            self.cover(start, end, brackets + 1);
        }
        ControlFlow::Continue(())
    }
}

/// The edits that turn `.name` into `["name"]`. The dot of a `?.name` stays.
pub(super) fn bracket(name: Span, keeps_dot: bool) -> [(Anchor, String); 3] {
    let opening = match keeps_dot {
        true => (Anchor::At(name.start()), "/*."),
        false => (Anchor::BeforeLast(".", name.start()), "/*"),
    };
    [opening, (Anchor::At(name.start()), "*/[\""), (Anchor::At(name.end()), "\"]")]
        .map(|(place, text)| (place, text.to_owned()))
}

/// Makes the edits, in the order given where they meet. `None` if a place does not exist.
pub(super) fn edit(source: &str, edits: &Edits) -> Option<String> {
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
    let offset = |place: Anchor| match place {
        Anchor::At(at) => offset_of(at),
        Anchor::AfterUnits(count) => units.get(count).copied(),
        Anchor::AfterBrackets(count, at) => {
            (0..count).try_fold(offset_of(at)?, |at, _| Some(at + source[at..].find(']')? + 1))
        }
        Anchor::AfterNext(mark, at) => {
            offset_of(at).and_then(|at| Some(at + source[at..].find(mark)? + mark.len()))
        }
        Anchor::AfterLast(mark, at) => Some(source[..offset_of(at)?].rfind(mark)? + mark.len()),
        Anchor::BeforeLast(mark, at) => source[..offset_of(at)?].rfind(mark),
    };
    let mut insertions =
        edits.iter().map(|(place, text)| Some((offset(*place)?, text))).collect::<Option<Vec<_>>>()?;
    insertions.sort_by_key(|(at, _)| *at);
    let (mut result, mut copied) = (String::new(), 0);
    for (at, text) in insertions {
        result.push_str(&source[copied..at]);
        result.push_str(text);
        copied = at;
    }
    Some(result + &source[copied..])
}
