//! The page that holds a program, read once for all its runs.

use std::{
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use dom_query::{Document, NodeRef};
use loopcheck_core::{Program, SourceKind, SyntaxError};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use crate::js::{Declared, check_module, check_script, declared_names};

/// <https://mimesniff.spec.whatwg.org/#javascript-mime-type>
const JAVASCRIPT_TYPES: &[&str] = &[
    "application/ecmascript",
    "application/javascript",
    "application/x-ecmascript",
    "application/x-javascript",
    "text/ecmascript",
    "text/javascript",
    "text/javascript1.0",
    "text/javascript1.1",
    "text/javascript1.2",
    "text/javascript1.3",
    "text/javascript1.4",
    "text/javascript1.5",
    "text/jscript",
    "text/livescript",
    "text/x-ecmascript",
    "text/x-javascript",
];

/// What a script element asks for.
#[derive(Debug, Clone)]
pub(crate) struct Script {
    pub code: Code,
    pub is_module: bool,
    pub is_async: bool,
    pub is_deferred: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Code {
    /// The text is preceded by as many blank lines as keep its line numbers.
    Inline {
        text: String,
        path: PathBuf,
    },
    External(String),
}

/// A node that the parser inserts.
pub(crate) struct Parsed {
    pub script: Option<Script>,
    /// Whether it is neither a script, nor white space.
    pub is_content: bool,
}

pub(crate) struct Page {
    pub program: Program,
    markup: String,
    /// In document order. The text of a script comes with its element.
    pub nodes: Vec<Parsed>,
    /// Whether any element has an attribute such as `onclick`.
    pub has_handlers: bool,
    pub has_links: bool,
    /// The first thing in the markup that is not modelled.
    pub unsupported: Option<String>,
    /// By the text of a script.
    declarations: Mutex<FxHashMap<String, Arc<Declared>>>,
}

impl Script {
    /// "Prepare the script element", as far as its attributes go. `None` if it does not run.
    pub fn of(element: &NodeRef) -> Option<Script> {
        let kind = element.attr_or("type", "").trim().to_ascii_lowercase();
        let is_module = kind == "module";
        let is_classic = kind.is_empty() || JAVASCRIPT_TYPES.contains(&kind.as_str());
        let code = match element.attr("src") {
            Some(address) => Code::External(address.to_string()),
            None => Code::Inline {
                text: element.immediate_text().to_string(),
                path: PathBuf::from("(script element)"),
            },
        };
        let can_wait = is_module || matches!(code, Code::External(_));
        let is_async = can_wait && element.has_attr("async");
        let is_deferred = can_wait && !is_async && (is_module || element.has_attr("defer"));
        let runs = element.has_name("script") && (is_module || (is_classic && !element.has_attr("nomodule")));
        runs.then_some(Script { code, is_module, is_async, is_deferred })
    }
}

/// The nodes of a document in the order of [`Page::nodes`].
pub(super) fn parsed_nodes(document: &Document) -> Vec<NodeRef<'_>> {
    let mut nodes = document.root().descendants();
    nodes.retain(|node| !node.parent().is_some_and(|parent| parent.has_name("script")));
    nodes
}

/// The model inserts markup in its final shape, so a script must not run before a repair is made.
///
/// Ids grow as the parser makes nodes. One that it has put ahead of an older node is a repair.
fn repair_after_a_script(nodes: &[NodeRef]) -> Option<String> {
    let first_script = nodes.iter().filter(|node| node.has_name("script")).map(|node| node.id).min()?;
    let is_repair = |pair: &[NodeRef]| pair[0].id > pair[1].id && pair[0].id > first_script;
    nodes
        .windows(2)
        .any(is_repair)
        .then(|| "misnested markup that the parser repairs after a script".to_owned())
}

impl Page {
    /// `unmodelled` tells what an element has that is not modelled.
    pub fn new(program: &Program, unmodelled: fn(&NodeRef) -> Option<String>) -> Page {
        let source = program.source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let markup = match program.kind {
            SourceKind::Html => format!("<!doctype html>{source}"),
            SourceKind::Script => format!("<!doctype html><body>{}<script></script>", program.html),
            SourceKind::Module => {
                format!("<!doctype html><body>{}<script type=module></script>", program.html)
            }
        };
        let document = Document::from(markup.as_str());
        let elements = parsed_nodes(&document);
        let parsed = |node: &NodeRef| {
            let script = node.has_name("script").then(|| Script::of(node)).flatten();
            Parsed { is_content: script.is_none() && (!node.is_text() || node.is_nonempty_text()), script }
        };
        let mut page = Page {
            program: program.clone(),
            nodes: elements.iter().map(parsed).collect(),
            has_handlers: elements
                .iter()
                .flat_map(NodeRef::attrs)
                .any(|attribute| attribute.name.local.starts_with("on")),
            has_links: elements.iter().any(|element| element.has_name("link")),
            unsupported: elements.iter().find_map(unmodelled).or_else(|| repair_after_a_script(&elements)),
            markup,
            declarations: Mutex::default(),
        };
        page.place_scripts(source);
        page
    }

    /// Ties the inline scripts to their lines in the program's source.
    fn place_scripts(&mut self, source: String) {
        let entry = PathBuf::from(self.program.file_name());
        if self.program.kind != SourceKind::Html {
            match self.nodes.last_mut().and_then(|node| node.script.as_mut()) {
                Some(script) => script.code = Code::Inline { text: source, path: entry },
                None => self.unsupported = Some("`html` that leaves a tag or a comment open".to_owned()),
            }
            return;
        }
        let mut from = 0;
        for script in self.nodes.iter_mut().filter_map(|node| node.script.as_mut()) {
            if let Code::Inline { text, path } = &mut script.code
                && let Some(found) = source[from..].find(&format!(">{text}</"))
            {
                let before = &source[..=from + found];
                from = before.len() + text.len();
                let column = before.chars().rev().take_while(|character| *character != '\n').count();
                *text = format!("{}{}{text}", "\n".repeat(before.matches('\n').count()), " ".repeat(column));
                path.clone_from(&entry);
            }
        }
    }

    /// Whether a user clicks or types.
    pub fn has_input(&self) -> bool {
        !self.program.input.is_empty()
    }

    /// The whole document, as it would be if no script ran.
    pub fn parse(&self) -> Document {
        let document = Document::from(self.markup.as_str());
        if self.program.kind != SourceKind::Html
            && let Some(script) = parsed_nodes(&document).pop()
        {
            script.set_text(self.program.source.as_str());
        }
        document
    }

    pub fn check_syntax(&self) -> Result<(), SyntaxError> {
        self.nodes.iter().filter_map(|node| node.script.as_ref()).try_for_each(|script| match &script.code {
            Code::Inline { text, path } if path == Path::new(self.program.file_name()) => {
                if script.is_module { check_module(text) } else { check_script(text) }
            }
            _ => Ok(()),
        })
    }

    /// What a classic script declares. Each is parsed for this once, and not in every run.
    pub fn declared_by(&self, script: &str) -> Arc<Declared> {
        let mut known = self.declarations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(declared) = known.get(script) {
            return declared.clone();
        }
        let declared = Arc::new(declared_names(script));
        known.insert(script.to_owned(), declared.clone());
        declared
    }

    /// The text of a file beside the page.
    pub fn read(&self, file: &Path) -> Option<String> {
        let bytes = self.program.site_file(file.to_str()?)?;
        Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
    }
}

/// The file that an address in the file `referrer` names. `None` unless the address is a plain
/// path that stays beside the page, whose folder is the root of its site.
pub(super) fn resolve(address: &str, referrer: &Path) -> Option<PathBuf> {
    let path = address.split(['?', '#']).next()?;
    let path = percent_decode_str(path).decode_utf8().ok()?;
    if path.is_empty() || path.ends_with('/') || path.contains([':', '\\']) || path.trim() != path {
        return None;
    }
    let from_root = path.strip_prefix('/').map(PathBuf::from);
    let mut file = PathBuf::new();
    for part in from_root.unwrap_or_else(|| referrer.with_file_name("").join(&*path)).components() {
        match part {
            Component::Normal(name) => file.push(name),
            Component::CurDir => {}
            Component::ParentDir if file.pop() => {}
            _ => return None,
        }
    }
    Some(file)
}
