//! A program laid out on disk.

use std::{
    fs, io,
    path::{self, Component, Path, PathBuf},
};

use loopcheck_core::{Program, SourceKind};

use crate::{markup, scratch::Scratch};

/// The files of one run.
pub struct Stage {
    /// The file to run.
    pub entry: PathBuf,
    /// The working folder. A stored program keeps ours, as it would if the user ran it.
    pub folder: Option<PathBuf>,
    /// Holds the program's folder, unless that is the user's, and the run's output.
    pub scratch: Scratch,
}

impl Stage {
    /// Writes a program out, unless it is stored. With `as_page`, the entry is a page that holds it.
    pub fn new(program: &Program, as_page: bool) -> io::Result<Stage> {
        let scratch = Scratch::new()?;
        let needs_page = as_page && program.kind != SourceKind::Html;
        if let Some(stored) = program.path.as_ref().filter(|_| !needs_page) {
            return Ok(Stage { entry: path::absolute(stored)?, folder: None, scratch });
        }
        // The search for a package's settings stops here, short of any that lie above.
        fs::write(scratch.path().join("package.json"), "{}")?;
        let folder = scratch.path().join("case");
        fs::create_dir(&folder)?;
        for (name, text) in &program.files {
            write_inside(&folder, name, text)?;
        }
        let entry = if needs_page {
            write_inside(&folder, markup::SCRIPT_NAME, &program.source)?;
            let script = markup::script_element(&program.source, program.kind);
            let page = format!("<!doctype html><meta charset=utf-8><body>{}{script}", program.html);
            write_inside(&folder, "main.html", &page)?
        } else {
            write_inside(&folder, program.file_name(), &program.source)?
        };
        Ok(Stage { entry, folder: Some(folder), scratch })
    }

    /// Leaves the temporary folder out of the paths in `text`, so that runs which fail alike read alike.
    pub(super) fn shorten_paths(&self, text: String) -> String {
        match &self.folder {
            Some(folder) if !text.is_empty() => {
                let prefix = format!("{}/", folder.canonicalize().as_ref().unwrap_or(folder).display());
                text.replace(&format!("file://{prefix}"), "").replace(&prefix, "")
            }
            _ => text,
        }
    }
}

fn write_inside(folder: &Path, name: &str, text: &str) -> io::Result<PathBuf> {
    let explain = |cause: &dyn std::fmt::Display| io::Error::other(format!("cannot write `{name}`: {cause}"));
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(explain(&"it is outside the case's folder"));
    }
    let path = folder.join(name);
    if let Some(parent) = path.parent().filter(|parent| *parent != folder) {
        fs::create_dir_all(parent).map_err(|cause| explain(&cause))?;
    }
    fs::write(&path, text).map_err(|cause| explain(&cause))?;
    Ok(path)
}
