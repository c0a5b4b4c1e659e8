//! Ways out of a block that Boa gets wrong.
//!
//! - An exception from a `catch` block is lost if the `finally` block awaits, or catches another.
//!   So the statement is split in two.
//! - A generator's `return()` does not close the `for…of` loops around its `yield`. A statement
//!   with a `yield` is given a `finally` block that does.
//! - An exception from a `for…in` leaves its iterator in place of an outer loop's. Inside such a
//!   loop it becomes a `for…of`.
//! - An exception that is caught inside a `finally` block overwrites the value being returned.
//! - Jumps through two `finally` blocks share one destination, which is right only if all return.
//! - A `break` to a label does not close the loops inside the one that it names.
//!
//! The last three are refused.

use std::ops::ControlFlow;

use boa_engine::ast::{
    Expression, Statement, StatementListItem,
    expression::{Yield, literal::LiteralKind},
    function::FunctionBody,
    operations::{ContainsSymbol, contains},
    statement::{Block, ForOfLoop, LabelledItem, Try},
    visitor::{VisitWith, Visitor},
};
use boa_engine::interner::Sym;

use super::edit::{Anchor, Edits, Extent, Flow, HIDDEN_DOT, HIDDEN_GLOBAL, Refusal, line_of, outcome};
use crate::js::tree::Tree;

/// The edits, and whether there is a `yield` inside `for…of` whose loops they do not close.
pub(super) fn find(tree: &Tree, text: &str, is_module: bool) -> Result<(Edits, bool), Refusal> {
    let mut finder = Finder { text, is_module, line: 1, ..Finder::default() };
    outcome(tree.visit(&mut finder), finder.line)?;
    Ok((finder.edits, finder.has_unclosed_yield))
}

#[derive(Default)]
struct Finder<'a> {
    text: &'a str,
    is_module: bool,
    edits: Edits,
    line: u32,
    has_unclosed_yield: bool,
    tries_seen: usize,
    try_starts: Option<Vec<usize>>,
    function: Function,
}

/// What is known of the function that is being visited.
#[derive(Default)]
struct Function {
    around: Vec<Around>,
    in_expression_statement: bool,
    values_returned: usize,
    jumps_through_two: usize,
    not_all_return: bool,
}

/// A statement around the place that is being visited.
#[derive(PartialEq)]
enum Around {
    Loop,
    Switch,
    /// With whether it names a `for…of` or a `for…in`.
    Label(Sym, bool),
    ForIn,
    /// A `for…of` with a `yield`: the variable that holds its iterator, and whether it awaits.
    Iteration(String, bool),
    TryWithFinally,
    /// A `finally` block that may run while a value is being returned.
    Returning,
}

impl Around {
    fn iterates(&self) -> bool {
        matches!(self, Around::ForIn | Around::Iteration(..))
    }
}

impl Finder<'_> {
    fn within(&mut self, around: Around, visit: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.function.around.push(around);
        visit(self)?;
        self.function.around.pop();
        ControlFlow::Continue(())
    }

    fn jump(&mut self, statement: &Statement) -> Flow {
        let Function { around, jumps_through_two, not_all_return, .. } = &mut self.function;
        let label = match statement {
            Statement::Break(jump) => jump.label(),
            Statement::Continue(jump) => jump.label(),
            _ => None,
        };
        let returns = matches!(statement, Statement::Return(_));
        let is_target = |around: &Around| match (around, label) {
            (Around::Label(name, _), Some(label)) => *name == label,
            (_, Some(_)) => false,
            (Around::Loop | Around::ForIn | Around::Iteration(..), _) => !returns,
            (Around::Switch, _) => matches!(statement, Statement::Break(_)),
            _ => false,
        };
        let (outer, left) = around.split_at(around.iter().rposition(is_target).map_or(0, |at| at + 1));
        let iterations = left.iter().filter(|around| around.iterates());
        let closed = usize::from(matches!(outer.last(), Some(Around::Label(_, true))));
        if matches!(statement, Statement::Break(_)) && iterations.count() > closed {
            return ControlFlow::Break("`break` to a label, out of an inner `for…of` or `for…in`");
        }
        if left.iter().filter(|around| **around == Around::TryWithFinally).count() > 1 {
            *jumps_through_two += 1;
            *not_all_return |= !returns;
        }
        match *jumps_through_two > 1 && *not_all_return {
            true => {
                ControlFlow::Break("`break` or `continue` and another jump, through two `finally` blocks")
            }
            false => ControlFlow::Continue(()),
        }
    }

    fn close_loops_at_return(&mut self, statement: &Expression) {
        let (mut closing, mut passed_finally) = (String::new(), false);
        for around in self.function.around.iter().rev() {
            passed_finally |= *around == Around::TryWithFinally;
            let Around::Iteration(held, awaits) = around else { continue };
            let close = match (passed_finally, awaits) {
                (true, _) => refusal("a generator's `return()` through `finally` inside `for…of`"),
                (_, true) => format!("await {HIDDEN_GLOBAL}.close({held},true);"),
                (_, false) => format!("{HIDDEN_GLOBAL}.close({held});"),
            };
            closing += &format!("var {held};if({held}.closes){close}");
        }
        if !closing.is_empty() && contains(statement, ContainsSymbol::YieldExpression) {
            // Only a `return()` leaves the statement neither by its end nor by an exception.
            let (extent, left) = (Extent::of(statement), format!("{HIDDEN_GLOBAL}Left"));
            let rest = format!(
                ";{left}=1}}catch(e){{{left}=1;throw e}}}}finally{{if(!{left}){{{closing}}}}}}}while(0)"
            );
            self.edits.push((Anchor::At(extent.start), format!("do{{let {left}=0;try{{try{{")));
            self.edits.push((extent.end(), rest));
        }
    }

    fn try_and_catch(&mut self, node: &Try) -> Flow {
        self.visit_block(node.block())?;
        let Some(catch) = node.catch() else { return ControlFlow::Continue(()) };
        if !self.function.around.contains(&Around::Returning) {
            return self.visit_catch(catch);
        }
        let refusal = refusal("an exception that is caught inside `finally`, after a `return`");
        self.edits.push((after(node.block()), format!("catch(e){{{refusal}try{{}}")));
        self.visit_catch(catch)?;
        self.edits.push((after(catch.block()), "}".to_owned()));
        ControlFlow::Continue(())
    }
}

fn after(block: &Block) -> Anchor {
    Anchor::AfterUnits(block.statement_list().linear_pos_end().pos())
}

fn refusal(what: &str) -> String {
    format!("{HIDDEN_GLOBAL}.refuse({what:?});")
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Flow {
        self.line = line_of(expression);
        expression.visit_with(self)
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Flow {
        let outer = std::mem::take(&mut self.function);
        body.visit_with(self)?;
        self.function = outer;
        ControlFlow::Continue(())
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> Flow {
        match statement {
            Statement::Return(jump) => {
                self.function.values_returned += usize::from(jump.target().is_some());
                self.jump(statement)?;
            }
            Statement::Break(_) | Statement::Continue(_) => self.jump(statement)?,
            Statement::ForInLoop(node) => {
                self.within(Around::ForIn, |this| statement.visit_with(this))?;
                if self.function.around.iter().any(Around::iterates) {
                    let extent = Extent::of(node.target());
                    let keys = format!("*/{HIDDEN_DOT}of(function*(o){{for(const k in o)yield k}})((");
                    self.edits.push((Anchor::BeforeLast("in", extent.start), "/*".to_owned()));
                    self.edits.extend([
                        (Anchor::AfterLast("in", extent.start), keys),
                        (extent.end(), "))".to_owned()),
                    ]);
                }
                return ControlFlow::Continue(());
            }
            Statement::Switch(_) => return self.within(Around::Switch, |this| statement.visit_with(this)),
            Statement::Labelled(labelled) => {
                let iterates = matches!(
                    labelled.item(),
                    LabelledItem::Statement(Statement::ForOfLoop(_) | Statement::ForInLoop(_))
                );
                return self
                    .within(Around::Label(labelled.label(), iterates), |this| statement.visit_with(this));
            }
            Statement::Expression(expression) => {
                self.close_loops_at_return(expression);
                self.function.in_expression_statement = true;
                self.visit_expression(expression)?;
                self.function.in_expression_statement = false;
                return ControlFlow::Continue(());
            }
            Statement::DoWhileLoop(_) | Statement::ForLoop(_) | Statement::WhileLoop(_) => {
                return self.within(Around::Loop, |this| statement.visit_with(this));
            }
            _ => {}
        }
        statement.visit_with(self)
    }

    fn visit_yield(&mut self, node: &'ast Yield) -> Flow {
        let Function { around, in_expression_statement, .. } = &self.function;
        self.has_unclosed_yield |=
            !in_expression_statement && around.iter().any(|around| matches!(around, Around::Iteration(..)));
        node.visit_with(self)
    }

    fn visit_for_of_loop(&mut self, node: &'ast ForOfLoop) -> Flow {
        let held = format!("{HIDDEN_GLOBAL}Loop{}", self.function.around.len());
        let before = self.edits.len();
        self.within(Around::Iteration(held.clone(), node.r#await()), |this| node.visit_with(this))?;
        if self.edits[before..].iter().any(|(_, text)| text.contains(&format!("var {held};"))) {
            let extent = Extent::of(node.iterable());
            self.edits
                .push((Anchor::AfterLast("of", extent.start), format!(" {held}={HIDDEN_GLOBAL}.hold(")));
            self.edits.push((extent.end(), format!(",{})", node.r#await())));
        }
        ControlFlow::Continue(())
    }

    fn visit_try(&mut self, node: &'ast Try) -> Flow {
        let (number, returned) = (self.tries_seen, self.function.values_returned);
        self.tries_seen += 1;
        let Some(finally) = node.finally() else { return self.try_and_catch(node) };
        self.within(Around::TryWithFinally, |this| {
            this.try_and_catch(node)?;
            match this.function.values_returned > returned {
                true => this.within(Around::Returning, |this| this.visit_finally(finally)),
                false => this.visit_finally(finally),
            }
        })?;
        if let Some(catch) = node.catch() {
            let starts = self.try_starts.get_or_insert_with(|| try_starts(self.text, self.is_module));
            let Some(&start) = starts.get(number) else {
                return ControlFlow::Break("a comment between `try` and its block");
            };
            self.edits.push((Anchor::AfterUnits(start), format!("try{{{HIDDEN_DOT}")));
            self.edits.push((after(catch.block()), "}".to_owned()));
        }
        ControlFlow::Continue(())
    }
}

/// Where each `try` statement starts, in UTF-16 units. Boa's tree does not say, so each block that
/// follows the word is made to open with that number, and the result is parsed.
fn try_starts(text: &str, is_module: bool) -> Vec<usize> {
    struct Starts(Vec<usize>);

    impl<'ast> Visitor<'ast> for Starts {
        type BreakTy = ();

        fn visit_try(&mut self, node: &'ast Try) -> ControlFlow<()> {
            if let Some(StatementListItem::Statement(first)) = node.block().statement_list().first()
                && let Statement::Expression(Expression::Literal(literal)) = &**first
                && let LiteralKind::Int(start) = literal.kind()
            {
                self.0.push(*start as usize);
                return node.visit_with(self);
            }
            ControlFlow::Break(())
        }
    }

    let (mut numbered, mut units) = (String::new(), 0);
    for part in text.split_inclusive('{') {
        numbered += part;
        if let Some(before) = part.strip_suffix('{').and_then(|part| part.trim_end().strip_suffix("try")) {
            numbered += &format!("{};", units + before.encode_utf16().count());
        }
        units += part.encode_utf16().count();
    }
    let mut starts = Starts(Vec::new());
    let _ = Tree::parse(&numbered, is_module).map(|tree| tree.visit(&mut starts));
    starts.0
}
