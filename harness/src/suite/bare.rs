//! Programs with no case around them.

use std::path::Path;

use loopcheck_core::{Host, Program, SourceKind};
use serde::Deserialize;

use super::file_kind::FileKind;
use crate::{InputError, ModelPool, error::read_text};

/// Code without any of these words is a valid module only if it is valid CommonJS.
const MODULE_WORDS: &[&str] = &["import", "export", "await", "require", "module", "__dirname", "__filename"];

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
