//! `loopcheck run`.

mod args;
mod baselines;
mod diff_hint;
mod present;
mod rerun;
mod walkthroughs;

use std::sync::{Mutex, PoisonError};

pub(super) use args::Args;
use args::Output;
use loopcheck_reports::{EngineRecord, Format, Results, Tally, Verdict, visible};
use loopcheck_runtimes::{Discovery, OpenError, discover};
use rayon::prelude::*;

use super::{cases, files, options::threads_each, output, status::Status};
use crate::{
    Judge,
    error::Error,
    interrupt,
    job::{Job, plan},
    roster::{self, Member},
    runner::Runner,
    text,
};

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    args.jobs.apply()?;
    let model = args.executor.pool(args.limits.limits()).with_engines(&args.engines);
    let settings: Vec<_> = args.baselines.iter().chain(&args.config.path).collect();
    let mut suite = cases::chosen(&args.paths, &args.cases, &settings, &model)?;
    suite.entries =
        suite.entries.into_iter().map(|entry| args.page.apply(entry)).collect::<Result<_, _>>()?;
    if let Some(shard) = args.shard {
        suite.keep_shard(shard);
    }
    if args.list {
        output::print(&present::list(&suite, args, &model))?;
        return Ok(Status::Success);
    }
    if let Some(out) = args.out_file() {
        let cases = suite.entries.iter().map(|entry| &entry.path);
        files::refuse_to_replace([out], cases.chain(&args.baselines).chain(&args.config.path))?;
        files::check_writable(out)?;
    }
    let mut members = members(args)?;
    let baselines = baselines::load(args, &members)?;
    baselines::keep_cases_of(&args.causes, &mut suite, &baselines, &members)?;
    // Every shard lists the same engines, even one that has nothing for some of them.
    if args.engines.is_empty() && args.shard.is_none() {
        members.retain(|member| {
            suite.entries.iter().any(|entry| {
                member.hosts_for(entry, &args.hosts).into_iter().any(|host| args.wants(entry, host))
            })
        });
    }
    let mut jobs = plan(&suite, &members, &args.hosts);
    jobs.retain(|job| args.wants(job.entry, job.host));
    let jobs: Vec<_> =
        jobs.into_par_iter().filter(|job| !job.entry.reaches_outside(job.host, &model)).collect();
    if args.shard.is_none() {
        check_plan(&members, &jobs)?;
    }

    let judge = Judge { model: &model, repeat: args.repeat.get(), threads: threads_each(jobs.len()) };
    let runner = Runner { judge, baselines: &baselines, fail_fast: args.fail_fast, strict: args.strict };
    let (mut results, done) = run_with_progress(&runner, &members, &jobs);
    results.engines.iter_mut().for_each(|engine| engine.shards.extend(args.shard));
    let updated =
        if args.update_baseline { baselines::update(&baselines, &done, &mut results) } else { Ok(()) };
    rerun::record(args, &done, &mut results.results);
    if matches!(args.output(), Output::Report(Format::Json | Format::Html)) {
        walkthroughs::record(&model, &done, &mut results.results);
    }
    present::results(args, &results, &done, &baselines, jobs.len())?;
    updated?;
    let tally = results.tally();
    if tally.of(Verdict::Error) == 0 && !results.interrupted {
        check_judged(&results, !args.engines.is_empty())?;
    }
    Ok(match (tally.of(Verdict::Error), tally.of(Verdict::Fail)) {
        (0, 0) => Status::Success,
        (0, _) => Status::Failure,
        _ => Status::Error,
    })
}

fn members(args: &Args) -> Result<Vec<Member>, Error> {
    let config = args.config.load()?;
    if !args.engines.is_empty() {
        return Ok(roster::open_all(&args.engines, &config)?);
    }
    roster::check_temporary_folder()?;
    let (mut members, mut unusable) = (vec![Member::model()], Vec::new());
    for Discovery { id, engine } in discover(&config) {
        match engine {
            Ok(engine) => members.push(Member::runtime(&id, engine)),
            Err(OpenError::NotFound { .. }) => {}
            Err(error) => unusable.push(error.to_string()),
        }
    }
    if !unusable.is_empty() && (args.strict || members.len() == 1) {
        return Err(format!(
            "{}\nto go on without that, choose the engines with --engine",
            unusable.join("\n")
        )
        .into());
    }
    for error in unusable {
        output::warn(&format!("{error}; going on without it"));
    }
    Ok(members)
}

/// A run that checks nothing must not look like one that passed.
fn check_plan(members: &[Member], jobs: &[Job<'_>]) -> Result<(), Error> {
    let idle = members.iter().filter(|member| !jobs.iter().any(|job| job.member.id == member.id));
    for record in idle.map(Member::record) {
        let host = record.host.map(|host| format!(", whose host is {host}")).unwrap_or_default();
        output::warn(&format!("no case runs on {}{host}", record.id));
    }
    match jobs {
        [] => Err("nothing to run: no case is for the chosen engines and hosts".into()),
        _ => Ok(()),
    }
}

/// Nor must a run in which an engine was tried, and gave nothing to judge.
fn check_judged(results: &Results, are_engines_named: bool) -> Result<(), Error> {
    /// An engine that was only found may well lack what fewer cases than this need.
    const MANY_CASES: usize = 10;
    let is_runtime = |engine: &&EngineRecord| engine.host.is_some();
    let runtimes = results.engines.iter().filter(is_runtime).map(|engine| results.tally_of(&engine.id));
    let has_judged_a_runtime = runtimes.into_iter().any(|tally| tally.judged() > 0);
    let matters = |engine: &&EngineRecord| match is_runtime(engine) {
        true => {
            are_engines_named || !has_judged_a_runtime || results.tally_of(&engine.id).total() >= MANY_CASES
        }
        false => results.tally().judged() == 0,
    };
    let unjudged: Vec<_> = results.unjudged_engines().filter(matters).map(|engine| &*engine.id).collect();
    if unjudged.is_empty() {
        return Ok(());
    }
    Err(format!("nothing was judged on {}: every result is unsupported or inconclusive", unjudged.join(", "))
        .into())
}

fn run_with_progress<'a>(
    runner: &Runner<'_>,
    members: &[Member],
    jobs: &[Job<'a>],
) -> (Results, Vec<Job<'a>>) {
    let progress = output::progress(jobs.len());
    let tally = Mutex::new(Tally::default());
    interrupt::defer();
    let finished = runner.run(members, jobs, |result| {
        let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
        tally.add(result.verdict);
        progress.set_message(format!("{}: {}", visible(&result.engine), text::plain(&text::tally(*tally))));
        progress.inc(1);
    });
    progress.finish_and_clear();
    finished
}
