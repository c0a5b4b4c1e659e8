//! Small changes to a source, where Boa and the host's engine would differ.
//!
//! No line moves. Most changes wrap one expression in a call to a hidden global:
//!
//! - `yield*` in an async generator. Boa awaits once too often when `return()` passes through it,
//!   and Node 18 awaits each value once more than today's standard.
//! - `for await` before Node 24, which does not close a plain iterator at a rejection.
//! - `using`, which Boa parses and never disposes of.
//! - `import()`, whose timing is the host's.
//! - `await`, which on Node 10 wraps even a promise in another, and whose line a trace wants.
//!
//! In a source that deletes or redefines properties, `.name` becomes `["name"]`. Boa remembers
//! where it last found the first, and misses a change to a prototype, or one that a getter makes.

use std::{borrow::Cow, ops::ControlFlow};

use boa_engine::{
    Context, JsResult,
    ast::{
        Expression, Position, Spanned,
        declaration::{Binding, LexicalDeclaration},
        expression::{
            OptionalOperation, OptionalOperationKind,
            access::PropertyAccessField,
            literal::ObjectMethodDefinition,
            operator::{
                assign::AssignOp,
                binary::{BinaryOp, LogicalOp},
            },
        },
        function::{
            AsyncGeneratorDeclaration, AsyncGeneratorExpression, ClassElement, GeneratorDeclaration,
            GeneratorExpression,
        },
        property::MethodDefinitionKind,
        statement::ForOfLoop,
        visitor::{VisitWith, Visitor},
    },
};
use loopcheck_core::Host;

use super::{
    kernel::{kernel, refuse},
    source::{Tree, is_at_using},
};

pub(super) const HIDDEN_GLOBAL: &str = "$loopcheck";

/// What is left of the dot of a `.name`.
pub(super) const HIDDEN_DOT: &str = "/*.*/";

pub(super) const USING: &str = "`using` and `await using`";

/// How a host's engine differs from today's ECMAScript.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// V8 6.8. It wraps even a promise in another to await it, and lacks much syntax.
    pub is_node_10: bool,
    /// `yield*` awaits each value that it passes on.
    pub awaits_delegated_values: bool,
    /// A plain iterator is not closed when it gives `for await` or `yield*` a rejected promise.
    pub leaves_iterators_open: bool,
}

impl Dialect {
    pub fn of(host: Host) -> Dialect {
        let before = |major: u32| matches!(host, Host::Node(node) if node.major < major);
        Dialect {
            is_node_10: before(12),
            awaits_delegated_values: before(20),
            leaves_iterators_open: before(24),
        }
    }
}

/// A quick test that spares most sources a second parse. Keywords cannot be written with escapes.
pub(super) fn may_be_needed(text: &str, dialect: Dialect) -> bool {
    let followed_by = |keyword: &str, next: &[char]| {
        text.match_indices(keyword).any(|(at, _)| text[at + keyword.len()..].trim_start().starts_with(next))
    };
    followed_by("yield", &['*', '/']) && text.contains("async")
        || followed_by("import", &['(', '/', '.'])
        || text.contains("using")
        || dialect.is_node_10 && text.contains("await")
        || dialect.leaves_iterators_open && followed_by("for", &['a', '/'])
}

fn may_reshape_objects(text: &str) -> bool {
    let is_operator = |(at, word): (usize, &str)| {
        !text[..at].ends_with(|before: char| before == '.' || before.is_alphanumeric())
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.contains("definePropert")
        || text.contains("__define")
        || text.match_indices("delete").any(is_operator)
}

pub(super) fn apply<'a>(text: &'a str, is_module: bool, js: &mut Context) -> JsResult<Cow<'a, str>> {
    let dialect = Dialect::of(kernel(js).host);
    // A trace would like the lines of awaits, but must run the same program even without them.
    let traced = kernel(js).recording.as_ref().and_then(|_| rewrite(text, is_module, dialect, true).ok());
    traced
        .map_or_else(|| rewrite(text, is_module, dialect, dialect.is_node_10), Ok)
        .map_err(|what| refuse(js, what))
}

fn rewrite(
    text: &str,
    is_module: bool,
    dialect: Dialect,
    awaits: bool,
) -> Result<Cow<'_, str>, &'static str> {
    let dots = may_reshape_objects(text);
    if !awaits && !dots && !may_be_needed(text, dialect) {
        return Ok(text.into());
    }
    let tree = match Tree::parse(text, is_module) {
        Ok(tree) => tree,
        Err(error) if is_at_using(&error, text) => return Err(USING),
        // Boa will report it itself.
        Err(_) => return Ok(text.into()),
    };
    let mut finder = Finder { awaits, dots, dialect, in_async_generator: false, edits: Vec::new() };
    if let ControlFlow::Break(what) = tree.visit(&mut finder) {
        return Err(what);
    }
    if finder.edits.is_empty() {
        return Ok(text.into());
    }
    let rewritten = edit(text, finder.edits).filter(|rewritten| Tree::parse(rewritten, is_module).is_ok());
    rewritten
        .map(Cow::Owned)
        .ok_or("an unusual form of `await`, `for await`, `yield*`, `using`, `import()` or `.name`")
}

/// Where to insert text, given a position that Boa reports.
#[derive(Clone, Copy)]
enum Place {
    At(Position),
    AfterNext(&'static str, Position),
    AfterLast(&'static str, Position),
    BeforeLast(&'static str, Position),
}

/// Makes the edits, in the order given where they meet.
fn edit(source: &str, edits: Vec<(Place, String)>) -> Option<String> {
    let is_break = |&(at, found): &(usize, &str)| found != "\r" || !source[at + 1..].starts_with('\n');
    let breaks = source.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']).filter(is_break);
    let lines: Vec<usize> = [0].into_iter().chain(breaks.map(|(at, found)| at + found.len())).collect();
    let offset = |place: Place| {
        let (Place::At(at) | Place::AfterNext(_, at) | Place::AfterLast(_, at) | Place::BeforeLast(_, at)) =
            place;
        let line = *lines.get(at.line_number() as usize - 1)?;
        let columns = source[line..].chars().take(at.column_number() as usize - 1);
        let at = line + columns.map(char::len_utf8).sum::<usize>();
        match place {
            Place::At(_) => Some(at),
            Place::AfterNext(mark, _) => Some(at + source[at..].find(mark)? + mark.len()),
            Place::AfterLast(mark, _) => Some(source[..at].rfind(mark)? + mark.len()),
            Place::BeforeLast(mark, _) => source[..at].rfind(mark),
        }
    };
    let mut insertions =
        edits.iter().map(|(place, text)| Some((offset(*place)?, text))).collect::<Option<Vec<_>>>()?;
    insertions.sort_by_key(|(at, _)| *at);
    let (mut result, mut copied) = (String::new(), 0);
    for (at, text) in insertions {
        result.extend([&source[std::mem::replace(&mut copied, at)..at], text]);
    }
    Some(result + &source[copied..])
}

/// Where an expression starts and ends. Boa's span of a node need not cover its children.
struct Extent(Position, Position);

impl Extent {
    fn of(expression: &Expression) -> Extent {
        let mut extent = Extent(expression.span().start(), expression.span().end());
        let _ = expression.visit_with(&mut extent);
        extent
    }
}

impl<'ast> Visitor<'ast> for Extent {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        *self = Extent(self.0.min(expression.span().start()), self.1.max(expression.span().end()));
        expression.visit_with(self)
    }
}

struct Finder {
    awaits: bool,
    dots: bool,
    dialect: Dialect,
    in_async_generator: bool,
    edits: Vec<(Place, String)>,
}

type Refusal = ControlFlow<&'static str>;

impl Finder {
    fn wrap(&mut self, start: Place, operand: &Expression, hook: &str) -> Refusal {
        self.edits.push((start, format!(" {HIDDEN_GLOBAL}.{hook}(")));
        self.visit_expression(operand)?;
        self.edits.push((Place::At(Extent::of(operand).1), ")".to_owned()));
        ControlFlow::Continue(())
    }

    fn bracket(&mut self, field: &PropertyAccessField, keeps_dot: bool) {
        let (PropertyAccessField::Const(name), true) = (field, self.dots) else { return };
        let (start, end) = (name.span().start(), name.span().end());
        let opening = match keeps_dot {
            true => (Place::At(start), "/*."),
            false => (Place::BeforeLast(".", start), "/*"),
        };
        let edits = [opening, (Place::At(start), "*/[\""), (Place::At(end), "\"]")];
        self.edits.extend(edits.map(|(place, text)| (place, text.to_owned())));
    }

    fn within(&mut self, is_async_generator: bool, node: &impl VisitWith) -> Refusal {
        self.refuse_if_old(is_async_generator, "async generators on Node 10")?;
        let outer = std::mem::replace(&mut self.in_async_generator, is_async_generator);
        node.visit_with(self)?;
        self.in_async_generator = outer;
        ControlFlow::Continue(())
    }

    fn refuse_if_old(&self, found: bool, what: &'static str) -> Refusal {
        if found && self.dialect.is_node_10 { ControlFlow::Break(what) } else { ControlFlow::Continue(()) }
    }
}

const TOO_NEW: &str = "syntax that Node 10 lacks";

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Refusal {
        match expression {
            Expression::Await(inner) if self.awaits => {
                return self.wrap(Place::AfterNext("await", inner.span().start()), inner.target(), "await");
            }
            Expression::Yield(inner) if inner.delegate() && self.in_async_generator => {
                if let Some(target) = inner.target() {
                    return self.wrap(Place::AfterNext("*", inner.span().start()), target, "delegate");
                }
            }
            Expression::ImportCall(_) => {
                self.refuse_if_old(true, TOO_NEW)?;
                self.edits.push((Place::At(expression.span().start()), format!("{HIDDEN_GLOBAL}.")));
            }
            Expression::Optional(_) => self.refuse_if_old(true, TOO_NEW)?,
            Expression::Binary(inner) => {
                self.refuse_if_old(inner.op() == BinaryOp::Logical(LogicalOp::Coalesce), TOO_NEW)?
            }
            Expression::Assign(inner) => {
                self.refuse_if_old(
                    matches!(inner.op(), AssignOp::BoolAnd | AssignOp::BoolOr | AssignOp::Coalesce),
                    TOO_NEW,
                )?;
            }
            _ => {}
        }
        expression.visit_with(self)
    }

    fn visit_property_access_field(&mut self, field: &'ast PropertyAccessField) -> Refusal {
        self.bracket(field, false);
        field.visit_with(self)
    }

    fn visit_optional_operation(&mut self, operation: &'ast OptionalOperation) -> Refusal {
        match operation.kind() {
            OptionalOperationKind::SimplePropertyAccess { field } if operation.shorted() => {
                self.bracket(field, true);
                field.visit_with(self)
            }
            _ => operation.visit_with(self),
        }
    }

    fn visit_lexical_declaration(&mut self, declaration: &'ast LexicalDeclaration) -> Refusal {
        let (LexicalDeclaration::Using(variables) | LexicalDeclaration::AwaitUsing(variables)) = declaration
        else {
            return declaration.visit_with(self);
        };
        variables.as_ref().iter().try_for_each(|variable| match (variable.binding(), variable.init()) {
            (Binding::Identifier(name), Some(value)) => {
                self.wrap(Place::AfterNext("=", name.span().start()), value, "using")
            }
            _ => ControlFlow::Break(USING),
        })
    }

    fn visit_for_of_loop(&mut self, node: &'ast ForOfLoop) -> Refusal {
        self.refuse_if_old(node.r#await(), "`for await` on Node 10")?;
        if !(node.r#await() && self.dialect.leaves_iterators_open) {
            return node.visit_with(self);
        }
        self.visit_iterable_loop_initializer(node.initializer())?;
        self.wrap(Place::AfterLast("of", Extent::of(node.iterable()).0), node.iterable(), "iterate")?;
        self.visit_statement(node.body())
    }

    fn visit_async_generator_declaration(&mut self, node: &'ast AsyncGeneratorDeclaration) -> Refusal {
        self.within(true, node)
    }

    fn visit_async_generator_expression(&mut self, node: &'ast AsyncGeneratorExpression) -> Refusal {
        self.within(true, node)
    }

    fn visit_generator_declaration(&mut self, node: &'ast GeneratorDeclaration) -> Refusal {
        self.within(false, node)
    }

    fn visit_generator_expression(&mut self, node: &'ast GeneratorExpression) -> Refusal {
        self.within(false, node)
    }

    fn visit_object_method_definition(&mut self, node: &'ast ObjectMethodDefinition) -> Refusal {
        self.within(node.kind() == MethodDefinitionKind::AsyncGenerator, node)
    }

    fn visit_class_element(&mut self, node: &'ast ClassElement) -> Refusal {
        let ClassElement::MethodDefinition(method) = node else {
            self.refuse_if_old(true, TOO_NEW)?;
            return node.visit_with(self);
        };
        self.within(method.kind() == MethodDefinitionKind::AsyncGenerator, node)
    }
}
