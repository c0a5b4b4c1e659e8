//! `loopcheck replay`.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use loopcheck_core::{End, Limits};
use loopcheck_model::Replayed;

use super::{options::LimitArgs, output, page::PageArgs, status::Status};
use crate::{Entry, Executor, ModelPool, check::ScheduleFile, error::Error, model::Note};

/// A debugger may hold the program for as long as it likes.
const TIME_TO_DEBUG: Duration = Duration::from_secs(1_000_000);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck check app.js --out failing.json
  loopcheck replay app.js --schedule failing.json
  loopcheck replay app.js --schedule failing.json --inspect

Exit status:
  The program's own, but 1 in place of 2. Status 2 is for bad input, or a schedule that no longer fits.")]
pub(super) struct Args {
    /// The program or test file
    file: PathBuf,
    /// A file from `loopcheck check --out`
    #[arg(long, value_name = "SCHEDULE")]
    schedule: PathBuf,
    /// Wait for a debugger on this port of 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "9229")]
    inspect: Option<u16>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let stored = ScheduleFile::read(&args.schedule)?;
    let mut limits = args.limits.limits();
    if args.inspect.is_some() {
        if !stored.host.is_node() {
            return Err("--inspect works only on Node, and this schedule is a page's".into());
        }
        if stored.executor() == Executor::Embedded {
            return Err(
                "--inspect needs a schedule from a real Node; run `check` with `--executor real`".into()
            );
        }
        limits = Limits { timeout: TIME_TO_DEBUG, ..limits };
    }
    let model = ModelPool::new(limits).executor(stored.executor()).with_own_environment();
    let entry = args.page.or(&stored.visit).apply(Entry::load(&args.file, &model)?)?;
    let program = &entry.case.program;
    let replayed =
        model.replay(program, stored.host, &stored.invocation, &stored.schedule, args.inspect, &show);
    let Replayed { result, stays_open } =
        replayed.map_err(|error| entry.blame(&error))?.map_err(|error| stored.blame(&args.file, error))?;

    let is_test = stored.invocation.test.is_some();
    // A test's runner has printed its error already.
    if let Some(error) = result.error.as_ref().filter(|_| !is_test) {
        let report = if error.report.is_empty() { error.to_string() } else { error.report.clone() };
        output::note(&report);
    }
    let failure = |why: &str| {
        output::note(&format!("loopcheck: {why}"));
        Status::Failure
    };
    Ok(match result.outcome.end {
        End::Idle if is_test && stays_open => failure("it would now wait for ever"),
        End::Idle if result.error.is_some() => Status::Failure,
        End::Idle => Status::Success,
        End::Exit { code: 2 } => failure("the program's status was 2"),
        End::Exit { code } => Status::Programs(code as u8),
        end => failure(&format!("the run was stopped as {end}")),
    })
}

/// Passes the program's output on as it is, as Node would. Like Node, it goes on if nobody reads.
fn show(note: Note) {
    match note {
        Note::Output { lines, stderr } => {
            output::print_plain(&lines.into_iter().map(|line| line + "\n").collect::<String>()).ok();
            io::stderr().write_all(stderr.as_bytes()).ok();
        }
        Note::Inspector(url) => {
            output::note(&format!("Debugger listening on {url}\nWaiting for it to attach."))
        }
        Note::Starting | Note::Tried(_) => {}
    }
}
