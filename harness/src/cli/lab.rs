//! `loopcheck lab`.

mod editor;
mod lesson;
mod server;
mod tour;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use loopcheck_core::{Completeness, Host, Limits, ORDINARY_STALL_MS};
use loopcheck_reports::{HostLogs, Lesson, lab_page, trace_table, visible};
use rayon::prelude::*;

use super::{
    files,
    options::{ExecutorArg, LimitArgs},
    output,
    page::PageArgs,
    status::{Status, warn_of_other_host},
};
use crate::{
    Entry, InputError,
    error::Error,
    text::{BOLD, YELLOW, count, inline_outcome, paint},
};
use editor::Editor;
use lesson::LessonMaker;
use server::LabServer;

const TRACES_IN_A_PAGE: usize = 120;
const TRACES_IN_A_TERMINAL: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck lab --out tour.html             the built-in tour
  loopcheck lab --serve                     the tour, and an editor for your own code
  loopcheck lab race.js --out lab.html      a page that steps through race.js
  loopcheck lab race.js --host node@20      its steps as a table")]
pub(super) struct Args {
    /// A program or a case; `builtin:ID` names a built-in case [default: the tour]
    file: Option<PathBuf>,
    /// `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24` [default: those that the file is for]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<Host>,
    /// Write a page to this file, and no table to the terminal
    #[arg(short, long, value_name = "FILE.html", required_unless_present_any = ["file", "serve"])]
    out: Option<PathBuf>,
    /// Serve the page on this machine, with an editor, until Ctrl-C. The file is not changed
    #[arg(long, conflicts_with_all = ["out", "schedule"])]
    serve: bool,
    /// Step through this one schedule, from `loopcheck check --out`
    #[arg(long, value_name = "SCHEDULE", requires = "file", conflicts_with_all = ["hosts", "max_traces"])]
    schedule: Option<PathBuf>,
    /// How many logs get a schedule, on each host [default: 120 in a page, 3 in the terminal]
    #[arg(long, value_name = "N")]
    max_traces: Option<NonZeroUsize>,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    fn maker(&self, limits: Limits) -> LessonMaker {
        let usual = if self.out.is_some() || self.serve { TRACES_IN_A_PAGE } else { TRACES_IN_A_TERMINAL };
        LessonMaker {
            model: self.executor.pool(limits).with_own_environment(),
            most_traces: self.max_traces.map_or(usual, NonZeroUsize::get),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    if let Some(out) = args.out.as_ref().filter(|out| !files::is_stream(out)) {
        files::refuse_to_replace([out], args.file.iter().chain(&args.schedule))?;
        files::check_writable(out)?;
    }
    if args.file.is_none() && !args.page.0.is_empty() {
        return Err("flags such as --click need a page to act on".into());
    }
    match (&args.file, &args.schedule) {
        _ if args.serve => serve(args),
        (None, _) => show_tour(args),
        (Some(file), None) => show_file(args, file),
        (Some(file), Some(schedule)) => {
            show(args, &[lesson::of_schedule(file, schedule, &args.page, args.limits.limits())?])?;
            Ok(Status::Success)
        }
    }
}

fn serve(args: &Args) -> Result<Status, Error> {
    let limits = args.limits.limits();
    let own_maker = args.maker(limits);
    let (own, tour) = match &args.file {
        Some(file) => (args.page.apply(Entry::load(file, &own_maker.model)?)?, Vec::new()),
        None => {
            (Entry::unsaved(editor::OWN_CODE_ID, "Your code", editor::OWN_CODE), tour::entries(&args.hosts)?)
        }
    };
    let tour_maker = args.maker(tour::limits(limits));
    let editor = Editor { own, own_maker, tour, tour_maker, hosts: args.hosts.clone() };
    let server = LabServer::start()?;
    output::print_plain(&format!("{}\n", server.url()))?;
    output::note("open that address in a browser, and keep it to yourself; Ctrl-C stops the lab");
    Err(format!("the lab's server stopped: {}", server.serve(&editor)).into())
}

fn show_tour(args: &Args) -> Result<Status, Error> {
    let maker = args.maker(tour::limits(args.limits.limits()));
    let lesson =
        |entry: &Entry| tour::lesson(&maker, entry, &args.hosts).map_err(|error| entry.blame(&error));
    let lessons: Vec<_> =
        tour::entries(&args.hosts)?.par_iter().map(lesson).collect::<Result<_, InputError>>()?;
    let mut status = Status::Success;
    for lesson in &lessons {
        // One lesson is meant to reach a limit.
        for logs in
            lesson.hosts.iter().filter(|logs| !logs.logs.iter().any(|log| log.outcome.end.is_runaway()))
        {
            let shortfall = note_shortfall(lesson, logs);
            // The tour is whole enough without the lesson that needs Node.
            if lesson.case.id != tour::NEEDS_NODE {
                status = status.max(shortfall);
            }
        }
    }
    show(args, &lessons)?;
    Ok(status)
}

fn show_file(args: &Args, file: &Path) -> Result<Status, Error> {
    let maker = args.maker(args.limits.limits());
    let entry = args.page.apply(Entry::load(file, &maker.model)?)?;
    let hosts = lesson::hosts_of(&entry, &args.hosts);
    hosts.iter().for_each(|host| warn_of_other_host(&entry, *host));
    let lesson = maker.lesson(&entry, hosts).map_err(|error| entry.blame(&error))?;
    let status = lesson.hosts.iter().map(|logs| note_shortfall(&lesson, logs)).max();
    show(args, &[lesson])?;
    Ok(status.unwrap_or(Status::Success))
}

fn show(args: &Args, lessons: &[Lesson]) -> Result<(), Error> {
    match &args.out {
        Some(out) if files::is_stream(out) => output::print_plain(&lab_page(lessons)),
        Some(out) => write_page(out, lessons),
        None => output::print(&lessons.iter().flat_map(tables).collect::<Vec<_>>().join("\n")),
    }
}

/// Says what is missing from the model's answer, if anything.
fn note_shortfall(lesson: &Lesson, logs: &HostLogs) -> Status {
    let (word, reason) = match &logs.status {
        Completeness::Incomplete(reason) => ("incomplete", reason.as_str()),
        Completeness::Unsupported(reason) => ("unsupported", reason.as_str()),
        Completeness::Complete if logs.traces.is_empty() => {
            ("incomplete", "no schedule could be recorded within the limits")
        }
        Completeness::Complete => return Status::Success,
    };
    let (path, word) = (visible(&lesson.case.path), paint(YELLOW, word));
    output::note(&format!("{path} on {}: {word}: {}", logs.host, visible(reason)));
    Status::Partial
}

fn write_page(out: &Path, lessons: &[Lesson]) -> Result<(), Error> {
    files::replace(out, &lab_page(lessons))?;
    output::note(&format!("wrote {}; open it in a browser", visible(&out.to_string_lossy())));
    Ok(())
}

fn tables(lesson: &Lesson) -> Vec<String> {
    const MOST_LINES_IN_A_HEADING: usize = 12;
    let mut tables = Vec::new();
    for HostLogs { host, logs, traces, shows_every_await, .. } in &lesson.hosts {
        for trace in traces {
            let name = paint(BOLD, format!("{} on {host}", visible(&lesson.case.path)));
            let log = inline_outcome(&trace.result.outcome, MOST_LINES_IN_A_HEADING);
            let stall = match trace.result.stall_ms {
                0..=ORDINARY_STALL_MS => String::new(),
                stall_ms => format!(" after a stall of {stall_ms} ms"),
            };
            tables.push(format!("{name}: {log}{stall}\n{}", trace_table(trace)));
        }
        if !shows_every_await && !traces.is_empty() {
            tables.push("On Chromium, the code after an `await` may be left out, or shown as part of what ran before.\n".to_owned());
        }
        if (1..logs.len()).contains(&traces.len()) {
            let rest = count(logs.len() - traces.len(), "more log");
            tables.push(format!("{host} permits {rest}; --max-traces sets how many are shown.\n"));
        }
    }
    tables
}
