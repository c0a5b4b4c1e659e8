//! The baselines of a run, and their update.

use std::collections::BTreeSet;

use loopcheck_core::UnknownName;
use loopcheck_reports::{Results, visible};

use super::args::Args;
use crate::{
    Baselines, Suite,
    cli::{files, output},
    error::Error,
    job::Job,
    roster::Member,
};

pub(super) fn load(args: &Args, members: &[Member]) -> Result<Baselines, Error> {
    Ok(if args.update_baseline {
        load_for_update(args, members)?
    } else if args.baselines.is_empty() && args.runs_built_in_cases() && !args.no_baseline {
        Baselines::built_in()?
    } else {
        Baselines::named(&args.baselines)?
    })
}

fn load_for_update(args: &Args, members: &[Member]) -> Result<Baselines, Error> {
    let tested = members.iter().filter(|member| member.runtime.is_some() || members.len() == 1);
    let mut engines: Vec<_> = tested.map(Member::family).collect();
    engines.dedup();
    let only_engine = if let [engine] = engines[..] { Some(engine) } else { None };
    let mut baselines = Baselines::default();
    args.baselines.iter().try_for_each(|path| baselines.load_or_plan(path, only_engine))?;
    match engines.into_iter().find(|engine| !baselines.plan_file(engine)) {
        Some(engine) => {
            Err(format!("no baseline is for {engine}; give --baseline a folder, or {engine}.yaml").into())
        }
        None => Ok(baselines),
    }
}

/// `--cause`. An entry for any version counts, so that a new build can be tried on an old build's faults.
pub(super) fn keep_cases_of(
    causes: &[String],
    suite: &mut Suite,
    baselines: &Baselines,
    members: &[Member],
) -> Result<(), Error> {
    if causes.is_empty() {
        return Ok(());
    }
    let engines: Vec<_> = members.iter().map(Member::family).collect();
    let of_these_engines = baselines.causes().filter(|(engine, _)| engines.contains(engine));
    let described: BTreeSet<_> = of_these_engines.map(|(_, cause)| &cause.name).collect();
    if described.is_empty() {
        return Err(
            format!("--cause needs a baseline that describes causes for {}", engines.join(" or ")).into()
        );
    }
    if let Some(unknown) = causes.iter().find(|name| !described.contains(name)) {
        return Err(UnknownName::new("cause", unknown, described).into());
    }
    suite.entries.retain(|entry| {
        let mut named = engines.iter().flat_map(|engine| baselines.causes_of(engine, entry));
        named.any(|cause| causes.contains(&cause.name))
    });
    Ok(())
}

/// Writes the baselines, after which the failures that they list are known.
pub(super) fn update(baselines: &Baselines, jobs: &[Job<'_>], results: &mut Results) -> Result<(), Error> {
    let update = baselines.update(jobs, &results.results)?;
    for (path, yaml) in update.changes() {
        files::replace(path, &yaml)?;
        output::note(&visible(&format!("updated {}", path.display())));
    }
    for (Job { entry, member, .. }, result) in jobs.iter().zip(&mut results.results) {
        update.after.excuse(member.family(), member.version(), entry, result);
    }
    Ok(())
}
