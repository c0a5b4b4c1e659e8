//! Programs with no case around them.

use std::path::Path;

use loopcheck_core::{Host, Program, SourceKind};
use serde::Deserialize;

use super::file_kind::FileKind;
use crate::{HostKey, InputError, ModelPool, error::read_text};

/// Code without any of these words is a valid module only if it is valid CommonJS.
const MODULE_WORDS: &[&str] = &["import", "export", "await", "require", "module", "__dirname", "__filename"];

const NODE_ONLY: &[&str] = &[
    "require(",
    "process.",
    "setImmediate(",
    "Buffer.",
    "module.exports",
    "__dirname",
    "__filename",
    "node:",
];

const BROWSER_ONLY: &[&str] = &[
    "document.",
    "window.",
    "scheduler.",
    "requestAnimationFrame(",
    "requestIdleCallback(",
    "MutationObserver(",
    "ResizeObserver(",
    "IntersectionObserver(",
    "addEventListener(",
    "postMessage(",
    "onmessage",
    "reportError(",
];

pub(super) struct BareProgram {
    pub program: Program,
    /// Only its syntax says that it is an ES module.
    pub is_detected_module: bool,
}

pub(super) fn load(
    path: &Path,
    source: String,
    file: FileKind,
    model: &ModelPool,
) -> Result<BareProgram, InputError> {
    // Node follows links before it looks for a package.json or for neighbours.
    let real_path = path.canonicalize().map_err(|error| InputError::new(path, error))?;
    let declared = match file {
        FileKind::CommonJs => Some(SourceKind::Script),
        FileKind::Module => Some(SourceKind::Module),
        FileKind::Html => Some(SourceKind::Html),
        FileKind::Js | FileKind::Yaml => package_type(&real_path)?,
    };
    let is_typescript = path
        .extension()
        .is_some_and(|extension| ["ts", "cts", "mts"].iter().any(|ts| extension.eq_ignore_ascii_case(ts)));
    let kind = declared.unwrap_or_default();
    let mut program = Program { kind, is_typescript, path: Some(real_path), ..Program::script(source) };
    let is_detected_module = declared.is_none() && has_module_syntax(&program, model);
    if is_detected_module {
        program.kind = SourceKind::Module;
    }
    Ok(BareProgram { program, is_detected_module })
}

/// What the nearest package.json says that `.js` files are.
fn package_type(program: &Path) -> Result<Option<SourceKind>, InputError> {
    #[derive(Deserialize)]
    struct Package {
        #[serde(default, rename = "type")]
        kind: serde_json::Value,
    }

    let folders = program.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    let Some(file) = folders.map(|folder| folder.join("package.json")).find(|file| file.is_file()) else {
        return Ok(None);
    };
    let text = read_text(&file)?;
    let package: Package = serde_json::from_str(&text)
        .map_err(|error| InputError::new(&file, &error).at(&text, error.line(), error.column()))?;
    Ok(match package.kind.as_str() {
        Some("module") => Some(SourceKind::Module),
        Some("commonjs") => Some(SourceKind::Script),
        _ => None,
    })
}

/// Like Node, tries CommonJS first. If neither reading parses, the one that gets further is likely meant.
pub(super) fn has_module_syntax(script: &Program, model: &ModelPool) -> bool {
    let first_error = |program: &Program| match model.parse_embedded(program, Host::NEWEST_NODE) {
        Err(crate::ModelError::Syntax(error)) => Some((error.line, error.column)),
        _ => None,
    };
    MODULE_WORDS.iter().any(|word| script.source.contains(word))
        && first_error(script).is_some_and(|as_script| {
            let module = Program { kind: SourceKind::Module, ..script.clone() };
            first_error(&module).is_none_or(|as_module| as_module > as_script)
        })
}

/// The hosts that a program seems to be written for: a default, which `--host` overrides.
pub(super) fn likely_hosts(program: &Program) -> HostKey {
    if program.part_for_a_page().is_some() {
        return HostKey::Only(Host::Browser);
    }
    if program.is_typescript {
        return HostKey::Node;
    }
    let source = &program.source;
    let is_cjs = program.path.as_deref().and_then(FileKind::of) == Some(FileKind::CommonJs);
    let uses_any = |globals: &[&str]| globals.iter().any(|global| uses(source, global));
    match (is_cjs || uses_any(NODE_ONLY) || imports_a_package(source), uses_any(BROWSER_ONLY)) {
        (true, false) => HostKey::Node,
        (false, true) => HostKey::Only(Host::Browser),
        _ => HostKey::Every,
    }
}

/// Whether `global` starts an expression outside a line comment, and no `typeof` tests for it.
fn uses(source: &str, global: &str) -> bool {
    let continues_a_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let in_line =
        |line: &str| line.match_indices(global).any(|(at, _)| !line[..at].ends_with(continues_a_name));
    source.contains(global)
        && !source.contains(&format!("typeof {}", global.trim_end_matches(['.', '('])))
        && source.lines().filter_map(|line| line.split("//").next()).any(in_line)
}

/// A page without an import map cannot import a bare name.
fn imports_a_package(source: &str) -> bool {
    let imports = source
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("import ") || line.starts_with("} from"));
    imports
        .filter_map(|line| line.split(['\'', '"']).nth(1))
        .any(|name| !name.starts_with(['.', '/']) && !name.contains("://"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_follow_the_globals_in_use() {
        let browser = HostKey::Only(Host::Browser);
        for (source, hosts) in [
            ("setTimeout(f)", HostKey::Every),
            ("process.nextTick(f)", HostKey::Node),
            ("import limit from 'p-limit'", HostKey::Node),
            ("import a from './a.js'", HostKey::Every),
            ("requestAnimationFrame(f) // unlike setImmediate()", browser),
            ("postMessage(1, '*')", browser),
            ("port.postMessage(1); subprocess.run()", HostKey::Every),
            ("if (typeof setImmediate === 'function') setImmediate(f)", HostKey::Every),
        ] {
            assert_eq!(likely_hosts(&Program::script(source)), hosts, "{source}");
        }
    }
}
