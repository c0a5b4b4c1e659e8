//! Where the bodies of functions start.
//!
//! Boa keeps a position only for calls, assignments, property reads and `throw`. For an error from
//! anywhere else it gives the start of the function's body, which says nothing about the line.

use std::ops::ControlFlow;

use boa_engine::ast::{
    Spanned,
    function::FunctionBody,
    visitor::{VisitWith, Visitor},
};
use rustc_hash::FxHashSet;

use crate::js::tree::Tree;

/// The line and column at which each body of more than one line starts.
#[derive(Default)]
pub(in crate::js) struct BodyStarts(FxHashSet<(u32, u32)>);

impl BodyStarts {
    pub(super) fn of(tree: &Tree) -> BodyStarts {
        let mut starts = BodyStarts::default();
        let _ = tree.visit(&mut starts);
        starts
    }

    pub fn contains(&self, line: u32, column: u32) -> bool {
        self.0.contains(&(line, column))
    }
}

impl<'ast> Visitor<'ast> for BodyStarts {
    type BreakTy = ();

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> ControlFlow<()> {
        let (start, end) = (body.span().start(), body.span().end());
        if start.line_number() != end.line_number() {
            self.0.insert((start.line_number(), start.column_number()));
        }
        body.visit_with(self)
    }
}
