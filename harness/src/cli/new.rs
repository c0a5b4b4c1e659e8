//! `loopcheck new`.

use std::path::{Path, PathBuf};

use loopcheck_core::{Completeness, Exploration, Host, MaxStall, RuleSet};
use loopcheck_model::ExploreOptions;
use loopcheck_reports::visible;

use super::{
    Error, Status,
    options::{LimitArgs, threads_each},
    output,
};
use crate::{Case, Entry, Expect, Expectation, HostKey, InputError, ModelPool};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck new race.js                  writes race.yaml
  loopcheck new race.js --host node --host node@10 --out cases/race.yaml
  loopcheck new draft.yaml --out -       works out `expect` for a page with input")]
pub(super) struct Args {
    /// A program, or a case whose `expect` is to be worked out
    file: PathBuf,
    /// `browser`, `node` or a version such as `node@24` [default: those that the file is for]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<HostKey>,
    /// The claim that the case makes [default: the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Where to write, or `-` for standard output; never overwritten [default: FILE, as .yaml]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The versions that a `node` key is checked on. Node 10 differs in most programs, and is only added on request.
const OLDEST_USUAL_NODE: u32 = 18;

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let model = ModelPool::new(args.limits.limits());
    let entry = Entry::load(&args.file, &model)?;
    let mut draft =
        Draft { entry: &entry, model: &model, expect: Expect::default(), rules: RuleSet::default() };
    let mut keys = if args.hosts.is_empty() { entry.host_keys() } else { args.hosts.clone() };
    if keys == [HostKey::Every] {
        keys = vec![HostKey::Only(Host::Browser), HostKey::Node];
    }
    keys.sort();
    for key in keys {
        if let Some(gap) = draft.add(key)? {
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
    match args.out.clone().unwrap_or_else(|| args.file.with_extension("yaml")) {
        out if out == Path::new("-") => output::print_plain(&yaml)?,
        out => {
            output::write_new_file(&out, &yaml)?;
            output::note(&visible(&format!("wrote {}", out.display())));
        }
    }
    Ok(Status::Success)
}

struct Draft<'a> {
    entry: &'a Entry,
    model: &'a ModelPool,
    expect: Expect,
    rules: RuleSet,
}

impl Draft<'_> {
    /// Adds the expectation for `key`, or says why the model has none.
    fn add(&mut self, key: HostKey) -> Result<Option<String>, InputError> {
        let host = if let HostKey::Only(host) = key { host } else { Host::NEWEST_NODE };
        let exploration = self.explore(host)?;
        if let Completeness::Incomplete(reason) | Completeness::Unsupported(reason) = exploration.status {
            return Ok(Some(reason));
        }
        self.rules.merge(exploration.rules);
        self.expect.0.insert(key, expectation(exploration));
        if key == HostKey::Node {
            for older in Host::all().filter(|older| {
                matches!(older, Host::Node(node) if node.major >= OLDEST_USUAL_NODE) && *older != host
            }) {
                let exploration = self.explore(older)?;
                let is_whole = exploration.status == Completeness::Complete;
                let own = expectation(exploration);
                if is_whole && self.expect.on(older) != Some(&own) {
                    self.expect.0.insert(HostKey::Only(older), own);
                }
            }
        }
        Ok(None)
    }

    /// Explores the program as the case will hold it: away from its folder.
    fn explore(&self, host: Host) -> Result<Exploration, InputError> {
        let options =
            ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: threads_each(1) };
        let explore =
            |program| self.model.explore(program, host, options).map_err(|error| self.entry.blame(&error));
        let in_place = &self.entry.case.program;
        let alone = loopcheck_core::Program { path: None, ..in_place.clone() };
        let exploration = explore(in_place)?;
        if self.entry.is_bare()
            && exploration.status == Completeness::Complete
            && explore(&alone)?.outcomes != exploration.outcomes
        {
            let message = "the log depends on the files around this program; run it as it is, or write a case with `files`";
            return Err(InputError::new(&self.entry.path, message));
        }
        Ok(exploration)
    }
}

fn expectation(exploration: Exploration) -> Expectation {
    let mut outcomes: Vec<_> = exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect();
    outcomes.sort();
    Expectation::AnyOf(outcomes)
}
