//! Tests for `node:test`. Each is one file that holds its program.

use std::path::PathBuf;

use serde_json::{Map, Value};

use crate::Entry;

pub(super) const SUPPORT_FOLDER: &str = "support";
pub(super) const SUPPORT: &[(&str, &str)] = &[("node.mjs", include_str!("node.mjs"))];

const TEMPLATE: &str = include_str!("node-test.template");

/// `root` is the way from the test to the output folder.
pub(super) fn file(entry: &Entry, mut case: Value, root: &str) -> (PathBuf, String) {
    let program = &entry.case.program;
    // A list of lines reads better than one long string.
    let lines = |text: &str| Value::from(text.split('\n').collect::<Vec<_>>());
    let mut files: Map<_, _> = program.files.iter().map(|(name, text)| (name.clone(), lines(text))).collect();
    files.insert(program.file_name().to_owned(), lines(&program.source));
    case["main"] = program.file_name().into();
    case["files"] = files.into();
    let text = TEMPLATE.replace("{root}", root).replace("{case}", &format!("{case:#}"));
    (format!("{}.test.mjs", entry.id).into(), text)
}
