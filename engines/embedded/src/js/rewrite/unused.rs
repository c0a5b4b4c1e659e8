//! Functions that nothing names, in a scope with very many.
//!
//! Boa finds a variable by going through all of its scope, so compiling a scope takes time that is
//! quadratic in its names. Such a declaration is made an expression, which binds no name.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Declaration, StatementListItem,
        function::{FunctionBody, FunctionDeclaration},
        visitor::{VisitWith, Visitor},
    },
    interner::Sym,
};
use rustc_hash::FxHashMap;

use super::edit::{Anchor, Edits};
use crate::js::tree::Tree;

const MANY: usize = 500;

/// The source must not use `eval`, which could name anything.
pub(super) fn find(tree: &Tree) -> Edits {
    let mut finder = Finder::default();
    let _ = tree.visit(&mut finder);
    let mut edits = Edits::new();
    for function in finder.crowded.into_iter().filter(|function| finder.mentions[&function.name().sym()] == 1)
    {
        let span = function.linear_span();
        edits.push((Anchor::AfterUnits(span.start().pos()), ";0,".to_owned()));
        edits.push((Anchor::AfterUnits(span.end().pos()), ";".to_owned()));
    }
    edits
}

#[derive(Default)]
struct Finder<'ast> {
    mentions: FxHashMap<Sym, usize>,
    crowded: Vec<&'ast FunctionDeclaration>,
}

fn function(item: &StatementListItem) -> Option<&FunctionDeclaration> {
    let StatementListItem::Declaration(declaration) = item else { return None };
    let Declaration::FunctionDeclaration(function) = &**declaration else { return None };
    Some(function)
}

impl<'ast> Visitor<'ast> for Finder<'ast> {
    type BreakTy = ();

    fn visit_sym(&mut self, name: &'ast Sym) -> ControlFlow<()> {
        *self.mentions.entry(*name).or_default() += 1;
        ControlFlow::Continue(())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> ControlFlow<()> {
        if body.statements().len() > MANY {
            self.crowded.extend(body.statements().iter().filter_map(function));
        }
        body.visit_with(self)
    }
}
