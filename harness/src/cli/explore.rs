//! `loopcheck explore`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use loopcheck_core::{Completeness, Exploration, Host, MaxStall};
use loopcheck_model::ExploreOptions;
use loopcheck_reports::visible;
use rayon::prelude::*;
use serde::Serialize;

use super::{
    options::{ExecutorArg, JobsArg, LimitArgs, TextOrJson, threads_each},
    output,
    page::PageArgs,
    status::{Status, warn_of_other_host},
};
use crate::{Entry, InputError, ModelPool, error::Error, interrupt, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck explore race.js
  loopcheck explore race.js --host node@20 --host browser
  loopcheck explore index.html --click '#search' --type ab --key Enter
  loopcheck explore race.js --max-stall any --format json")]
pub(super) struct Args {
    /// Programs or cases; `builtin:ID` names a built-in case
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24` [default: those that the file is for]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<Host>,
    /// Also list the logs that need the machine to be this late
    #[arg(long, value_name = "MS|any", default_value_t = MaxStall::ORDINARY)]
    max_stall: MaxStall,
    /// `json` prints one line for each file and host
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// In JSON too, say where logs part ways and whether longer stalls give more
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct HostAnswer {
    file: String,
    host: Host,
    #[serde(flatten)]
    exploration: Exploration,
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    args.jobs.apply()?;
    let model = &args.executor.pool(args.limits.limits()).with_own_environment();
    let (sender, answers) = mpsc::channel();
    thread::scope(|scope| {
        // Once printing fails, so does sending, and the rest of the files are left.
        scope.spawn(move || {
            let files = args.files.iter().enumerate().par_bridge();
            files.try_for_each(|(index, file)| sender.send((index, explore(args, file, model))).ok())
        });
        let (mut waiting, mut printed, mut status) = (BTreeMap::new(), 0, Status::Success);
        for (index, answer) in answers.into_iter().take_while(|_| !interrupt::is_requested()) {
            waiting.insert(index, answer);
            while let Some(answer) = waiting.remove(&printed) {
                status = status.max(print(args, answer, printed == 0)?);
                printed += 1;
            }
        }
        Ok(status)
    })
}

fn explore(args: &Args, file: &Path, model: &ModelPool) -> Result<Vec<HostAnswer>, InputError> {
    let entry = args.page.apply(Entry::load(file, model)?)?;
    let hosts = if args.hosts.is_empty() { entry.hosts() } else { args.hosts.clone() };
    if args.format == TextOrJson::Text {
        hosts.iter().for_each(|host| warn_of_other_host(&entry, *host));
    }
    let options = ExploreOptions {
        max_stall: args.max_stall,
        explain: args.explain || args.format == TextOrJson::Text,
        threads: threads_each(args.files.len() * hosts.len()),
    };
    let on = |host: Host| {
        let exploration = match entry.lack_of(host) {
            Some(lack) => crate::model::no_logs(Completeness::Unsupported(lack)),
            None => model.explore(&entry.case.program, host, options).map_err(|error| entry.blame(&error))?,
        };
        Ok(HostAnswer { file: file.display().to_string(), host: host.major_only(), exploration })
    };
    // Side by side, so that a runaway costs one timeout and not one for each host.
    hosts.into_par_iter().map(on).collect()
}

fn print(args: &Args, answers: Result<Vec<HostAnswer>, InputError>, is_first: bool) -> Result<Status, Error> {
    let Ok(answers) = answers.inspect_err(|error| output::complain(error)) else { return Ok(Status::Error) };
    for (index, answer) in answers.iter().enumerate() {
        match args.format {
            TextOrJson::Json => output::print_json(answer)?,
            TextOrJson::Text => {
                let gap = if is_first && index == 0 { "" } else { "\n" };
                let name = text::paint(text::BOLD, format!("{} on {}", visible(&answer.file), answer.host));
                output::print(&format!(
                    "{gap}{name}: {}{}",
                    text::exploration(&answer.exploration, args.max_stall),
                    text::executor(&answer.exploration.executor)
                ))?;
            }
        }
    }
    let is_whole = answers.iter().all(|answer| answer.exploration.status == Completeness::Complete);
    Ok(if is_whole { Status::Success } else { Status::Partial })
}
