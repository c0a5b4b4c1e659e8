//! One production of the grammar: a piece of JavaScript with holes in it.
//!
//! In a form's `code`, `#` is the number of its variable, and backticks enclose a hole: a kind,
//! and then perhaps the words that lines printed inside it start with.
//!
//! | Hole | Is filled with |
//! |---|---|
//! | `fn` | an arrow function that prints a line |
//! | `do`, `async` | statements that start by printing a line; in `async` they may await |
//! | `more` | at least one statement, with no line of its own |
//! | `module`, `commonjs`, `classic` | the name of a file that holds such statements |
//! | `label` | a string that is unique in the program |
//! | any other word | one form of that `sort` |
//!
//! A form runs each of its holes at most once, and ends whatever it starts. That is why every
//! program terminates and prints no line twice, however the shrinker rearranges it.

use serde::Deserialize;

/// A statement or an expression that programs can contain.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Form {
    pub code: Template,
    /// The holes that it fills. Without one, it is a statement.
    pub sort: Option<String>,
    /// A statement with a tag appears only where `first`, `next`, `later` or `inside` calls for it.
    pub tag: Option<String>,
    /// Tags of statements for the start of the program, such as a listener for errors.
    pub first: Vec<String>,
    /// Tags of the statements that follow directly. `maybe TAG` is there half of the time.
    pub next: Vec<String>,
    /// Tags of statements for anywhere further on.
    pub later: Vec<String>,
    /// Tags of statements for its own callbacks, or those of `next`.
    pub inside: Vec<String>,
    /// The kind of variable that it makes for its callbacks and for the statements after it.
    pub binds: Option<String>,
    /// The kind of variable that it refers to.
    pub uses: Option<String>,
    /// A line for the top of the program.
    pub declares: Option<String>,
    /// The names of what else the program must have, such as imports and elements.
    pub needs: Vec<String>,
    pub within: Within,
    /// The first major version of Node that has it.
    pub since: u32,
    /// How often it is picked, against the others that fit.
    pub weight: u32,
    /// Whether it is so basic that the shrinker tries it in place of any other statement.
    pub plain: bool,
    /// The API that it belongs to. Common forms have none.
    #[serde(skip)]
    pub api: Option<usize>,
    /// Its place in the grammar. The shrinker prefers earlier forms.
    #[serde(skip)]
    pub rank: usize,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            code: Template::default(),
            sort: None,
            tag: None,
            first: Vec::new(),
            next: Vec::new(),
            later: Vec::new(),
            inside: Vec::new(),
            binds: None,
            uses: None,
            declares: None,
            needs: Vec::new(),
            within: Within::Anything,
            since: 0,
            weight: 10,
            plain: false,
            api: None,
            rank: 0,
        }
    }
}

impl Form {
    pub fn names_variable(&self) -> bool {
        self.code.texts.iter().any(|text| text.contains('#'))
    }
}

/// Where a statement can stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Within {
    Anything,
    /// Where `await` is allowed.
    Async,
    /// Last in its block.
    End,
    /// Directly in the entry point.
    Top,
    /// Among the imports of an entry point that is a module.
    Imports,
    /// In an entry point that is not a module.
    Script,
    /// In the page, ahead of the entry point.
    Page,
}

/// Text and holes, in turn.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
pub(super) struct Template {
    /// The text before each hole, and after the last.
    pub texts: Vec<String>,
    pub holes: Vec<Hole>,
}

impl From<String> for Template {
    fn from(code: String) -> Self {
        let pieces = || code.trim_end().split('`');
        Self {
            texts: pieces().step_by(2).map(str::to_owned).collect(),
            holes: pieces().skip(1).step_by(2).map(Hole::new).collect(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Hole {
    pub kind: HoleKind,
    /// What lines printed inside start with, if not the same as outside.
    pub label: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum HoleKind {
    Function,
    Do,
    Async,
    More,
    File { extension: &'static str },
    Label,
    Sort(String),
}

impl Hole {
    fn new(text: &str) -> Self {
        let (kind, label) = text.split_once(' ').map_or((text, None), |(kind, label)| (kind, Some(label)));
        let kind = match kind {
            "fn" => HoleKind::Function,
            "do" => HoleKind::Do,
            "async" => HoleKind::Async,
            "more" => HoleKind::More,
            "module" => HoleKind::File { extension: "mjs" },
            "commonjs" => HoleKind::File { extension: "cjs" },
            "classic" => HoleKind::File { extension: "js" },
            "label" => HoleKind::Label,
            sort => HoleKind::Sort(sort.to_owned()),
        };
        Self { kind, label: label.map(str::to_owned) }
    }

    /// Whether it holds a list of statements.
    pub fn is_block(&self) -> bool {
        !matches!(self.kind, HoleKind::Label | HoleKind::Sort(_))
    }

    pub fn sort(&self) -> Option<&str> {
        match &self.kind {
            HoleKind::Sort(sort) => Some(sort),
            _ => None,
        }
    }
}
