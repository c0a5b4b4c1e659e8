//! Tests for testharness.js. Each is a page that loads its program's own page in a frame.

use std::path::PathBuf;

use loopcheck_core::{Program, SourceKind};
use loopcheck_runtimes::markup;
use serde_json::Value;

use crate::Entry;

/// WPT takes nothing in a folder of this name for a test.
pub(super) const SUPPORT_FOLDER: &str = "resources";
pub(super) const SUPPORT: &[(&str, &str)] =
    &[("wpt.js", include_str!("wpt-browser.js")), ("format.js", loopcheck_runtimes::FORMAT_SCRIPT)];

const TEMPLATE: &str = include_str!("wpt.template");

/// Lets the test take the frame's console before anything else is parsed.
const OPENING: &str = "<!doctype html><meta charset=utf-8><script>frameElement.prepare()</script>";

/// Why testharness.js alone cannot run `program`.
pub(super) fn lack(program: &Program) -> Option<&'static str> {
    if !program.input.is_empty() || !program.answers.is_empty() {
        Some("it needs a real user's input")
    } else if program.hidden {
        Some("it needs a hidden page")
    } else if program.watch != Default::default() {
        Some("it watches paints or layouts")
    } else if program.is_typescript {
        Some("it is TypeScript")
    } else {
        None
    }
}

/// `root` is the way from the test to the output folder.
pub(super) fn files(entry: &Entry, case: Value, root: &str) -> Vec<(PathBuf, String)> {
    let program = &entry.case.program;
    let mut beside = program.files.clone();
    let body = match program.kind {
        SourceKind::Html => program.source.clone(),
        kind => {
            if !markup::can_stand_inline(&program.source) {
                beside.insert(markup::SCRIPT_NAME.to_owned(), program.source.clone());
            }
            format!("<body>{}{}", program.html, markup::script_element(&program.source, kind))
        }
    };
    beside.insert("main.html".to_owned(), format!("{OPENING}{body}"));

    let folder: PathBuf = [SUPPORT_FOLDER, "cases", &entry.id].iter().collect();
    let mut files: Vec<_> = beside.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    // In JSON a `<` stands only inside a string, and there it could end the script element.
    let case = format!("{case:#}").replace('<', "\\u003c");
    let page = TEMPLATE.replace("{root}", root).replace("{case}", &case);
    files.push((format!("{}.html", entry.id).into(), page));
    files
}
