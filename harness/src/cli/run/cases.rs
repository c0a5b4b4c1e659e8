//! Which cases a run is of.

use std::path::{Path, PathBuf};

use super::Args;
use crate::{
    InputError, ModelPool, Suite,
    cli::{Error, refuse},
    suite::{FileKind, built_in_id},
};

pub(super) fn chosen(args: &Args, model: &ModelPool) -> Result<Suite, Error> {
    let mut suite = if args.runs_built_in_cases() { built_in(&args.paths)? } else { own(args, model)? };
    select(&mut suite, &args.cases)?;
    suite.entries =
        suite.entries.into_iter().map(|entry| args.page.apply(entry)).collect::<Result<_, _>>()?;
    if let Some(shard) = args.shard {
        suite.keep_shard(shard);
    }
    Ok(suite)
}

fn built_in(paths: &[PathBuf]) -> Result<Suite, Error> {
    let mut suite = Suite::built_in().map_err(refuse)?;
    let names: Vec<_> = paths.iter().filter_map(|path| built_in_id(path)).map(str::to_owned).collect();
    select(&mut suite, &names)?;
    Ok(suite)
}

fn own(args: &Args, model: &ModelPool) -> Result<Suite, Error> {
    for path in args.paths.iter().filter(|path| !path.exists()) {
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
    let settings = args.baselines.iter().chain(&args.config.path);
    let settings: Vec<_> = settings.filter_map(|path| path.canonicalize().ok()).collect();
    let is_setting = |file: &Path| {
        !settings.is_empty()
            && FileKind::of(file) == Some(FileKind::Yaml)
            && file.canonicalize().is_ok_and(|file| {
                file.ancestors().take(2).any(|path| settings.iter().any(|setting| setting == path))
            })
    };
    Suite::load_where(&args.paths, model, |_, file| !is_setting(file)).map_err(refuse)
}

fn select(suite: &mut Suite, names: &[String]) -> Result<(), Error> {
    match names {
        [] => Ok(()),
        _ => suite
            .select(names)
            .map_err(|unknown| format!("{unknown}\n`loopcheck run --list` shows the ids").into()),
    }
}
