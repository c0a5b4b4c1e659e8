//! `loopcheck new`.

use std::path::PathBuf;

use loopcheck_core::{Exploration, Host};
use loopcheck_reports::visible;

use super::{
    Error, Status, files,
    options::{ExecutorArg, LimitArgs, threads_each},
    output,
    page::PageArgs,
};
use crate::{Case, Entry, HostKey, InputError, ModelPool, case::Draft};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck new race.js                  writes race.yaml
  loopcheck new race.js --host node --host node@10 --out cases/race.yaml
  loopcheck new draft.yaml --out -       works out `expect` for a page with input")]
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
    let mut draft = Draft::default();
    let mut keys = if args.hosts.is_empty() { entry.host_keys() } else { args.hosts.clone() };
    if keys == [HostKey::Every] {
        keys = vec![HostKey::Only(Host::Browser), HostKey::Node];
    }
    keys.sort();
    for key in keys {
        if let Some(gap) = draft.add(key, |host| explore(&entry, &model, host))? {
            output::note(&visible(&format!("no expectation for {key}: {gap}")));
            if !args.hosts.is_empty() {
                return Ok(Status::Partial);
            }
        }
    }
    if draft.expect.0.is_empty() {
        return Ok(Status::Partial);
    }
    let rules = if entry.case.rules.is_empty() { draft.rules.into() } else { entry.case.rules.clone() };
    let title = args.title.clone().unwrap_or_else(|| entry.title().to_owned());
    let yaml = Case { title, rules, expect: draft.expect, ..entry.case.clone() }.to_yaml();
    let beside = args.file.with_extension("yaml");
    let usual = if entry.is_built_in() { beside.file_name().unwrap_or_default().into() } else { beside };
    match args.out.clone().unwrap_or(usual) {
        out if files::is_stream(&out) => output::print_plain(&yaml)?,
        out => {
            files::create(&out, &yaml)?;
            output::note(&visible(&format!("wrote {}", out.display())));
        }
    }
    Ok(Status::Success)
}

/// Explores the program as the case will hold it: away from its folder.
fn explore(entry: &Entry, model: &ModelPool, host: Host) -> Result<Exploration, InputError> {
    let explore =
        |program| model.ordinary_logs(program, host, threads_each(1)).map_err(|error| entry.blame(&error));
    let in_place = &entry.case.program;
    let alone = loopcheck_core::Program { path: None, ..in_place.clone() };
    let exploration = explore(in_place)?;
    if entry.is_bare() && exploration.search_finished && explore(&alone)?.outcomes != exploration.outcomes {
        let message =
            "the log depends on the files around this program; run it as it is, or write a case with `files`";
        return Err(InputError::new(&entry.path, message));
    }
    Ok(exploration)
}
