//! Variables that nothing declares, whose line a trace wants.
//!
//! Boa blames a `ReferenceError` on the call or the function around the variable. A call of its own
//! gives the variable a position.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Expression, Spanned,
        expression::{Identifier, operator::unary::UnaryOp},
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use loopcheck_core::Host;
use rustc_hash::FxHashSet;

use super::edit::{Anchor, Edits, HIDDEN_GLOBAL};
use crate::js::{surface::has_member, tree::Tree};

const OF_COMMON_JS: [&str; 5] = ["require", "module", "exports", "__dirname", "__filename"];

#[derive(Default)]
struct Finder {
    reads: Vec<Identifier>,
    /// The names that occur other than as a read, as they do where they are declared.
    others: FxHashSet<Sym>,
}

pub(super) fn find(tree: &Tree, interner: &Interner, host: Host) -> Edits {
    let mut finder = Finder::default();
    let _ = tree.visit(&mut finder);
    let mut edits = Edits::new();
    for read in finder.reads.iter().filter(|read| !finder.others.contains(&read.sym())) {
        let name = interner.resolve_expect(read.sym()).to_string();
        let is_given = [HIDDEN_GLOBAL, "arguments", "undefined"].contains(&&*name)
            || has_member(host, "globalThis", &name)
            || (host.is_node() && OF_COMMON_JS.contains(&&*name));
        if !is_given {
            edits.push((Anchor::At(read.span().start()), format!("{HIDDEN_GLOBAL}.located(")));
            edits.push((Anchor::At(read.span().end()), ")".to_owned()));
        }
    }
    edits
}

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        match expression {
            Expression::Identifier(read) => self.reads.push(*read),
            // These two do not throw for an undeclared variable.
            Expression::Unary(unary)
                if matches!(unary.op(), UnaryOp::TypeOf | UnaryOp::Delete)
                    && matches!(unary.target().flatten(), Expression::Identifier(_)) => {}
            // `new` would take the inserted call for its own.
            Expression::New(new) => {
                let earlier_reads = self.reads.len();
                self.visit_expression(new.constructor())?;
                self.reads.truncate(earlier_reads);
                new.arguments().iter().try_for_each(|argument| self.visit_expression(argument))?;
            }
            _ => expression.visit_with(self)?,
        }
        ControlFlow::Continue(())
    }

    fn visit_identifier(&mut self, name: &'ast Identifier) -> ControlFlow<()> {
        self.others.insert(name.sym());
        ControlFlow::Continue(())
    }
}
