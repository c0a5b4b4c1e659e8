//! `loopcheck new`.

mod recorded;

use std::path::PathBuf;

use loopcheck_core::{Exploration, Host};
use loopcheck_reports::visible;

use super::{
    files,
    options::{ConfigArg, ExecutorArg, LimitArgs, threads_each},
    output,
    page::PageArgs,
    status::Status,
};
use crate::{Case, Entry, HostKey, InputError, ModelPool, case::Draft, error::Error};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck new race.js                  writes race.yaml
  loopcheck new race.js --host node --host node@10 --out cases/race.yaml
  loopcheck new draft.yaml --out -       works out `expect` for a page with input
  loopcheck new worker.js --record node  records `expect` from runs of a real engine")]
pub(super) struct Args {
    /// A program, or a case whose `expect` is to be worked out
    file: PathBuf,
    /// `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24` [default: those that the file is for]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<HostKey>,
    /// The claim that the case makes [default: the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Where to write, or `-` for standard output; never overwritten [default: FILE, as .yaml]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Record the logs that this runtime prints, in place of asking the model; it runs the program with your rights
    #[arg(long, value_name = "ENGINE")]
    record: Option<String>,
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
    let model = args.executor.pool(args.limits.limits());
    let entry = args.page.apply(Entry::load(&args.file, &model)?)?;
    let beside = args.file.with_extension("yaml");
    let usual = if entry.is_built_in() { beside.file_name().unwrap_or_default().into() } else { beside };
    let out = args.out.clone().unwrap_or(usual);
    let case = match &args.record {
        Some(engine) => recorded::case(&entry, engine, &args.config.load()?, &args.hosts, &model)?,
        None => worked_out(args, &entry, &model)?,
    };
    let Some(case) = case else { return Ok(Status::Partial) };
    let title = args.title.clone().unwrap_or_else(|| entry.title().to_owned());
    let yaml = Case { title, ..case }.to_yaml();
    if files::is_stream(&out) {
        output::print_plain(&yaml)?;
    } else {
        files::create(&out, &yaml)?;
        output::note(&visible(&format!("wrote {}", out.display())));
    }
    Ok(Status::Success)
}

/// The case with the model's logs, if the model has them.
fn worked_out(args: &Args, entry: &Entry, model: &ModelPool) -> Result<Option<Case>, Error> {
    let mut draft = Draft::default();
    let mut keys = if args.hosts.is_empty() { entry.host_keys() } else { args.hosts.clone() };
    if keys == [HostKey::Every] {
        keys = vec![HostKey::Only(Host::Browser), HostKey::Node];
    }
    keys.sort();
    for key in keys {
        if let Some(gap) = draft.add(key, |host| explore(entry, model, host))? {
            output::note(&visible(&format!("no expectation for {key}: {gap}")));
            if !args.hosts.is_empty() {
                return Ok(None);
            }
        }
    }
    if draft.expect.0.is_empty() {
        return Ok(None);
    }
    let rules = if entry.case.rules.is_empty() { draft.rules.into() } else { entry.case.rules.clone() };
    Ok(Some(Case { rules, expect: draft.expect, recorded: None, ..entry.case.clone() }))
}

/// Explores the program as the case will hold it: away from its folder.
fn explore(entry: &Entry, model: &ModelPool, host: Host) -> Result<Exploration, InputError> {
    let explore =
        |program| model.ordinary_logs(program, host, threads_each(1)).map_err(|error| entry.blame(&error));
    let in_place = &entry.case.program;
    let alone = loopcheck_core::Program { path: None, ..in_place.clone() };
    let exploration = explore(in_place)?;
    if entry.is_bare() && exploration.search_finished && explore(&alone)?.outcomes != exploration.outcomes {
        return Err(recorded::depends_on_its_folder(entry));
    }
    Ok(exploration)
}
