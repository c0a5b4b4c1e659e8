//! The flags of `loopcheck run`.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loopcheck_reports::{Format, Shard};

use crate::{
    Basis, Entry, Host, HostKey,
    cli::{
        cases, files,
        options::{ConfigArg, ExecutorArg, JobsArg, LimitArgs},
        page::PageArgs,
    },
};

#[derive(clap::Args)]
#[command(after_help = "A real engine runs each case with your rights: run only cases that you trust.

Examples:
  loopcheck run                                  the built-in suite, on every engine found
  loopcheck run --engine bun --case promises     one topic of it, on one engine
  loopcheck run my-cases --repeat 20             your own cases and programs
  loopcheck run --engine node=/opt/node20/bin/node --engine node=/opt/node24/bin/node
  loopcheck run --shard 1/4 --format json --out shard1.json")]
pub(crate) struct Args {
    /// Cases, programs, or folders of them; `builtin:ID` names a built-in case or topic [default: the built-in suite]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    /// `model`, a name that `loopcheck engines` lists, NAME=PATH or webdriver=URL [default: all found]
    #[arg(short, long = "engine", value_name = "ENGINE", value_delimiter = ',')]
    pub(super) engines: Vec<String>,
    /// Only this host: `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24`
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    pub(super) hosts: Vec<HostKey>,
    /// Only the case with this id, or the cases in this topic
    #[arg(long = "case", value_name = "ID|TOPIC")]
    pub(super) cases: Vec<String>,
    /// Only cases with this basis: `standard`, `documented` or `internal`
    #[arg(long = "basis", value_name = "BASIS", value_delimiter = ',')]
    pub(super) bases: Vec<Basis>,
    /// Only the cases that the engines' baselines put down to this cause
    #[arg(long = "cause", value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["list", "no_baseline"])]
    pub(super) causes: Vec<String>,
    /// Only part I of N; a case's part depends on its id alone
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    /// List the cases, and run nothing
    #[arg(long, conflicts_with_all = ["format", "out"])]
    pub(super) list: bool,
    /// How often a runtime runs each case
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) repeat: NonZeroU32,
    #[command(flatten)]
    pub(super) jobs: JobsArg,
    /// Stop at the first failure or error
    #[arg(long)]
    pub(super) fail_fast: bool,
    /// Fail on any `unsupported` or `inconclusive` that no baseline lists
    #[arg(long)]
    pub(super) strict: bool,
    /// Known failures: a file, a folder of them, or `builtin` [default: `builtin`, for the built-in suite]
    #[arg(long = "baseline", value_name = "PATH")]
    pub(super) baselines: Vec<PathBuf>,
    /// Excuse no failure
    #[arg(long, conflicts_with = "baselines")]
    pub(super) no_baseline: bool,
    /// Add new failures to the baselines and drop those that now pass, keeping the reasons and causes
    #[arg(long, requires = "baselines", conflicts_with = "fail_fast")]
    pub(super) update_baseline: bool,
    /// How to print the results [default: by the extension of --out, or text]
    #[arg(long, value_parser = formats())]
    format: Option<Output>,
    /// Write the results to this file
    #[arg(short, long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Leave the cases that pass out of the table
    #[arg(short, long)]
    pub(super) quiet: bool,
    #[command(flatten)]
    pub(super) config: ConfigArg,
    #[command(flatten)]
    pub(super) executor: ExecutorArg,
    #[command(flatten)]
    pub(super) page: PageArgs,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
}

impl Args {
    pub(super) fn runs_built_in_cases(&self) -> bool {
        cases::are_built_in(&self.paths)
    }

    /// Whether `--basis` lets this case run on `host`.
    pub(super) fn wants(&self, entry: &Entry, host: Host) -> bool {
        entry.case.rests_on_any(&self.bases, host)
    }

    /// What `--format` says, or else the extension of `--out`.
    pub(super) fn output(&self) -> Output {
        let by_extension = || Format::for_file(self.out.as_ref()?).map(Output::Report);
        self.format.or_else(by_extension).unwrap_or(Output::Text)
    }

    pub(super) fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|out| !files::is_stream(out))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Output {
    Text,
    Report(Format),
}

fn formats() -> impl TypedValueParser<Value = Output> {
    let names = ["text"].into_iter().chain(Format::ALL.iter().map(|format| format.name()));
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Output::Text, Output::Report))
}
