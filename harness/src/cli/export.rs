//! `loopcheck export`.

use std::{collections::BTreeMap, path::PathBuf};

use loopcheck_reports::visible;
use rayon::prelude::*;

use super::{
    cases, files,
    options::{ExecutorArg, JobsArg, LimitArgs},
    output,
    status::Status,
};
use crate::{
    Basis, Entry, Host, InputError, ModelPool,
    error::Error,
    export::{Exported, Format},
    model::users_node,
    text,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck export --case timers --format node-test --out ordering     then: node --test 'ordering/**/*.test.mjs'
  loopcheck export my-cases --format node-test --host node@22 --out ordering
  loopcheck export --basis standard --format wpt --out wpt/ordering")]
pub(super) struct Args {
    /// Cases, or folders of them; `builtin:ID` names a built-in case or topic [default: the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The runner that the tests are for
    #[arg(long)]
    format: Format,
    /// The folder to write to; files of the same names are replaced
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Whose rules the tests check [default: the Node on PATH for node-test, and `browser` for wpt]
    #[arg(long)]
    host: Option<Host>,
    /// Only the case with this id, or the cases in this topic
    #[arg(long = "case", value_name = "ID|TOPIC")]
    cases: Vec<String>,
    /// Only cases with this basis: `standard`, `documented` or `internal`
    #[arg(long = "basis", value_name = "BASIS", value_delimiter = ',')]
    bases: Vec<Basis>,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn host(&self) -> Result<Host, Error> {
        const FIRST_WITH_NODE_TEST: u32 = 18;
        let usual = || if self.format == Format::Wpt { Host::Browser } else { users_node() };
        match (self.format, self.host.unwrap_or_else(usual)) {
            (Format::NodeTest, host @ Host::Node(node)) if node.major >= FIRST_WITH_NODE_TEST => Ok(host),
            (Format::NodeTest, host) => {
                Err(format!("node-test is for Node {FIRST_WITH_NODE_TEST} and later, not for {host}").into())
            }
            (Format::Wpt, host) if host.is_node() => {
                Err(format!("wpt is for browsers, not for {host}").into())
            }
            (Format::Wpt, host) => Ok(host),
        }
    }

    fn wants(&self, entry: &Entry, host: Host, model: &ModelPool) -> bool {
        entry.runs_on(host, &[])
            && entry.case.rests_on_any(&self.bases, host)
            && !entry.reaches_outside(host, model)
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let host = args.host()?;
    if files::is_stream(&args.out) || args.out.is_file() {
        return Err(InputError::new(&args.out, "--out must be a folder, since each case is a file").into());
    }
    args.jobs.apply()?;
    let model = args.executor.pool(args.limits.limits());
    let suite = cases::chosen(&args.paths, &args.cases, &[], &model)?;
    let entries: Vec<_> = suite.entries.par_iter().filter(|entry| args.wants(entry, host, &model)).collect();
    if entries.is_empty() {
        return Err(format!("nothing to export: none of the chosen cases is for {host}").into());
    }

    let progress = output::progress(entries.len());
    let export = |entry: &&Entry| {
        let exported = args.format.export(entry, host, &model).map_err(|error| entry.blame(&error));
        progress.inc(1);
        exported
    };
    let exports: Result<Vec<_>, _> = entries.par_iter().map(export).collect();
    progress.finish_and_clear();

    let (mut to_write, mut tests) = (BTreeMap::from_iter(args.format.support()), 0);
    for (entry, exported) in entries.iter().zip(exports?) {
        match exported {
            Exported::Files(files) => {
                to_write.extend(files);
                tests += 1;
            }
            Exported::Refused(reason) => {
                output::note(&visible(&format!("not exported: {}: {reason}", entry.id)))
            }
        }
    }
    if tests == 0 {
        return Err("none of the chosen cases can be exported".into());
    }
    let inputs = suite.entries.iter().filter(|entry| !entry.is_built_in()).map(|entry| &entry.path);
    files::refuse_to_replace(to_write.keys().map(|name| args.out.join(name)), inputs)?;
    for (name, text) in &to_write {
        files::replace(&args.out.join(name), text)?;
    }
    let (tests, out) = (text::count(tests, "test"), args.out.display());
    output::note(&visible(&format!("wrote {tests} for {host} to {out}")));
    Ok(Status::Success)
}
