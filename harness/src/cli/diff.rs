//! `loopcheck diff`.

mod present;

use std::path::PathBuf;

use loopcheck_core::Engine;
use loopcheck_runtimes::hide_passwords;

use super::{
    options::{ConfigArg, ExecutorArg, LimitArgs, TextOrJson},
    output,
    page::PageArgs,
    status::{Status, refuse},
};
use crate::{
    Entry, ModelError, ModelPool,
    diff::{Comparer, Comparison, DiffVerdict},
    error::{Error, all_or_errors},
    interrupt,
    roster::{self, Member},
};

#[derive(clap::Args)]
#[command(after_help = "A real engine runs each program many times, with your rights.

Examples:
  loopcheck diff app.js --engine node --engine bun --engine deno
  loopcheck diff page.html --engine chromium --engine firefox
  loopcheck diff *.js --engine node=/opt/node22/bin/node --engine node --format json")]
pub(super) struct Args {
    /// Programs or cases; a case's `expect` is not used
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Two or more runtimes, of which the first is the reference: a name that `loopcheck engines` lists, NAME=PATH or webdriver=URL
    #[arg(short, long = "engine", value_name = "ENGINE", value_delimiter = ',', required = true)]
    engines: Vec<String>,
    /// How often each engine runs a program at first
    #[arg(long, value_name = "N", default_value_t = Comparer::USUAL_REPEAT, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    repeat: u32,
    /// How often the reference runs with its timing disturbed, before a log is called different
    #[arg(long, value_name = "N", default_value_t = Comparer::USUAL_RERUNS, value_parser = clap::value_parser!(u32).range(10..=100_000))]
    reruns: u32,
    /// How to print the answers
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    config: ConfigArg,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    if args.engines.len() < 2 {
        return Err("name the reference and another engine, such as --engine node --engine bun".into());
    }
    let model = args.executor.pool(args.limits.limits()).with_engines(&args.engines);
    let load = |file: &PathBuf| args.page.apply(Entry::load(file, &model)?);
    let entries = all_or_errors(args.files.iter().map(load)).map_err(refuse)?;
    roster::check_temporary_folder()?;
    let members = roster::open_all(&args.engines, &args.config.load()?)?;
    // An engine that is named twice is opened once, and then compared with itself.
    let named = |spec: &String| members.iter().find(|member| member.spec == hide_passwords(spec));
    let members: Vec<&Member> = args.engines.iter().filter_map(named).collect();
    let engines: Option<Vec<&dyn Engine>> = members.iter().map(|member| member.runtime.as_deref()).collect();
    let engines = engines.ok_or("diff compares real runtimes; `loopcheck run` judges one by the model")?;

    let Args { repeat, reruns, .. } = *args;
    let comparer =
        Comparer { model: Some(&model), limits: model.limits(), repeat, reruns, masks_varying_words: true };
    let progress = output::progress(entries.len());
    let mut verdicts = Vec::new();
    for entry in &entries {
        progress.set_message(loopcheck_reports::visible(&entry.path.to_string_lossy()).into_owned());
        let mut comparison = comparer.compare(&entry.case.program, engines[0], &engines[1..]);
        if interrupt::is_requested() {
            return Ok(Status::Partial);
        }
        for (logs, member) in
            [&mut comparison.reference].into_iter().chain(&mut comparison.engines).zip(&members)
        {
            logs.id.clone_from(&member.id);
        }
        blame_syntax(entry, engines[0], &model, &mut comparison);
        progress.suspend(|| present::comparison(entry, &comparison, args.format))?;
        progress.inc(1);
        verdicts.push(comparison.verdict());
    }
    progress.finish_and_clear();
    if args.format == TextOrJson::Text {
        output::print(&present::totals(&verdicts))?;
    }
    Ok(match verdicts.into_iter().max() {
        Some(DiffVerdict::Alike) | None => Status::Success,
        Some(DiffVerdict::Unsupported | DiffVerdict::Inconclusive) => Status::Partial,
        Some(DiffVerdict::Differs) => Status::Failure,
        Some(DiffVerdict::Error) => Status::Error,
    })
}

/// A program that does not parse is bad input. The reference may know syntax that the model does not,
/// so the model is asked only if that printed nothing.
fn blame_syntax(entry: &Entry, reference: &dyn Engine, model: &ModelPool, comparison: &mut Comparison) {
    if comparison.reference.logs.iter().all(|log| log.outcome.log.is_empty())
        && let Err(error @ ModelError::Syntax(_)) =
            model.check_syntax(&entry.case.program, reference.info().host)
    {
        for engine in &mut comparison.engines {
            (engine.verdict, engine.decided_by) = (Some(DiffVerdict::Error), None);
            engine.reason = Some(entry.blame(&error).to_string());
        }
    }
}
