//! Small changes to a source, where Boa and the host's engine would differ, and the refusal of
//! what no change mends.
//!
//! No line moves. Most changes wrap one expression in a call to a hidden global, which `shims` has.

mod bindings;
mod bodies;
mod checks;
mod edit;
mod exits;
mod faults;
mod host;
mod observed;
mod simple;
mod undeclared;
mod unused;
mod variables;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use boa_engine::interner::Interner;
use loopcheck_core::Host;
use rustc_hash::FxHashMap;

use super::{
    dialect::Dialect,
    facts::Facts,
    syntax::{self, Unparsed},
    tree::Tree,
};
pub(super) use bodies::BodyStarts;
use edit::Edits;
pub(super) use edit::{HIDDEN_DOT, HIDDEN_GLOBAL, Refusal};
pub(super) use simple::is_simple_source;
pub(super) use variables::Variables;

/// Past this many bytes of sources, what is known of them is forgotten.
const MOST_REMEMBERED: usize = 32 << 20;

/// The precautions that the program's other sources have called for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Taken {
    pub uncached_reads: bool,
    pub watched_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Options {
    pub is_module: bool,
    pub dialect: Dialect,
    pub precautions: Taken,
    /// The host, if a recording is kept.
    pub traced_on: Option<Host>,
    pub is_observed: bool,
}

#[derive(Clone)]
pub(super) struct Rewritten {
    pub text: Arc<str>,
    pub facts: Arc<Facts>,
    /// If it can be observed, the variables that it uses with no call to show it.
    pub unobserved: Option<Arc<Variables>>,
    pub body_starts: Arc<BodyStarts>,
}

#[derive(Clone)]
pub(super) enum Rejection {
    /// It has a syntax error.
    Invalid,
    Refused(Refusal),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Rejection::Refused(refusal)
    }
}

type Answer = Result<Rewritten, Rejection>;

#[derive(Default)]
struct Remembered {
    by_source: FxHashMap<String, Vec<(Options, Answer)>>,
    bytes: usize,
}

/// Each source is worked on once, and not in every run.
pub(super) fn apply(text: &str, options: Options) -> Answer {
    static REMEMBERED: LazyLock<Mutex<Remembered>> = LazyLock::new(Mutex::default);
    let remembered = || REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, answer)) =
        remembered().by_source.get(text).into_iter().flatten().find(|(known, _)| *known == options)
    {
        return answer.clone();
    }
    let mut answer = rewrite(text, options);
    // A trace would like the lines of awaits and errors, but must run the same program even without them.
    if options.traced_on.is_some() && answer.is_err() {
        answer = rewrite(text, Options { traced_on: None, ..options });
    }
    let mut remembered = remembered();
    if remembered.bytes > MOST_REMEMBERED {
        *remembered = Remembered::default();
    }
    remembered.bytes += text.len();
    remembered.by_source.entry(text.to_owned()).or_default().push((options, answer.clone()));
    answer
}

fn rewrite(text: &str, options: Options) -> Answer {
    let Options { is_module, dialect, precautions, traced_on, is_observed } = options;
    let mut draft = Draft::parse(text, is_module)?;
    let mut facts = Facts::of(&draft.tree, &draft.interner);
    bindings::check(&draft.tree, &draft.interner)?;

    let mut edits = faults::find(&draft.tree, &draft.interner, facts.mentions(&["Proxy"]))?;
    let (exits, has_unclosed_yield) = exits::find(&draft.tree, text, is_module)?;
    facts.has_unclosed_yield = has_unclosed_yield;
    edits.extend(exits);
    if !facts.mentions(&["eval"]) {
        edits.extend(unused::find(&draft.tree));
    }
    draft.edit(&edits)?;

    let unobserved = if is_observed { draft.observe() } else { None };

    let is_watched = precautions.watched_text || facts.takes_error_text_unseen;
    draft.edit(&checks::find(&draft.tree, &draft.interner, is_watched))?;

    let awaits = traced_on.is_some() || dialect.is_node_10;
    let dots = precautions.uncached_reads || facts.reshapes_objects;
    let (edits, cached_pattern) = host::find(&draft.tree, &draft.interner, dialect, awaits, dots)?;
    facts.cached_pattern = cached_pattern;
    draft.edit(&edits)?;
    if let Some(host) = traced_on {
        draft.edit(&undeclared::find(&draft.tree, &draft.interner, host))?;
    }
    Ok(Rewritten {
        body_starts: Arc::new(BodyStarts::of(&draft.tree)),
        text: draft.text.into(),
        facts: Arc::new(facts),
        unobserved: unobserved.map(Arc::new),
    })
}

/// A source that is being changed, with its tree.
struct Draft {
    text: String,
    tree: Tree,
    interner: Interner,
}

impl Draft {
    fn parse(text: &str, is_module: bool) -> Result<Draft, Rejection> {
        let mut interner = Interner::default();
        match syntax::parse(text, is_module, &mut interner) {
            Ok((tree, text)) => Ok(Draft { text, tree, interner }),
            Err(Unparsed::Invalid(_)) => Err(Rejection::Invalid),
            Err(Unparsed::MayBeValid(error, what)) => {
                let what =
                    format!("{what}, which may be valid and which Boa cannot parse: {}", error.message);
                Err(Refusal { what, line: error.line }.into())
            }
        }
    }

    /// Inserts the calls of an observed run. After `None`, no run of this source may count.
    fn observe(&mut self) -> Option<Variables> {
        let (edits, unobserved) = observed::find(&self.tree, &self.interner)?;
        let statements = observed::count_statements(&self.tree);
        self.edit(&edits).ok()?;
        (observed::count_statements(&self.tree) == statements).then_some(unobserved)
    }

    fn edit(&mut self, edits: &Edits) -> Result<(), Refusal> {
        let Some((first, _)) = edits.first() else { return Ok(()) };
        let unusual =
            |line| Refusal { what: "an unusual form of code that the model has to rewrite".to_owned(), line };
        self.text = edit::edit(&self.text, edits).ok_or_else(|| unusual(first.line().unwrap_or(1)))?;
        let is_module = matches!(self.tree, Tree::Module(_));
        self.tree = Tree::parse_with(&self.text, is_module, &mut self.interner)
            .map_err(|error| unusual(error.line))?;
        Ok(())
    }
}
