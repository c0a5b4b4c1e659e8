//! Small changes to a source, where Boa and the host's engine would differ.
//!
//! Each wraps one expression in a call to a hidden global, on the same line:
//!
//! - `yield*` in an async generator. Boa awaits once too often when `return()` passes through it,
//!   and Node 18 awaits each value once more than today's standard.
//! - `using`, which Boa parses and never disposes of.
//! - `import()`, whose timing is the host's.
//! - `await`, which on Node 10 wraps even a promise in another, and whose line a trace wants.

use std::{borrow::Cow, ops::ControlFlow};

use boa_engine::{
    Context, JsResult,
    ast::{
        Expression, Position, Spanned,
        declaration::{Binding, LexicalDeclaration},
        expression::{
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

pub(super) const USING: &str = "`using` and `await using`";

/// How a host's engine differs from today's ECMAScript.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// V8 6.8, in Node 10.
    WrapsAwaitedPromises,
    /// V8 10.2, in Node 18.
    AwaitsDelegatedValues,
    Current,
}

impl Dialect {
    pub fn of(host: Host) -> Dialect {
        match host {
            Host::Node(node) if node.major < 12 => Dialect::WrapsAwaitedPromises,
            Host::Node(node) if node.major < 20 => Dialect::AwaitsDelegatedValues,
            _ => Dialect::Current,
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
        || dialect == Dialect::WrapsAwaitedPromises && text.contains("await")
}

pub(super) fn apply<'a>(text: &'a str, is_module: bool, js: &mut Context) -> JsResult<Cow<'a, str>> {
    let dialect = Dialect::of(kernel(js).host);
    let old_syntax = dialect == Dialect::WrapsAwaitedPromises;
    let awaits = old_syntax || kernel(js).recording.is_some();
    if !awaits && !may_be_needed(text, dialect) {
        return Ok(text.into());
    }
    let tree = match Tree::parse(text, is_module) {
        Ok(tree) => tree,
        Err(error) if is_at_using(&error, text) => return Err(refuse(js, USING)),
        // Boa will report it itself.
        Err(_) => return Ok(text.into()),
    };
    let mut finder = Finder { awaits, old_syntax, in_async_generator: false, edits: Vec::new() };
    if let ControlFlow::Break(what) = tree.visit(&mut finder) {
        return Err(refuse(js, what));
    }
    if finder.edits.is_empty() {
        return Ok(text.into());
    }
    let rewritten = edit(text, finder.edits).filter(|rewritten| Tree::parse(rewritten, is_module).is_ok());
    rewritten
        .map(Cow::Owned)
        .ok_or_else(|| refuse(js, "an unusual form of `await`, `yield*`, `using` or `import()`"))
}

/// Text to insert at a position, or after the first `mark` from there on.
struct Edit {
    at: Position,
    mark: &'static str,
    text: String,
}

/// Makes the edits, in the order given where they meet.
fn edit(source: &str, edits: Vec<Edit>) -> Option<String> {
    let is_break = |&(at, found): &(usize, &str)| found != "\r" || !source[at + 1..].starts_with('\n');
    let breaks = source.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']).filter(is_break);
    let lines: Vec<usize> = [0].into_iter().chain(breaks.map(|(at, found)| at + found.len())).collect();
    let offset = |Edit { at, mark, .. }: &Edit| {
        let line = *lines.get(at.line_number() as usize - 1)?;
        let columns = source[line..].chars().take(at.column_number() as usize - 1);
        let start = line + columns.map(char::len_utf8).sum::<usize>();
        Some(start + source[start..].find(mark)? + mark.len())
    };
    let mut insertions =
        edits.iter().map(|edit| Some((offset(edit)?, &edit.text))).collect::<Option<Vec<_>>>()?;
    insertions.sort_by_key(|(at, _)| *at);
    let (mut result, mut copied) = (String::new(), 0);
    for (at, text) in insertions {
        result.extend([&source[std::mem::replace(&mut copied, at)..at], text]);
    }
    Some(result + &source[copied..])
}

/// Where an expression ends. Boa's span of a node need not cover its children.
struct End(Position);

impl<'ast> Visitor<'ast> for End {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        self.0 = self.0.max(expression.span().end());
        expression.visit_with(self)
    }
}

struct Finder {
    awaits: bool,
    old_syntax: bool,
    in_async_generator: bool,
    edits: Vec<Edit>,
}

type Refusal = ControlFlow<&'static str>;

impl Finder {
    /// Wraps an operand that follows the first `mark` from `at` on.
    fn wrap(&mut self, at: Position, mark: &'static str, operand: &Expression, hook: &str) -> Refusal {
        self.edits.push(Edit { at, mark, text: format!(" {HIDDEN_GLOBAL}.{hook}(") });
        self.visit_expression(operand)?;
        let mut end = End(at);
        let _ = end.visit_expression(operand);
        self.edits.push(Edit { at: end.0, mark: "", text: ")".to_owned() });
        ControlFlow::Continue(())
    }

    fn within(&mut self, is_async_generator: bool, node: &impl VisitWith) -> Refusal {
        self.refuse_if_old(is_async_generator, "async generators on Node 10")?;
        let outer = std::mem::replace(&mut self.in_async_generator, is_async_generator);
        node.visit_with(self)?;
        self.in_async_generator = outer;
        ControlFlow::Continue(())
    }

    fn refuse_if_old(&self, found: bool, what: &'static str) -> Refusal {
        if found && self.old_syntax { ControlFlow::Break(what) } else { ControlFlow::Continue(()) }
    }
}

const TOO_NEW: &str = "syntax that Node 10 lacks";

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Refusal {
        match expression {
            Expression::Await(inner) if self.awaits => {
                return self.wrap(inner.span().start(), "await", inner.target(), "await");
            }
            Expression::Yield(inner) if inner.delegate() && self.in_async_generator => {
                if let Some(target) = inner.target() {
                    return self.wrap(inner.span().start(), "*", target, "delegate");
                }
            }
            Expression::ImportCall(_) => {
                self.refuse_if_old(true, TOO_NEW)?;
                self.edits.push(Edit {
                    at: expression.span().start(),
                    mark: "",
                    text: format!("{HIDDEN_GLOBAL}."),
                });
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

    fn visit_lexical_declaration(&mut self, declaration: &'ast LexicalDeclaration) -> Refusal {
        let (LexicalDeclaration::Using(variables) | LexicalDeclaration::AwaitUsing(variables)) = declaration
        else {
            return declaration.visit_with(self);
        };
        variables.as_ref().iter().try_for_each(|variable| match (variable.binding(), variable.init()) {
            (Binding::Identifier(name), Some(value)) => self.wrap(name.span().start(), "=", value, "using"),
            _ => ControlFlow::Break(USING),
        })
    }

    fn visit_for_of_loop(&mut self, node: &'ast ForOfLoop) -> Refusal {
        self.refuse_if_old(node.r#await(), "`for await` on Node 10")?;
        node.visit_with(self)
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
