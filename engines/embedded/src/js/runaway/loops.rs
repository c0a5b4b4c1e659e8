//! Telling a loop that cannot end from one that is merely long.

use std::ops::ControlFlow;

use boa_engine::{
    Context, JsError,
    ast::{
        Expression, Position, Spanned, Statement,
        expression::{
            literal::LiteralKind,
            operator::binary::{BinaryOp, RelationalOp},
        },
        function::FunctionBody,
        visitor::{VisitWith, Visitor},
    },
};

use crate::js::{kernel::kernel, source::Tree};

/// A loop that counts up to no more than this is not the one that ran too long.
const SMALL_COUNT: i32 = 10_000;

/// A long loop is often meant to end. It is called hung only if it has no way out.
pub(super) fn is_in_endless_loop(error: &JsError, js: &mut Context) -> bool {
    // Boa gives the place only as text: "at name (path:line:column)".
    let backtrace = error.to_string();
    let Some(frame) = backtrace.lines().nth(1) else { return false };
    let mut parts = frame.trim_end_matches(')').rsplit(':').map(|part| part.parse().ok());
    let (column, line) = (parts.next().flatten(), parts.next().flatten());
    let at = line.zip(column).map(|(line, column)| Position::new(line, column));
    let sources = &kernel(js).sources;
    let source = sources.iter().rev().filter(|source| frame.contains(&*source.path.to_string_lossy()));
    source.filter_map(|source| Tree::parse(&source.text, source.is_module).ok()).take(1).any(|tree| {
        let mut loops = Loops { at, ..Loops::default() };
        let _ = tree.visit(&mut loops);
        loops.endless && !loops.uncertain
    })
}

/// The loops of the innermost function around a place.
#[derive(Default)]
struct Loops {
    at: Option<Position>,
    endless: bool,
    uncertain: bool,
}

impl<'ast> Visitor<'ast> for Loops {
    type BreakTy = ();

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> ControlFlow<()> {
        if !self.at.is_some_and(|at| body.span().contains(at)) {
            return ControlFlow::Continue(());
        }
        (self.endless, self.uncertain) = (false, false);
        body.visit_with(self)?;
        ControlFlow::Break(())
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> ControlFlow<()> {
        let test = match statement {
            Statement::WhileLoop(repeat) => Some(repeat.condition()),
            Statement::DoWhileLoop(repeat) => Some(repeat.cond()),
            Statement::ForLoop(repeat) => repeat.condition(),
            _ => return statement.visit_with(self),
        };
        let mut body = Exits::default();
        let _ = statement.visit_with(&mut body);
        if !body.leaves && (test.is_none_or(is_true) || !body.changes_state) {
            self.endless = true;
        } else if !test.is_some_and(is_small_count) {
            self.uncertain = true;
        }
        statement.visit_with(self)
    }
}

pub(super) fn is_true(test: &Expression) -> bool {
    matches!(test, Expression::Literal(literal) if matches!(literal.kind(), LiteralKind::Bool(true) | LiteralKind::Int(1)))
}

fn is_small_count(test: &Expression) -> bool {
    let Expression::Binary(test) = test else { return false };
    let Expression::Literal(bound) = test.rhs() else { return false };
    matches!(test.op(), BinaryOp::Relational(RelationalOp::LessThan | RelationalOp::LessThanOrEqual))
        && matches!(bound.kind(), LiteralKind::Int(..=SMALL_COUNT))
}

/// What a loop holds that could end it.
#[derive(Default)]
struct Exits {
    leaves: bool,
    changes_state: bool,
}

impl<'ast> Visitor<'ast> for Exits {
    type BreakTy = ();

    fn visit_function_body(&mut self, _: &'ast FunctionBody) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> ControlFlow<()> {
        use Statement::{Break, Continue, Return, Throw, Var};
        self.leaves |= matches!(statement, Break(_) | Continue(_) | Return(_) | Throw(_));
        self.changes_state |= matches!(statement, Var(_));
        statement.visit_with(self)
    }

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        use Expression::{
            Await, Binary, Identifier, Literal, Parenthesized, PropertyAccess, This, Unary, Yield,
        };
        self.leaves |= matches!(expression, Await(_) | Yield(_));
        self.changes_state |= !matches!(
            expression,
            Identifier(_)
                | Literal(_)
                | Binary(_)
                | Unary(_)
                | Parenthesized(_)
                | PropertyAccess(_)
                | This(_)
        );
        expression.visit_with(self)
    }
}
