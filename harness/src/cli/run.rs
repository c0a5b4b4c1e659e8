//! `loopcheck run`.

mod baselines;
mod diff_hint;
mod present;
mod rerun;
mod walkthroughs;

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loopcheck_reports::{EngineRecord, Format, Results, Shard, Tally, Verdict, visible};
use loopcheck_runtimes::{Discovery, OpenError, discover};
use rayon::prelude::*;

use super::{
    Error, Status, cases, files,
    options::{ConfigArg, ExecutorArg, JobsArg, LimitArgs, threads_each},
    output,
    page::PageArgs,
};
use crate::{
    Basis, Entry, Host, HostKey, Judge, interrupt,
    job::{Job, plan},
    roster::{self, Member},
    runner::Runner,
    text,
};

#[derive(clap::Args)]
#[command(after_help = "A real engine runs each case with your rights: run only cases that you trust.

Examples:
  loopcheck run                                  the built-in suite, on every engine found
  loopcheck run --engine bun --case promises     one topic of it, on one engine
  loopcheck run my-cases --repeat 20             your own cases and programs
  loopcheck run --engine node=/opt/node20/bin/node --engine node=/opt/node24/bin/node
  loopcheck run --shard 1/4 --format json --out shard1.json")]
pub(super) struct Args {
    /// Cases, programs, or folders of them; `builtin:ID` names a built-in case or topic [default: the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// `model`, a name that `loopcheck engines` lists, NAME=PATH or webdriver=URL [default: all found]
    #[arg(short, long = "engine", value_name = "ENGINE", value_delimiter = ',')]
    engines: Vec<String>,
    /// Only this host: `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24`
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<HostKey>,
    /// Only the case with this id, or the cases in this topic
    #[arg(long = "case", value_name = "ID|TOPIC")]
    cases: Vec<String>,
    /// Only cases with this basis: `standard`, `documented` or `internal`
    #[arg(long = "basis", value_name = "BASIS", value_delimiter = ',')]
    bases: Vec<Basis>,
    /// Only the cases that the engines' baselines put down to this cause
    #[arg(long = "cause", value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["list", "no_baseline"])]
    causes: Vec<String>,
    /// Only part I of N; a case's part depends on its id alone
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// List the cases, and run nothing
    #[arg(long, conflicts_with_all = ["format", "out"])]
    list: bool,
    /// How often a runtime runs each case
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
    #[command(flatten)]
    jobs: JobsArg,
    /// Stop at the first failure or error
    #[arg(long)]
    fail_fast: bool,
    /// Fail on any `unsupported` or `inconclusive` that no baseline lists
    #[arg(long)]
    strict: bool,
    /// Known failures: a file, a folder of them, or `builtin` [default: `builtin`, for the built-in suite]
    #[arg(long = "baseline", value_name = "PATH")]
    baselines: Vec<PathBuf>,
    /// Excuse no failure
    #[arg(long, conflicts_with = "baselines")]
    no_baseline: bool,
    /// Add new failures to the baselines and drop those that now pass, keeping the reasons and causes
    #[arg(long, requires = "baselines", conflicts_with = "fail_fast")]
    update_baseline: bool,
    /// How to print the results [default: by the extension of --out, or text]
    #[arg(long, value_parser = formats())]
    format: Option<Output>,
    /// Write the results to this file
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave the cases that pass out of the table
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    config: ConfigArg,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn runs_built_in_cases(&self) -> bool {
        cases::are_built_in(&self.paths)
    }

    /// Whether `--basis` lets this case run on `host`.
    fn wants(&self, entry: &Entry, host: Host) -> bool {
        entry.case.rests_on_any(&self.bases, host)
    }

    fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|out| !files::is_stream(out))
    }
}

#[derive(Clone, Copy)]
enum Output {
    Text,
    Report(Format),
}

fn formats() -> impl TypedValueParser<Value = Output> {
    let names = ["text"].into_iter().chain(Format::ALL.iter().map(|format| format.name()));
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Output::Text, Output::Report))
}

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
        files::refuse_to_replace(out, cases.chain(&args.baselines).chain(&args.config.path))?;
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
    if matches!(present::format(args), Output::Report(Format::Json | Format::Html)) {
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
