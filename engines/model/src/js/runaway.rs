//! Code that runs too long or too deep.

use std::ops::ControlFlow;

use boa_engine::{
    Context, JsError,
    ast::{
        Expression, Position, Spanned, Statement,
        expression::{
            access::PropertyAccessField,
            literal::LiteralKind,
            operator::binary::{BinaryOp, RelationalOp},
        },
        function::FunctionBody,
        visitor::{VisitWith, Visitor},
    },
    error::{EngineError, RuntimeLimitError},
    vm::RuntimeLimits,
};
use loopcheck_core::{End, Limits};

use super::{
    kernel::kernel,
    source::{Compiled, Tree},
};
use crate::platform::Stop;

/// V8 overflows its stack at about 11,000 calls.
const MAX_CALL_DEPTH: usize = 8_000;

/// A loop that counts up to no more than this is not the one that ran too long.
const SMALL_COUNT: i32 = 10_000;

/// After this many tasks, or microtasks in a row, a program that cannot count will never stop.
const ENOUGH_WITHOUT_COUNTING: usize = 5_000;

/// Whether `count` tasks or microtasks are enough to presume that they never end.
pub(super) fn is_past(count: usize, limit: usize, js: &mut Context) -> bool {
    count > limit || count == ENOUGH_WITHOUT_COUNTING && !kernel(js).sources.iter().any(can_count)
}

/// Whether a source compares, branches or indexes anywhere, as it must to stop after many rounds.
fn can_count(source: &Compiled) -> bool {
    let decides = |tree: Tree| tree.visit(&mut Decision).is_break();
    source.text.contains("Array") || Tree::parse(&source.text, source.is_module).map_or(true, decides)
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
        if matches!(field, PropertyAccessField::Const(_)) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

pub(super) fn limit(js: &mut Context, limits: Limits) {
    let engine = js.runtime_limits_mut();
    engine.set_loop_iteration_limit(limits.iterations);
    engine.set_recursion_limit(MAX_CALL_DEPTH);
    engine.set_stack_size_limit(usize::MAX);
}

/// Boa drops a limit's error when it resumes an async function, as if the function had ended.
/// Such code therefore runs unlimited, and only the bounds on the whole process hold it.
pub(super) fn without_limits<T>(js: &mut Context, run: impl FnOnce(&mut Context) -> T) -> T {
    let limits: RuntimeLimits = js.runtime_limits();
    js.runtime_limits_mut().disable_loop_iteration_limit();
    js.runtime_limits_mut().set_recursion_limit(usize::MAX);
    let result = run(js);
    js.set_runtime_limits(limits);
    result
}

/// What an error that ended a command means.
pub(super) fn stop_for(error: &JsError, js: &mut Context) -> Stop {
    Stop::Incomplete(match error.as_engine() {
        Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => {
            if is_in_endless_loop(error, js) {
                return Stop::End(End::Hung);
            }
            let most = kernel(js).limits.iterations;
            format!("a loop turns more than {most} times (raise --max-iterations)")
        }
        Some(EngineError::RuntimeLimit(_)) => format!("its calls nest more than {MAX_CALL_DEPTH} deep"),
        _ => format!("the JavaScript engine failed: {error}"),
    })
}

/// A long loop is often meant to end. It is called hung only if it has no way out.
fn is_in_endless_loop(error: &JsError, js: &mut Context) -> bool {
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

fn is_true(test: &Expression) -> bool {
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
