//! `loopcheck new`.

mod detached;
mod recorded;

use std::{collections::BTreeSet, path::PathBuf};

use detached::Detached;
use loopcheck_core::{Completeness, Exploration, Host, Outcome, Permitted, Program};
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
  loopcheck new index.html --click a     a case of a page, with the files that it loads
  loopcheck new draft.yaml --out -       works out `expect` for a case that has none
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
    let explore = |program: &Program, host| {
        model.ordinary_logs(program, host, threads_each(1)).map_err(|error| entry.blame(&error))
    };
    let mut draft = Draft::default();
    let mut answered = Vec::new();
    for key in host_keys(args, entry) {
        let gap = draft.add(key, |host| {
            let exploration = explore(&entry.case.program, host)?;
            if exploration.search_finished {
                answered.push((host, results_of(&exploration)));
            }
            Ok::<_, InputError>(exploration)
        })?;
        if let Some(gap) = gap {
            output::note(&visible(&format!("no expectation for {key}: {gap}")));
            if !args.hosts.is_empty() {
                return Ok(None);
            }
        }
    }
    if draft.expect.0.is_empty() {
        return Ok(None);
    }

    let mut case = Case { expect: draft.expect, recorded: None, ..entry.case.clone() };
    if case.rules.is_empty() {
        case.rules = draft.rules.into();
    }
    if entry.is_bare() {
        let detached = Detached::of(entry)?;
        for (host, in_place) in answered {
            let away = explore(&detached.program, host)?;
            if let (Completeness::Incomplete(reason), false) = (&away.status, away.search_finished) {
                output::note(&visible(&format!("the case could not be checked on {host}: {reason}")));
                return Ok(None);
            }
            if !away.search_finished || results_of(&away) != in_place {
                return Err(detached.differs(entry).into());
            }
        }
        case.program = detached.program;
    }
    Ok(Some(case))
}

fn host_keys(args: &Args, entry: &Entry) -> Vec<HostKey> {
    let mut keys = if args.hosts.is_empty() { entry.host_keys() } else { args.hosts.clone() };
    if keys == [HostKey::Every] {
        keys = vec![HostKey::Only(Host::Browser), HostKey::Node];
    }
    keys.sort();
    keys
}

/// Each outcome, with the message of its uncaught error. Not the error's place, as a case renames its program.
fn results_of(exploration: &Exploration) -> BTreeSet<(Outcome, Option<String>)> {
    let result = |Permitted { outcome, error, .. }: &Permitted| {
        (outcome.clone(), error.as_ref().map(|error| error.message.clone()))
    };
    exploration.outcomes.iter().map(result).collect()
}
