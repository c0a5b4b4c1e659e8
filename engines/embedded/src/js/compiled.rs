//! The sources that a run has compiled so far.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use boa_engine::Context;

use super::{
    facts::Facts,
    kernel::state,
    rewrite::{BodyStarts, Variables},
};

/// A source as it was given to Boa.
pub(super) struct Compiled {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub is_module: bool,
    /// Of the source as it was written.
    pub facts: Arc<Facts>,
    /// See [`Rewritten::unobserved`](super::rewrite::Rewritten).
    pub unobserved: Option<Arc<Variables>>,
    pub body_starts: Arc<BodyStarts>,
}

#[derive(Default)]
struct Sources(Vec<Rc<Compiled>>);

/// Oldest first.
pub(super) fn sources(js: &mut Context) -> &mut Vec<Rc<Compiled>> {
    &mut state::<Sources>(js).0
}

pub(super) fn source_at(path: &Path, js: &mut Context) -> Option<Rc<Compiled>> {
    sources(js).iter().rev().find(|source| source.path == path).cloned()
}

/// Whether the program could have made text with this in it.
pub(super) fn is_in_program(phrase: &str, js: &mut Context) -> bool {
    sources(js).iter().any(|source| source.facts.has_phrase(phrase))
}
