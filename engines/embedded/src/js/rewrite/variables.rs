//! The variables that a piece of code can read and assign, by name.

use std::{collections::BTreeSet, ops::ControlFlow};

use boa_engine::{
    ast::{
        Expression,
        expression::{
            Identifier,
            operator::{assign::AssignTarget, update::UpdateTarget},
        },
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};

#[derive(Default)]
pub(in crate::js) struct Variables {
    /// Those that it assigns are here too.
    pub read: BTreeSet<String>,
    pub assigned: BTreeSet<String>,
}

impl Variables {
    pub(super) fn read(&mut self, name: Sym, interner: &Interner) {
        self.read.insert(interner.resolve_expect(name).to_string());
    }

    pub(super) fn assign(&mut self, name: Sym, interner: &Interner) {
        self.read(name, interner);
        self.assigned.insert(interner.resolve_expect(name).to_string());
    }

    /// Takes every name in `target` to be assigned, which is more than a pattern does.
    pub(super) fn assign_all_in(&mut self, target: &impl VisitWith, interner: &Interner) {
        let mut names = Names(Vec::new());
        let _ = target.visit_with(&mut names);
        names.0.into_iter().for_each(|name| self.assign(name, interner));
    }

    /// Adds what an expression does itself, apart from the expressions inside it.
    pub(super) fn add(&mut self, expression: &Expression, interner: &Interner) {
        match expression {
            Expression::Identifier(name) => self.read(name.sym(), interner),
            Expression::Assign(assign) => match assign.lhs() {
                AssignTarget::Identifier(name) => self.assign(name.sym(), interner),
                AssignTarget::Pattern(pattern) => self.assign_all_in(pattern, interner),
                AssignTarget::Access(_) => {}
            },
            Expression::Update(update) => {
                if let UpdateTarget::Identifier(name) = update.target() {
                    self.assign(name.sym(), interner);
                }
            }
            _ => {}
        }
    }
}

struct Names(Vec<Sym>);

impl<'ast> Visitor<'ast> for Names {
    type BreakTy = ();

    fn visit_identifier(&mut self, name: &'ast Identifier) -> ControlFlow<()> {
        self.0.push(name.sym());
        ControlFlow::Continue(())
    }
}
