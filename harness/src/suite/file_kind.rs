//! What a file's name says that it holds.

use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Yaml,
    Js,
    CommonJs,
    Module,
    Html,
}

impl FileKind {
    pub(super) const HINT: &str =
        "a case is a .yaml or .yml file, and a program is .js, .cjs, .mjs, .ts, .cts, .mts or .html";

    pub(crate) fn of(path: &Path) -> Option<FileKind> {
        let name = path.file_name()?.to_string_lossy();
        if [".d.ts", ".d.cts", ".d.mts"].iter().any(|declarations| name.ends_with(declarations)) {
            return None;
        }
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "yaml" | "yml" => Some(FileKind::Yaml),
            "js" | "ts" => Some(FileKind::Js),
            "cjs" | "cts" => Some(FileKind::CommonJs),
            "mjs" | "mts" => Some(FileKind::Module),
            "html" | "htm" => Some(FileKind::Html),
            _ => None,
        }
    }
}
