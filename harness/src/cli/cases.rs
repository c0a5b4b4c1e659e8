//! Which cases a command is given.

use std::path::{Path, PathBuf};

use super::status::refuse;
use crate::{
    InputError, ModelPool, Suite,
    error::Error,
    suite::{FileKind, built_in_id},
};

/// The cases at `paths` that `names` select. `settings` are the command's baselines and config.
pub(super) fn chosen(
    paths: &[PathBuf],
    names: &[String],
    settings: &[&PathBuf],
    model: &ModelPool,
) -> Result<Suite, Error> {
    let mut suite = if are_built_in(paths) { built_in(paths)? } else { own(paths, settings, model)? };
    select(&mut suite, names)?;
    Ok(suite)
}

pub(super) fn are_built_in(paths: &[PathBuf]) -> bool {
    paths.iter().all(|path| built_in_id(path).is_some())
}

fn built_in(paths: &[PathBuf]) -> Result<Suite, Error> {
    let mut suite = Suite::built_in().map_err(refuse)?;
    let names: Vec<_> = paths.iter().filter_map(|path| built_in_id(path)).map(str::to_owned).collect();
    select(&mut suite, &names)?;
    Ok(suite)
}

fn own(paths: &[PathBuf], settings: &[&PathBuf], model: &ModelPool) -> Result<Suite, Error> {
    for path in paths.iter().filter(|path| !path.exists()) {
        if built_in_id(path).is_some() {
            return Err(InputError::new(path, "built-in cases and your own need a run each").into());
        }
        if built_in(&[format!("builtin:{}", path.display()).into()]).is_ok() {
            let message =
                format!("there is no such file; for the built-in cases, use --case {}", path.display());
            return Err(InputError::new(path, message).into());
        }
    }
    // Baselines and a config are YAML too, and people keep them among their cases.
    let settings: Vec<_> = settings.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_setting = |file: &Path| {
        !settings.is_empty()
            && FileKind::of(file) == Some(FileKind::Yaml)
            && file.canonicalize().is_ok_and(|file| {
                file.ancestors().take(2).any(|path| settings.iter().any(|setting| setting == path))
            })
    };
    Suite::load_where(paths, model, |_, file| !is_setting(file)).map_err(refuse)
}

fn select(suite: &mut Suite, names: &[String]) -> Result<(), Error> {
    match names {
        [] => Ok(()),
        _ => suite
            .select(names)
            .map_err(|unknown| format!("{unknown}\n`loopcheck run --list` shows the ids").into()),
    }
}
