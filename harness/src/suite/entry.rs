//! One case, and the file that it came from.

use std::path::{Path, PathBuf};

use loopcheck_core::{Basis, Host, Program, SourceKind, UnknownName};

use super::{
    bare::{self, BareProgram},
    file_kind::FileKind,
    likely_hosts::likely_hosts,
};
use crate::{Case, HostKey, InputError, ModelError, ModelPool, error::read_text, model::users_node, yaml};

/// In place of a file, this and an id name a built-in case.
const BUILT_IN_PREFIX: &str = "builtin:";

/// A case or a bare program, with its id and its file.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Its path within the suite, without the extension.
    pub id: String,
    /// Its file as the user typed it, or `builtin:ID`.
    pub path: PathBuf,
    /// What the file holds.
    pub case: Case,
    pub(super) origin: Origin,
}

#[derive(Debug, Clone)]
pub(super) enum Origin {
    /// A built-in case, with this text.
    BuiltIn(&'static str),
    /// A user's case, with this text.
    Yaml(String),
    Bare {
        /// It is an ES module only by its syntax, which older versions of Node do not look at.
        is_detected_module: bool,
    },
}

impl Entry {
    /// Reads a case, a bare program, or `builtin:ID`. The model tells whether a `.js` file is a module.
    pub fn load(path: &Path, model: &ModelPool) -> Result<Entry, InputError> {
        if let Some(id) = built_in_id(path) {
            let unknown =
                || InputError::new(path, UnknownName::new("case", id, built_in_files().map(|(id, _)| id)));
            let (_, text) = built_in_files().find(|(known, _)| *known == id).ok_or_else(unknown)?;
            return Self::built_in(id, text);
        }
        if path.is_dir() {
            return Err(InputError::new(path, "this is a folder; name a file in it"));
        }
        let text = read_text(path)?;
        let (case, origin) = match FileKind::of(path) {
            None => return Err(InputError::new(path, format!("unknown kind of file: {}", FileKind::HINT))),
            Some(_) if text.trim().is_empty() => return Err(InputError::new(path, "the file is empty")),
            Some(FileKind::Yaml) => (Case::from_yaml(path, &text)?, Origin::Yaml(text)),
            Some(kind) => {
                let BareProgram { program, is_detected_module } = bare::load(path, text, kind, model)?;
                (Case { program, ..Case::default() }, Origin::Bare { is_detected_module })
            }
        };
        let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Entry { id, path: path.to_owned(), case, origin })
    }

    pub(crate) fn built_in(id: &str, text: &'static str) -> Result<Entry, InputError> {
        let path = PathBuf::from(format!("{BUILT_IN_PREFIX}{id}"));
        let mut case = Case::from_yaml(&path, text)?;
        case.program.is_built_in = true;
        Ok(Entry { id: id.to_owned(), case, path, origin: Origin::BuiltIn(text) })
    }

    /// A bare program that is in no file.
    pub(crate) fn unsaved(id: &str, title: &str, source: &str) -> Entry {
        let case = Case { title: title.to_owned(), program: Program::script(source), ..Case::default() };
        Entry { id: id.to_owned(), path: id.into(), case, origin: Origin::Bare { is_detected_module: false } }
    }

    /// The same with other code, which still runs among the file's neighbours.
    pub(crate) fn with_source(&self, source: String, model: &ModelPool) -> Result<Entry, InputError> {
        let mut entry = self.clone();
        let program = &mut entry.case.program;
        if let Some(kind) = FileKind::of(&self.path).filter(|_| self.is_bare()) {
            // The new text may be a module where the old was not.
            let edited = bare::load(&self.path, source, kind, model)?;
            program.source = edited.program.source;
            program.kind = edited.program.kind;
            entry.origin = Origin::Bare { is_detected_module: edited.is_detected_module };
        } else if self.is_bare() {
            *program = Program::script(source);
            if bare::has_module_syntax(program, model) {
                program.kind = SourceKind::Module;
            }
        } else {
            program.is_built_in &= source == program.source;
            program.source = source;
        }
        Ok(entry)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::BuiltIn(_))
    }

    /// Whether its file's real path ends with `id`, but for the extension.
    pub(crate) fn is_stored_as(&self, id: &str) -> bool {
        !self.is_built_in()
            && self.path.canonicalize().is_ok_and(|path| path.with_extension("").ends_with(id))
    }

    /// Whether this is a program with no case around it.
    pub fn is_bare(&self) -> bool {
        matches!(self.origin, Origin::Bare { .. })
    }

    /// The case's title, or else its id.
    pub fn title(&self) -> &str {
        if self.case.title.is_empty() { &self.id } else { &self.case.title }
    }

    /// For `a/b/c`: `a`, `a/b` and `a/b/c`.
    pub(super) fn topics_and_id(&self) -> impl Iterator<Item = &str> {
        self.id.match_indices('/').map(|(end, _)| &self.id[..end]).chain([self.id.as_str()])
    }

    /// The hosts that it names or, if it names none, those whose APIs it seems to use.
    pub fn host_keys(&self) -> Vec<HostKey> {
        match self.case.expect.0.is_empty() {
            true => vec![likely_hosts(&self.case.program)],
            false => self.case.expect.0.keys().copied().collect(),
        }
    }

    /// The hosts on which the model runs it unless told otherwise.
    pub fn hosts(&self) -> Vec<Host> {
        let named = self.case.expect.hosts();
        if !named.is_empty() {
            return named.into_iter().collect();
        }
        let likely = HostKey::representatives(self.host_keys()).into_iter();
        likely.map(|host| if host.is_node() { users_node() } else { host }).collect()
    }

    /// Whether it is for `host`. If the user `chose` hosts, they replace the guess for a bare program.
    pub(crate) fn runs_on(&self, host: Host, chosen: &[HostKey]) -> bool {
        let among = |keys: &[HostKey]| keys.iter().any(|key| key.covers(host));
        let is_free = self.is_bare() && self.case.program.kind != SourceKind::Html;
        let is_own = || if host.is_subset() { self.is_for_subset(host) } else { among(&self.host_keys()) };
        match chosen {
            [] => is_own(),
            _ => among(chosen) && (is_free || is_own()),
        }
    }

    /// Whether it names a subset, or else is for browsers and rests only on the subset's rules.
    fn is_for_subset(&self, subset: Host) -> bool {
        if self.names(subset) {
            return true;
        }
        let case = &self.case;
        let mut wider = std::iter::successors(subset.superset(), |host| host.superset());
        let mut rules = case.rules.iter().filter(|rule| rule.holds_on(Host::Browser));
        wider.any(|host| self.host_keys().iter().any(|key| key.covers(host)))
            && case.program.part_for_a_page().is_none()
            && rules.all(|rule| rule.holds_on(subset))
            && case.basis_on(subset) != Some(Basis::Internal)
    }

    fn names(&self, host: Host) -> bool {
        self.case.expect.0.contains_key(&HostKey::Only(host))
    }

    /// Whether a case that a subset takes from a wider host uses something that the subset leaves out.
    /// It is then no case for that subset, whatever its rules.
    pub(crate) fn reaches_outside(&self, host: Host, model: &ModelPool) -> bool {
        if !host.is_subset() || self.is_bare() || self.names(host) {
            return false;
        }
        // What is refused in a browser too is a gap in the model, and says nothing of the host.
        let refusal = |host| model.first_refusal(&self.case.program, host);
        refusal(host).is_some_and(|reason| Some(reason) != refusal(Host::Browser))
    }

    /// What `host` lacks to load it at all.
    pub(crate) fn lack_of(&self, host: Host) -> Option<String> {
        const FIRST_TO_DETECT_MODULES: u32 = 20;
        let is_old = matches!(host, Host::Node(node) if node.major < FIRST_TO_DETECT_MODULES);
        (is_old && matches!(self.origin, Origin::Bare { is_detected_module: true }))
            .then(|| "module syntax in a .js file without \"type\": \"module\"; name it .mjs".to_owned())
    }

    /// Whether it is fit to run: a case expects something, and the program parses.
    pub(super) fn check(&self, model: &ModelPool) -> Result<(), InputError> {
        if !self.is_bare() && self.case.expect.0.is_empty() {
            let message = "a case needs `expect`; `loopcheck new` can work it out";
            return Err(InputError::new(&self.path, message));
        }
        let mut hosts = self.hosts();
        hosts.dedup_by_key(|host| host.is_node());
        let parse = |host| model.check_syntax(&self.case.program, host);
        hosts.into_iter().try_for_each(parse).map_err(|error| self.blame(&error))
    }

    /// The model's complaint about this program, pointing at the line of its file.
    pub fn blame(&self, error: &ModelError) -> InputError {
        let ModelError::Syntax(error) = error else { return InputError::new(&self.path, error) };
        let blamed = InputError::new(&self.path, format!("JavaScript syntax error: {error}"));
        let (line, column) = (error.line as usize, error.column as usize);
        let source = &self.case.program.source;
        let text = match &self.origin {
            Origin::BuiltIn(text) => *text,
            Origin::Yaml(text) => text.as_str(),
            Origin::Bare { .. } => return blamed.at(source, line, column),
        };

        let key = if self.case.program.kind == SourceKind::Html { "page" } else { "source" };
        let (start_line, start_column) = yaml::place_of_value(text, key).unwrap_or((1, 1));
        let sign = text.lines().nth(start_line - 1).and_then(|line| line.chars().nth(start_column - 1));
        if sign != Some('|') {
            return blamed.at(text, start_line, start_column);
        }
        let line = line.clamp(1, source.lines().count().max(1));
        let length = |text: &str, line: usize| text.lines().nth(line - 1).map_or(0, str::len);
        let indent = length(text, start_line + line).saturating_sub(length(source, line));
        blamed.at(text, start_line + line, indent + column)
    }

    /// The case as results show it.
    pub(crate) fn record(&self) -> loopcheck_reports::Case {
        loopcheck_reports::Case {
            title: self.title().to_owned(),
            path: self.path.display().to_string(),
            notes: self.case.notes.clone(),
            rules: self.case.rules.clone(),
            recorded: self.case.recorded.clone(),
            ..loopcheck_reports::Case::new(&self.id, &self.case.program)
        }
    }
}

/// What follows `builtin:`, if `path` starts with that.
pub(crate) fn built_in_id(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(BUILT_IN_PREFIX)
}

/// The id and the text of each built-in case.
pub(super) fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    loopcheck_cases::FILES.iter().map(|(file, text)| (file.trim_end_matches(".yaml"), *text))
}
