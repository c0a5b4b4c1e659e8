//! Finding what to change in a source.

use std::ops::ControlFlow;

use boa_engine::ast::{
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
};

use super::{
    Dialect, HIDDEN_GLOBAL, USING,
    edit::{Place, bracket},
};
use crate::js::source::Tree;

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

    pub fn end(&self) -> Place {
        Place::AfterBrackets(self.brackets, self.end)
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

struct Finder {
    awaits: bool,
    dots: bool,
    dialect: Dialect,
    in_async_generator: bool,
    edits: Vec<(Place, String)>,
}

/// The insertions that a source needs, or what it uses that is not modelled. `awaits` and `dots`
/// say whether to change every `await` and every `.name`.
pub(super) fn find(
    tree: &Tree,
    dialect: Dialect,
    awaits: bool,
    dots: bool,
) -> Result<Vec<(Place, String)>, &'static str> {
    let mut finder = Finder { awaits, dots, dialect, in_async_generator: false, edits: Vec::new() };
    tree.visit(&mut finder).break_value().map_or(Ok(finder.edits), Err)
}

type Refusal = ControlFlow<&'static str>;

impl Finder {
    fn wrap(&mut self, start: Place, operand: &Expression, hook: &str) -> Refusal {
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
        self.wrap(Place::AfterLast("of", Extent::of(node.iterable()).start), node.iterable(), "iterate")?;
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
