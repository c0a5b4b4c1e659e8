//! The page that holds a program.

use loopcheck_core::{Program, SourceKind};

/// Lets the runner take hold of the window before anything else is parsed. It then removes itself.
const OPENING: &str = "<!doctype html><script>frameElement.prepare()</script>";
/// Tells the runner that the program is running, even if it calls nothing.
const ANNOUNCE: &str = "window.frameElement.enter();";

/// The name under which a program is served when it cannot stand inline.
pub(super) const SCRIPT_NAME: &str = ".loopcheck-main.js";

/// The page in two parts: up to the program, and the program. Nothing follows its script element,
/// since a mutation observer would see it.
pub(super) fn page(program: &Program) -> [String; 2] {
    let kind = match program.kind {
        SourceKind::Html => {
            return [OPENING.to_owned(), program.source.trim_start_matches('\u{feff}').to_owned()];
        }
        SourceKind::Script => "",
        SourceKind::Module => " type=module",
    };
    let element = match is_safe_inline(&program.source) {
        true => format!("<script{kind}>{}</script>", script(program)),
        false => format!("<script{kind} src={SCRIPT_NAME}></script>"),
    };
    [format!("{OPENING}<body>{}", program.html), element]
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

/// Whether the page may have scripts besides the one of [`script`].
pub(super) fn has_other_scripts(program: &Program) -> bool {
    program.kind == SourceKind::Html || program.html.to_lowercase().contains("<script")
}

/// Whether the HTML parser would hand `source` over unchanged.
fn is_safe_inline(source: &str) -> bool {
    let source = source.to_lowercase();
    !["</script", "<!--", "\0"].iter().any(|mark| source.contains(mark))
}
