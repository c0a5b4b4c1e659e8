//! What one check is about.

use loopcheck_core::Host;
use loopcheck_hosted::node::Invocation;
use loopcheck_model::DeclaredTest;

use crate::Entry;

/// A program, or one test of a file.
#[derive(Debug, Clone)]
pub(crate) struct Target<'a> {
    pub entry: &'a Entry,
    pub host: Host,
    pub invocation: Invocation,
}

impl<'a> Target<'a> {
    pub fn narrowed_to(&self, test: &DeclaredTest) -> Target<'a> {
        let invocation = Invocation { test: Some(test.name.clone()), ..self.invocation.clone() };
        Target { invocation, ..self.clone() }
    }

    /// Its file, and the test if it is one.
    pub fn name(&self) -> String {
        let file = self.entry.path.display();
        self.invocation.test.as_ref().map_or_else(|| file.to_string(), |test| format!("{file} > {test}"))
    }
}
