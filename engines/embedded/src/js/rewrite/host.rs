//! Where the host's engine differs from Boa, or the model wants to hear of something.
//!
//! - `yield*` in an async generator. Boa awaits once too often when `return()` passes through it,
//!   and Node 18 awaits each value once more than today's standard.
//! - `for await` before Node 24, which does not close a plain iterator at a rejection.
//! - `import()`, whose timing is the host's.
//! - `await`, which on Node 10 wraps even a promise in another, and whose line a trace wants.
//! - `.name` and `{ name }` become `["name"]`, under `Precaution::UncachedReads`.

use std::ops::ControlFlow;

use boa_engine::ast::{
    Expression, Spanned,
    declaration::LexicalDeclaration,
    expression::{
        ImportPhase, OptionalOperation, OptionalOperationKind,
        access::PropertyAccessField,
        literal::ObjectMethodDefinition,
        operator::{
            assign::AssignOp,
            binary::{BinaryOp, LogicalOp},
        },
    },
    function::{
        AsyncGeneratorDeclaration, AsyncGeneratorExpression, ClassElement, FunctionBody,
        GeneratorDeclaration, GeneratorExpression,
    },
    pattern::ObjectPatternElement,
    property::{MethodDefinitionKind, PropertyName},
    statement::{ForOfLoop, iteration::IterableLoopInitializer},
    visitor::{VisitWith, Visitor},
};
use boa_engine::interner::Interner;

use super::edit::{
    Anchor, Edits, Extent, Flow, HIDDEN_DOT, HIDDEN_GLOBAL, Refusal, bracket, line_of, outcome,
};
use crate::js::{dialect::Dialect, tree::Tree};

struct Finder<'a> {
    interner: &'a Interner,
    line: u32,
    awaits: bool,
    dots: bool,
    dialect: Dialect,
    in_async_generator: bool,
    /// Whether a pattern here is first parsed as an object, as an arrow's parameters are.
    in_expression: bool,
    edits: Edits,
    cached_pattern: Option<u32>,
}

/// The insertions that a source needs, or what it uses that is not modelled. `awaits` and `dots`
/// say whether to change every `await` and every `.name`. Also gives the first line with a name in a
/// pattern that should be changed and cannot be.
pub(super) fn find(
    tree: &Tree,
    interner: &Interner,
    dialect: Dialect,
    awaits: bool,
    dots: bool,
) -> Result<(Edits, Option<u32>), Refusal> {
    let mut finder = Finder {
        interner,
        line: 1,
        awaits,
        dots,
        dialect,
        in_async_generator: false,
        in_expression: false,
        edits: Vec::new(),
        cached_pattern: None,
    };
    outcome(tree.visit(&mut finder), finder.line)?;
    Ok((finder.edits, finder.cached_pattern))
}

impl Finder<'_> {
    fn wrap(&mut self, start: Anchor, operand: &Expression, hook: &str) -> Flow {
        self.edits.push((start, format!(" {HIDDEN_GLOBAL}.{hook}(")));
        self.visit_expression(operand)?;
        self.edits.push((Extent::of(operand).end(), ")".to_owned()));
        ControlFlow::Continue(())
    }

    fn bracket(&mut self, field: &PropertyAccessField, keeps_dot: bool) {
        if let (PropertyAccessField::Const(name), true) = (field, self.dots) {
            self.edits.extend(bracket(name.span(), keeps_dot));
        }
    }

    fn within(&mut self, is_async_generator: bool, node: &impl VisitWith) -> Flow {
        self.refuse_if_old(is_async_generator, "async generators on Node 10")?;
        let outer = std::mem::replace(&mut self.in_async_generator, is_async_generator);
        node.visit_with(self)?;
        self.in_async_generator = outer;
        ControlFlow::Continue(())
    }

    fn with_patterns_parsed_as(&mut self, is_expression: bool, node: &impl VisitWith) -> Flow {
        let outer = std::mem::replace(&mut self.in_expression, is_expression);
        node.visit_with(self)?;
        self.in_expression = outer;
        ControlFlow::Continue(())
    }

    fn refuse_if_old(&self, found: bool, what: &'static str) -> Flow {
        if found && self.dialect.lacks_new_syntax {
            ControlFlow::Break(what)
        } else {
            ControlFlow::Continue(())
        }
    }
}

const TOO_NEW: &str = "syntax that Node 10 lacks";

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Flow {
        self.line = line_of(expression);
        match expression {
            Expression::Await(inner) if self.awaits => {
                return self.wrap(Anchor::AfterNext("await", inner.span().start()), inner.target(), "await");
            }
            Expression::Yield(inner) if inner.delegate() && self.in_async_generator => {
                if let Some(target) = inner.target() {
                    return self.wrap(Anchor::AfterNext("*", inner.span().start()), target, "delegate");
                }
            }
            Expression::RegExpLiteral(literal)
                if self.dialect.lacks_unicode_sets
                    && self.interner.resolve_expect(literal.flags()).to_string().contains('v') =>
            {
                return ControlFlow::Break("the `v` flag of a regular expression, before Node 20");
            }
            Expression::ImportCall(call) if call.phase() != ImportPhase::Evaluation => {
                return ControlFlow::Break("`import.defer` and `import.source`");
            }
            Expression::ImportCall(_) => {
                self.refuse_if_old(true, TOO_NEW)?;
                self.edits.push((Anchor::At(expression.span().start()), format!("{HIDDEN_GLOBAL}.")));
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
        self.with_patterns_parsed_as(true, expression)
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Flow {
        self.with_patterns_parsed_as(false, body)
    }

    fn visit_iterable_loop_initializer(&mut self, target: &'ast IterableLoopInitializer) -> Flow {
        self.with_patterns_parsed_as(matches!(target, IterableLoopInitializer::Pattern(_)), target)
    }

    fn visit_property_access_field(&mut self, field: &'ast PropertyAccessField) -> Flow {
        self.bracket(field, false);
        field.visit_with(self)
    }

    fn visit_optional_operation(&mut self, operation: &'ast OptionalOperation) -> Flow {
        match operation.kind() {
            OptionalOperationKind::SimplePropertyAccess { field } if operation.shorted() => {
                self.bracket(field, true);
                field.visit_with(self)
            }
            _ => operation.visit_with(self),
        }
    }

    fn visit_object_pattern_element(&mut self, element: &'ast ObjectPatternElement) -> Flow {
        use ObjectPatternElement::{AssignmentPropertyAccess, Pattern, SingleName};
        // Boa cannot turn these from an object into a pattern once their names are computed.
        let needs_plain_name = self.in_expression
            && matches!(
                element,
                SingleName { default_init: Some(_), .. } | Pattern { default_init: None, .. }
            );
        if self.dots
            && let SingleName { name, .. } | AssignmentPropertyAccess { name, .. } | Pattern { name, .. } =
                element
            && let PropertyName::Literal(key) = name
        {
            let name = self.interner.resolve_expect(key.sym()).to_string();
            let (start, end) = (Anchor::At(key.span().start()), Anchor::At(key.span().end()));
            if needs_plain_name {
                self.cached_pattern.get_or_insert(line_of(key));
            } else if matches!(element, SingleName { ident, .. } if ident.span() == key.span()) {
                self.edits.push((start, format!("{HIDDEN_DOT}[{name:?}]:")));
            } else {
                self.edits.extend([(start, format!("{HIDDEN_DOT}[{name:?}]/*")), (end, "*/".to_owned())]);
            }
        }
        element.visit_with(self)
    }

    fn visit_lexical_declaration(&mut self, declaration: &'ast LexicalDeclaration) -> Flow {
        declaration.visit_with(self)?;
        match declaration {
            // Boa parses these, and never disposes of anything.
            LexicalDeclaration::Using(_) | LexicalDeclaration::AwaitUsing(_) => {
                ControlFlow::Break("`using` and `await using`")
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn visit_for_of_loop(&mut self, node: &'ast ForOfLoop) -> Flow {
        self.refuse_if_old(node.r#await(), "`for await` on Node 10")?;
        if !(node.r#await() && self.dialect.leaves_iterators_open) {
            return node.visit_with(self);
        }
        self.visit_iterable_loop_initializer(node.initializer())?;
        self.wrap(Anchor::AfterLast("of", Extent::of(node.iterable()).start), node.iterable(), "iterate")?;
        self.visit_statement(node.body())
    }

    fn visit_async_generator_declaration(&mut self, node: &'ast AsyncGeneratorDeclaration) -> Flow {
        self.within(true, node)
    }

    fn visit_async_generator_expression(&mut self, node: &'ast AsyncGeneratorExpression) -> Flow {
        self.within(true, node)
    }

    fn visit_generator_declaration(&mut self, node: &'ast GeneratorDeclaration) -> Flow {
        self.within(false, node)
    }

    fn visit_generator_expression(&mut self, node: &'ast GeneratorExpression) -> Flow {
        self.within(false, node)
    }

    fn visit_object_method_definition(&mut self, node: &'ast ObjectMethodDefinition) -> Flow {
        self.within(node.kind() == MethodDefinitionKind::AsyncGenerator, node)
    }

    fn visit_class_element(&mut self, node: &'ast ClassElement) -> Flow {
        let ClassElement::MethodDefinition(method) = node else {
            self.refuse_if_old(true, TOO_NEW)?;
            return node.visit_with(self);
        };
        self.within(method.kind() == MethodDefinitionKind::AsyncGenerator, node)
    }
}
