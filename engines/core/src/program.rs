//! What engines run.

use std::{collections::BTreeMap, fs, path::PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ServedFiles;

/// A piece of JavaScript with everything that it needs around it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// The entry point's text.
    pub source: String,
    /// How to read `source`.
    pub kind: SourceKind,
    /// Whether `source` is TypeScript, which only Node runs.
    pub is_typescript: bool,
    /// Whether it is one of loopcheck's own cases, on which the embedded executor is known to be right.
    pub is_built_in: bool,
    /// Where `source` is stored, for a bare program. It then runs in place, with its neighbours.
    pub path: Option<PathBuf>,
    /// The page's body, which the program's script element follows.
    pub html: String,
    /// What the user does after the `load` event, in order.
    pub input: Vec<Input>,
    /// What the user answers to each `confirm` and `prompt`, in order: `ok`, `cancel`, or a text to
    /// type. Once these run out, the answer is `ok`.
    pub answers: Vec<String>,
    /// Whether the page is hidden throughout.
    pub hidden: bool,
    /// Files beside the program, by relative path.
    pub files: BTreeMap<String, String>,
    /// Rendering work that appears in the log.
    pub watch: Watch,
    /// What [`Program::site_file`] has read from beside `path`.
    #[serde(skip)]
    pub served: ServedFiles,
}

/// How an entry point is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    /// A classic script in a browser, CommonJS in Node.
    #[default]
    Script,
    /// An ES module.
    Module,
    /// A whole page with its own script elements.
    Html,
}

/// Something that a real user does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// Presses and releases the mouse on the first element that matches this selector.
    Click(String),
    /// Presses and releases this key, named as in `KeyboardEvent.key`, on the focused element.
    Key(String),
}

/// Rendering work that appears in the log.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Watch {
    /// A selector. A frame that shows new text in that element logs `[paint] TEXT`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paint: Option<String>,
    /// Each read of geometry that forces a layout logs `[layout]`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub layout: bool,
}

impl Program {
    /// A classic script, or a CommonJS module.
    pub fn script(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    /// An ES module.
    pub fn module(source: impl Into<String>) -> Self {
        Self { kind: SourceKind::Module, ..Self::script(source) }
    }

    /// The entry point's file name: its own, or the one that every engine gives it.
    pub fn file_name(&self) -> &str {
        let stored = self.path.as_deref().and_then(|path| path.file_name()?.to_str());
        stored.unwrap_or(match self.kind {
            SourceKind::Script if self.is_typescript => "main.ts",
            SourceKind::Module if self.is_typescript => "main.mts",
            SourceKind::Script => "main.cjs",
            SourceKind::Module => "main.mjs",
            SourceKind::Html => "main.html",
        })
    }

    /// A file of the page's site, by its path from the root: one of `files`, or one in the folder of
    /// a bare program or below it. A link that leads out of that folder is not followed.
    pub fn site_file(&self, name: &str) -> Option<Vec<u8>> {
        if let Some(text) = self.files.get(name) {
            return Some(text.clone().into_bytes());
        }
        let folder = std::path::absolute(self.path.as_ref()?).ok()?.parent()?.canonicalize().ok()?;
        let file = folder.join(name).canonicalize().ok()?;
        if !file.starts_with(folder) || !file.is_file() {
            return None;
        }
        let bytes = fs::read(file).ok()?;
        self.served.add([name.to_owned()]);
        Some(bytes)
    }

    /// The part of the program that only a browser has, if any.
    pub fn part_for_a_page(&self) -> Option<&'static str> {
        if self.kind == SourceKind::Html || !self.html.is_empty() {
            Some("a page")
        } else if !self.input.is_empty() || !self.answers.is_empty() {
            Some("a user's input")
        } else if self.hidden || self.watch != Watch::default() {
            Some("rendering")
        } else {
            None
        }
    }
}

/// A program that does not parse.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// The line in [`Program::source`], from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}
