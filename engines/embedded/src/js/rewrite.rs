//! Small changes to a source, where Boa and the host's engine would differ.
//!
//! No line moves. Most changes wrap one expression in a call to a hidden global:
//!
//! - `yield*` in an async generator. Boa awaits once too often when `return()` passes through it,
//!   and Node 18 awaits each value once more than today's standard.
//! - `for await` before Node 24, which does not close a plain iterator at a rejection.
//! - `using`, which Boa parses and never disposes of.
//! - `import()`, whose timing is the host's.
//! - `await`, which on Node 10 wraps even a promise in another, and whose line a trace wants.
//!
//! In a source that deletes or redefines properties, `.name` becomes `["name"]`. Boa remembers
//! where it last found the first, and misses a change to a prototype, or one that a getter makes.

mod edit;
mod exits;
mod faults;
mod find;

use std::borrow::Cow;

use boa_engine::{Context, JsResult};
use loopcheck_core::Host;

use super::{
    kernel::{kernel, refuse},
    source::{Tree, is_at_using},
};

pub(super) const HIDDEN_GLOBAL: &str = "$loopcheck";

/// What is left of the dot of a `.name`.
pub(super) const HIDDEN_DOT: &str = "/*.*/";

pub(super) const USING: &str = "`using` and `await using`";

/// How a host's engine differs from today's ECMAScript.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// V8 6.8. It wraps even a promise in another to await it, and lacks much syntax.
    pub is_node_10: bool,
    /// `yield*` awaits each value that it passes on.
    pub awaits_delegated_values: bool,
    /// A plain iterator is not closed when it gives `for await` or `yield*` a rejected promise.
    pub leaves_iterators_open: bool,
}

impl Dialect {
    pub fn of(host: Host) -> Dialect {
        let before = |major: u32| matches!(host, Host::Node(node) if node.major < major);
        Dialect {
            is_node_10: before(12),
            awaits_delegated_values: before(20),
            leaves_iterators_open: before(24),
        }
    }
}

/// A quick test that spares most sources a second parse. Keywords cannot be written with escapes.
pub(super) fn may_be_needed(text: &str, dialect: Dialect) -> bool {
    let followed_by = |keyword: &str, next: &[char]| {
        text.match_indices(keyword).any(|(at, _)| text[at + keyword.len()..].trim_start().starts_with(next))
    };
    followed_by("yield", &['*', '/']) && text.contains("async")
        || followed_by("import", &['(', '/', '.'])
        || text.contains("using")
        || dialect.is_node_10 && text.contains("await")
        || dialect.leaves_iterators_open && followed_by("for", &['a', '/'])
}

fn may_reshape_objects(text: &str) -> bool {
    let is_operator = |(at, word): (usize, &str)| {
        !text[..at].ends_with(|before: char| before == '.' || before.is_alphanumeric())
            && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.contains("definePropert")
        || text.contains("__define")
        || text.match_indices("delete").any(is_operator)
}

pub(super) fn apply<'a>(text: &'a str, is_module: bool, js: &mut Context) -> JsResult<Cow<'a, str>> {
    match faults::avoid(text, is_module).map_err(|what| refuse(js, what))? {
        Cow::Borrowed(text) => adapt(text, is_module, js),
        Cow::Owned(text) => Ok(adapt(&text, is_module, js)?.into_owned().into()),
    }
}

fn adapt<'a>(text: &'a str, is_module: bool, js: &mut Context) -> JsResult<Cow<'a, str>> {
    let dialect = Dialect::of(kernel(js).host);
    // A trace would like the lines of awaits, but must run the same program even without them.
    let traced = kernel(js).recording.as_ref().and_then(|_| rewrite(text, is_module, dialect, true).ok());
    traced
        .map_or_else(|| rewrite(text, is_module, dialect, dialect.is_node_10), Ok)
        .map_err(|what| refuse(js, what))
}

fn rewrite(
    text: &str,
    is_module: bool,
    dialect: Dialect,
    awaits: bool,
) -> Result<Cow<'_, str>, &'static str> {
    let dots = may_reshape_objects(text);
    if !awaits && !dots && !may_be_needed(text, dialect) {
        return Ok(text.into());
    }
    let tree = match Tree::parse(text, is_module) {
        Ok(tree) => tree,
        Err(error) if is_at_using(&error, text) => return Err(USING),
        // Boa will report it itself.
        Err(_) => return Ok(text.into()),
    };
    let edits = find::find(&tree, dialect, awaits, dots)?;
    if edits.is_empty() {
        return Ok(text.into());
    }
    edit::edit(text, is_module, edits)
        .map(Cow::Owned)
        .ok_or("an unusual form of `await`, `for await`, `yield*`, `using`, `import()` or `.name`")
}
