//! Whether a program has the means to stop by itself after very many rounds.
//!
//! This decides only what to say at a limit. No order of callbacks depends on it.

use std::ops::ControlFlow;

use boa_engine::ast::{
    Expression, Statement,
    expression::{
        Call,
        access::PropertyAccessField,
        literal::LiteralKind,
        operator::binary::{ArithmeticOp, BinaryOp, BitwiseOp},
    },
    visitor::{VisitWith, Visitor},
};

use super::loops::is_true;
use crate::js::source::{Compiled, Tree, fixed_name};

/// Two nested counts to this would pass the limit on tasks.
const LARGE: f64 = 100.0;

fn finds<V: for<'ast> Visitor<'ast>>(source: &Compiled, mut visitor: V) -> bool {
    Tree::parse(&source.text, source.is_module).map_or(true, |tree| tree.visit(&mut visitor).is_break())
}

/// Whether a source compares, branches or indexes anywhere.
pub(super) fn can_count(source: &Compiled) -> bool {
    source.text.contains("Array") || finds(source, Decision)
}

/// Whether a source has a large number, other than as a delay.
pub(super) fn can_count_far(source: &Compiled) -> bool {
    finds(source, LargeNumber)
}

struct Decision;

impl<'ast> Visitor<'ast> for Decision {
    type BreakTy = ();

    fn visit_statement(&mut self, statement: &'ast Statement) -> ControlFlow<()> {
        use Statement::{Block, Empty, Expression, Return, Var, WhileLoop};
        match statement {
            WhileLoop(repeat) if is_true(repeat.condition()) => statement.visit_with(self),
            Block(_) | Empty | Expression(_) | Return(_) | Var(_) => statement.visit_with(self),
            _ => ControlFlow::Break(()),
        }
    }

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        use Expression::{ArrayLiteral, Binary, Conditional, Optional, Spread, Yield};
        match expression {
            Binary(binary) if matches!(binary.op(), BinaryOp::Arithmetic(_)) => expression.visit_with(self),
            ArrayLiteral(_) | Binary(_) | Conditional(_) | Optional(_) | Spread(_) | Yield(_) => {
                ControlFlow::Break(())
            }
            _ => expression.visit_with(self),
        }
    }

    fn visit_property_access_field(&mut self, field: &'ast PropertyAccessField) -> ControlFlow<()> {
        if fixed_name(field).is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

struct LargeNumber;

impl<'ast> Visitor<'ast> for LargeNumber {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        let large = match expression {
            Expression::Literal(literal) => match literal.kind() {
                LiteralKind::Int(number) => f64::from(*number) > LARGE,
                LiteralKind::Num(number) => *number > LARGE,
                kind => matches!(kind, LiteralKind::BigInt(_)),
            },
            Expression::Binary(binary) => matches!(
                binary.op(),
                BinaryOp::Arithmetic(ArithmeticOp::Exp) | BinaryOp::Bitwise(BitwiseOp::Shl)
            ),
            _ => false,
        };
        if large { ControlFlow::Break(()) } else { expression.visit_with(self) }
    }

    fn visit_call(&mut self, call: &'ast Call) -> ControlFlow<()> {
        match call.args() {
            [
                callback @ (Expression::ArrowFunction(_) | Expression::FunctionExpression(_)),
                Expression::Literal(_),
            ] => {
                self.visit_expression(call.function())?;
                self.visit_expression(callback)
            }
            _ => call.visit_with(self),
        }
    }
}
