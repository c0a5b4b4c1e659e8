//! What an engine lacks. A program that needs it is unsupported there, and does not fail.

use loopcheck_core::{EngineInfo, Host, Program, RunError, SourceKind};

/// A command says that it lacks something by a line of standard error that starts with this.
const LACKS_PREFIX: &str = "loopcheck: lacks ";

/// The globals of Node and of browsers that ordering programs use. If a program dies for want of
/// one, an imitation lacks it; any other ReferenceError is the program's own.
const SHARED_GLOBALS: &[&str] = &[
    "AbortController",
    "AbortSignal",
    "BroadcastChannel",
    "Event",
    "EventTarget",
    "MessageChannel",
    "clearInterval",
    "clearTimeout",
    "fetch",
    "performance",
    "queueMicrotask",
    "setInterval",
    "setTimeout",
];
const NODE_GLOBALS: &[&str] = &["clearImmediate", "process", "require", "setImmediate"];
const BROWSER_GLOBALS: &[&str] = &[
    "MutationObserver",
    "document",
    "postMessage",
    "requestAnimationFrame",
    "requestIdleCallback",
    "window",
];

/// The refusal of an engine that lacks `what`.
pub(crate) fn lacking(engine: &EngineInfo, what: &str) -> RunError {
    RunError::Unsupported(format!("{} lacks {what}", engine.id))
}

/// The first thing that `program` needs and that no process can give. One that takes a page has a document.
pub(super) fn beyond_a_process(program: &Program, takes_page: bool) -> Option<&'static str> {
    let gaps = [
        ("a user's input (`input`)", !program.input.is_empty()),
        ("a user's answers (`answers`)", !program.answers.is_empty()),
        ("hidden pages (`hidden`)", program.hidden),
        ("paints and layouts (`watch`)", program.watch != Default::default()),
        ("a document (`html`)", !takes_page && !program.html.is_empty()),
        ("whole pages", !takes_page && program.kind == SourceKind::Html),
    ];
    gaps.into_iter().find(|(_, applies)| *applies).map(|(gap, _)| gap)
}

/// What a command says that it lacks.
pub(super) fn reported(stderr: &str) -> Option<&str> {
    stderr.lines().find_map(|line| line.strip_prefix(LACKS_PREFIX))
}

/// The global of `host` that the first ReferenceError names, for a program of this kind.
pub(super) fn missing_global(stderr: &str, host: Host, kind: SourceKind) -> Option<&str> {
    let (_, message) = stderr.lines().find_map(|line| line.split_once("ReferenceError: "))?;
    let own_globals = if host.is_node() { NODE_GLOBALS } else { BROWSER_GLOBALS };
    message.split(|letter: char| !letter.is_alphanumeric()).find(|word| {
        let should_exist = *word != "require" || kind == SourceKind::Script;
        should_exist && (SHARED_GLOBALS.contains(word) || own_globals.contains(word))
    })
}
