//! Whether a program ever uses the value of a property that it reads.

use std::ops::ControlFlow;

use boa_engine::{
    Context,
    ast::{
        Expression, Statement,
        expression::{access::PropertyAccess, operator::unary::UnaryOp},
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use rustc_hash::FxHashMap;

use super::{
    compiled::sources,
    kernel::state,
    tree::{Tree, fixed_name},
};

/// The answers so far, each with the number of sources that it covers.
#[derive(Default)]
struct Discarded(FxHashMap<String, (usize, bool)>);

struct Reads {
    name: Sym,
    discarded: usize,
    used: usize,
}

impl Reads {
    fn reads(&self, expression: &Expression) -> bool {
        let Expression::PropertyAccess(PropertyAccess::Simple(access)) = expression.flatten() else {
            return false;
        };
        fixed_name(access.field()) == Some(self.name)
    }

    fn discard(&mut self, expression: &Expression) -> ControlFlow<()> {
        if !self.reads(expression) {
            return self.visit_expression(expression);
        }
        self.discarded += 1;
        expression.flatten().visit_with(self)
    }
}

impl<'ast> Visitor<'ast> for Reads {
    type BreakTy = ();

    fn visit_statement(&mut self, statement: &'ast Statement) -> ControlFlow<()> {
        match statement {
            Statement::Expression(expression) => self.discard(expression),
            _ => statement.visit_with(self),
        }
    }

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        match expression {
            Expression::Unary(unary) if unary.op() == UnaryOp::Void => self.discard(unary.target()),
            _ => {
                self.used += usize::from(self.reads(expression));
                expression.visit_with(self)
            }
        }
    }
}

/// Whether the program reads `.name`, and only ever as a whole statement or under `void`.
pub(crate) fn is_only_read_for_effect(name: &str, js: &mut Context) -> bool {
    let count = sources(js).len();
    if let Some(&(covered, answer)) = state::<Discarded>(js).0.get(name)
        && covered == count
    {
        return answer;
    }
    let mut interner = Interner::default();
    let mut reads = Reads { name: interner.get_or_intern(name), discarded: 0, used: 0 };
    for source in sources(js).iter() {
        let _ = Tree::parse_with(&source.text, source.is_module, &mut interner)
            .map(|tree| tree.visit(&mut reads));
    }
    let answer = reads.discarded > 0 && reads.used == 0;
    state::<Discarded>(js).0.insert(name.to_owned(), (count, answer));
    answer
}
