//! Values that the model has to see before the program uses them.
//!
//! - That of `x++`, which Boa leaves as it was if it is not a number.
//! - That of `**`, whose last digit is each engine's own.
//! - An error's `message` or `stack`, which may be text that the model cannot know.
//! - Once the program holds such text: whatever is compared, measured or indexed.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Expression, Statement,
        expression::{
            Optional, OptionalOperationKind,
            access::{PropertyAccess, PropertyAccessField, SimplePropertyAccess},
            literal::LiteralKind,
            operator::{
                Binary,
                assign::AssignOp,
                binary::{ArithmeticOp, BinaryOp, RelationalOp},
                unary::UnaryOp,
                update::{UpdateOp, UpdateTarget},
            },
        },
        statement::{ForLoop, Switch},
        visitor::{VisitWith, Visitor},
    },
    interner::Interner,
};

use super::edit::{Anchor, Edits, Extent, HIDDEN_GLOBAL};
use crate::js::{
    facts::{ERROR_TEXT, lists_keys},
    tree::{Tree, fixed_name, is_among},
};

pub(super) fn find(tree: &Tree, interner: &Interner, is_watched: bool) -> Edits {
    let mut finder = Finder { interner, is_watched, edits: Edits::new() };
    let _ = tree.visit(&mut finder);
    finder.edits
}

struct Finder<'a> {
    interner: &'a Interner,
    is_watched: bool,
    edits: Edits,
}

type Done = ControlFlow<()>;

impl Finder<'_> {
    /// Passes an expression through `hook`, if there is one. `visit` goes on inside it.
    fn wrap(
        &mut self,
        expression: &Expression,
        hook: Option<&str>,
        visit: impl FnOnce(&mut Self) -> Done,
    ) -> Done {
        let Some(hook) = hook else { return visit(self) };
        let extent = Extent::of(expression);
        self.edits.push((Anchor::At(extent.start), format!(" {HIDDEN_GLOBAL}.{hook}((")));
        visit(self)?;
        self.edits.push((extent.end(), "))".to_owned()));
        ControlFlow::Continue(())
    }

    fn operand(&mut self, operand: &Expression, hook: Option<&str>) -> Done {
        let hook = hook.filter(|_| may_be_unknown_text(operand));
        self.wrap(operand, hook, |this| this.visit_expression(operand))
    }

    /// An expression whose own value is not looked at: a callee, or one that is thrown away.
    fn unwrapped(&mut self, expression: &Expression) -> Done {
        match expression.flatten() {
            Expression::Binary(list) if list.op() == BinaryOp::Comma => {
                self.unwrapped(list.lhs())?;
                self.unwrapped(list.rhs())
            }
            expression => self.inside(expression),
        }
    }

    fn inside(&mut self, expression: &Expression) -> Done {
        match expression {
            Expression::Call(call) => {
                self.unwrapped(call.function())?;
                call.args().iter().try_for_each(|argument| self.visit_expression(argument))
            }
            // A call inside the constructor's name would take the `new` for itself.
            Expression::New(new) => {
                if !matches!(new.constructor(), Expression::PropertyAccess(_)) {
                    self.inside(new.constructor())?;
                }
                new.arguments().iter().try_for_each(|argument| self.visit_expression(argument))
            }
            Expression::Assign(assign) if assign.op() == AssignOp::Exp => {
                self.wrap(expression, Some("exact"), |this| expression.visit_with(this))
            }
            Expression::TaggedTemplate(template) => {
                self.unwrapped(template.tag())?;
                template.exprs().iter().try_for_each(|part| self.visit_expression(part))
            }
            Expression::Unary(unary) if unary.op() == UnaryOp::Delete => self.unwrapped(unary.target()),
            Expression::Optional(optional) => self.optional(optional),
            Expression::Binary(binary) if self.is_watched && is_comparison(binary) => {
                self.operand(binary.lhs(), self.hook_against(binary, binary.rhs()))?;
                self.operand(binary.rhs(), self.hook_against(binary, binary.lhs()))
            }
            _ => expression.visit_with(self),
        }
    }

    fn optional(&mut self, optional: &Optional) -> Done {
        match optional.chain().first().map(|operation| operation.kind()) {
            Some(OptionalOperationKind::Call { .. }) => self.unwrapped(optional.target())?,
            Some(OptionalOperationKind::SimplePropertyAccess { field }) => {
                self.operand(optional.target(), self.hook_for_reading(optional.target(), field))?;
            }
            _ => self.visit_expression(optional.target())?,
        }
        optional.chain().iter().try_for_each(|operation| self.visit_optional_operation(operation))
    }

    /// The hook for what is compared with `other`.
    fn hook_against(&self, comparison: &Binary, other: &Expression) -> Option<&'static str> {
        let Expression::Literal(literal) = other.flatten() else {
            return may_be_text(other, self.interner).then_some("examined");
        };
        let LiteralKind::String(text) = literal.kind() else { return None };
        match self.interner.resolve_expect(*text).to_string().split_whitespace().count() {
            0 => None,
            1 if is_equality(comparison) => Some("comparedWithWord"),
            _ => Some("examined"),
        }
    }

    /// The hook for an object that has `field` read.
    fn hook_for_reading(&self, object: &Expression, field: &PropertyAccessField) -> Option<&'static str> {
        let name = fixed_name(field);
        let is_length = name.is_some_and(|name| is_among(name, &["length"], self.interner));
        if is_length && matches!(object, Expression::Call(call) if lists_keys(call.function(), self.interner))
        {
            return Some("counted");
        }
        (self.is_watched && (is_length || name.is_none())).then_some("examined")
    }

    fn hook_for_value(&self, expression: &Expression) -> Option<&'static str> {
        let field = match expression {
            Expression::Update(update) => {
                let is_postfix = matches!(update.op(), UpdateOp::IncrementPost | UpdateOp::DecrementPost);
                return (is_postfix && matches!(update.target(), UpdateTarget::Identifier(_)))
                    .then_some("updated");
            }
            Expression::Binary(binary) if binary.op() == BinaryOp::Arithmetic(ArithmeticOp::Exp) => {
                return Some("inexact");
            }
            Expression::PropertyAccess(PropertyAccess::Simple(access)) => access.field(),
            Expression::Optional(optional) => match optional.chain().last()?.kind() {
                OptionalOperationKind::SimplePropertyAccess { field } => field,
                _ => return None,
            },
            _ => return None,
        };
        is_among(fixed_name(field)?, ERROR_TEXT, self.interner).then_some("read")
    }
}

fn is_equality(binary: &Binary) -> bool {
    use RelationalOp::{Equal, NotEqual, StrictEqual, StrictNotEqual};
    matches!(binary.op(), BinaryOp::Relational(Equal | NotEqual | StrictEqual | StrictNotEqual))
}

fn is_comparison(binary: &Binary) -> bool {
    matches!(binary.op(), BinaryOp::Relational(op) if op != RelationalOp::InstanceOf)
}

fn may_be_text(expression: &Expression, interner: &Interner) -> bool {
    match expression.flatten() {
        Expression::Identifier(name) => !is_among(name.sym(), &["undefined"], interner),
        Expression::Unary(unary) => unary.op() == UnaryOp::TypeOf,
        _ => true,
    }
}

fn may_be_unknown_text(expression: &Expression) -> bool {
    !matches!(
        expression.flatten(),
        Expression::Literal(_)
            | Expression::Unary(_)
            | Expression::Update(_)
            | Expression::ArrayLiteral(_)
            | Expression::ObjectLiteral(_)
            | Expression::This(_)
    )
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> Done {
        self.wrap(expression, self.hook_for_value(expression), |this| this.inside(expression))
    }

    fn visit_simple_property_access(&mut self, access: &'ast SimplePropertyAccess) -> Done {
        self.operand(access.target(), self.hook_for_reading(access.target(), access.field()))?;
        match access.field() {
            PropertyAccessField::Expr(key) => self.operand(key, self.is_watched.then_some("examined")),
            PropertyAccessField::Const(_) => ControlFlow::Continue(()),
        }
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> Done {
        match statement {
            Statement::Expression(expression) => self.unwrapped(expression),
            _ => statement.visit_with(self),
        }
    }

    fn visit_for_loop(&mut self, node: &'ast ForLoop) -> Done {
        node.init().into_iter().try_for_each(|init| self.visit_for_loop_initializer(init))?;
        node.condition().into_iter().try_for_each(|test| self.visit_expression(test))?;
        node.final_expr().into_iter().try_for_each(|update| self.unwrapped(update))?;
        self.visit_statement(node.body())
    }

    fn visit_switch(&mut self, node: &'ast Switch) -> Done {
        self.operand(node.val(), self.is_watched.then_some("examined"))?;
        node.cases().iter().try_for_each(|case| self.visit_case(case))
    }
}
