//! The flags of `loopcheck check`.

use std::{num::NonZeroUsize, path::PathBuf};

use loopcheck_core::{Host, MaxStall};
use loopcheck_model::CheckOptions;
use loopcheck_reports::Shard;

use crate::{
    Entry,
    cli::{
        options::{ExecutorArg, JobsArg, LimitArgs, threads_each},
        page::PageArgs,
    },
    model::users_node,
};

/// As late as a loaded CI machine gets.
pub(super) const USUAL_MAX_STALL: MaxStall = MaxStall::Ms(100);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck check server.js                     can any schedule make it fail?
  loopcheck check test/                         the same for each test of node:test or mocha
  loopcheck check index.html --click button     the same for a page, on Chromium
  loopcheck check test/cache.test.js --test 'loads once' --out failing.json

Exit status:
  0  no schedule fails, within --max-stall, --max-departures, --max-samples and --shard
  1  a schedule fails
  2  bad usage or bad input
  3  none fails so far, but a limit stopped the search, or the program is unsupported")]
pub(crate) struct Args {
    /// Programs, test files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Only the tests of this name or, if there is none, those whose names contain it
    #[arg(short, long, visible_alias = "name", value_name = "NAME")]
    pub(super) test: Option<String>,
    /// Run the files under the project's mocha [default: those that need it]
    #[arg(long)]
    pub(super) mocha: bool,
    /// `browser`, `node` or a version such as `node@24` [default: `browser` for a page, or the Node on PATH]
    #[arg(long, value_name = "HOST")]
    pub(super) host: Option<Host>,
    /// Save the first failing schedule, for `replay`; in a folder, save each
    #[arg(short, long, value_name = "SCHEDULE")]
    pub(super) out: Option<PathBuf>,
    /// How late the machine may be
    #[arg(long, value_name = "MS|any", default_value_t = USUAL_MAX_STALL)]
    pub(super) max_stall: MaxStall,
    /// Try only the schedules that depart this often from the usual one
    #[arg(long, value_name = "N")]
    pub(super) max_departures: Option<usize>,
    /// Try at most this many sets of clock readings and random numbers, and let them stand for all
    #[arg(long, value_name = "N")]
    pub(super) max_samples: Option<NonZeroUsize>,
    /// Do only this part of the work, such as 2/4
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    /// `json` prints one line for each program or test
    #[arg(long, default_value = "text")]
    pub(super) format: Format,
    #[command(flatten)]
    pub(super) executor: ExecutorArg,
    #[command(flatten)]
    pub(super) jobs: JobsArg,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGUMENT")]
    pub(super) arguments: Vec<String>,
    #[command(flatten)]
    pub(super) page: PageArgs,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
}

impl Args {
    pub(super) fn options(&self, side_by_side: usize) -> CheckOptions {
        CheckOptions {
            max_stall: self.max_stall,
            max_departures: self.max_departures,
            max_samples: self.max_samples.map(NonZeroUsize::get),
            shard: self.shard.map(|Shard { index, count }| (index - 1, count)),
            must_exit: false,
            threads: threads_each(side_by_side),
            timeout: self.limits.limits().timeout,
        }
    }

    pub(super) fn host_of(&self, entry: &Entry) -> Host {
        let is_for_a_page = entry.case.program.part_for_a_page().is_some();
        let own = if entry.is_bare() && !is_for_a_page { None } else { entry.hosts().pop() };
        self.host.or(own).unwrap_or_else(users_node)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Junit,
}
