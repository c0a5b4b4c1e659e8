//! The document that holds a program.

use loopcheck_core::{Program, SourceKind};

use crate::markup;

/// Lets the runner take hold of the window before anything else is parsed. It then removes itself.
const OPENING: &str = "<!doctype html><script>frameElement.prepare()</script>";
/// Tells the runner that the program is running, even if it calls nothing.
const ANNOUNCE: &str = "window.frameElement.enter();";

/// The page in two parts: up to the program, and the program. Nothing follows its script element,
/// since a mutation observer would see it.
pub(super) fn parts(program: &Program) -> [String; 2] {
    match program.kind {
        SourceKind::Html => [OPENING.to_owned(), program.source.trim_start_matches('\u{feff}').to_owned()],
        kind => [format!("{OPENING}<body>{}", program.html), markup::script_element(&script(program), kind)],
    }
}

/// The whole page, for a frame that something else than the runner has taken hold of.
pub(super) fn without_runner(program: &Program) -> String {
    parts(program).concat().replacen(OPENING, "<!doctype html>", 1)
}

/// The text of the program's script element.
pub(super) fn script(program: &Program) -> String {
    let source = program.source.trim_start_matches('\u{feff}');
    match program.kind {
        // Top-level `await` may never reach the end of a module.
        SourceKind::Module if source.starts_with("#!") => format!("{ANNOUNCE}//{source}"),
        SourceKind::Module => format!("{ANNOUNCE}{source}"),
        // Nothing may stand before a script's "use strict".
        _ => format!("{source}\n;{ANNOUNCE}"),
    }
}
