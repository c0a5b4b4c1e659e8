//! `loopcheck lab`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Instant,
};

use loopcheck_core::{Completeness, Host, MaxStall, ORDINARY_STALL_MS, Program, Trace};
use loopcheck_model::ExploreOptions;
use loopcheck_reports::{HostLogs, Lesson, lab_page, trace_table, visible};
use rayon::prelude::*;

use super::{
    Error, Status, files,
    options::{ExecutorArg, LimitArgs, threads_each},
    output,
    page::PageArgs,
    warn_of_other_host,
};
use crate::{
    Entry, InputError, ModelError, ModelPool,
    check::ScheduleFile,
    model::no_logs,
    text::{BOLD, YELLOW, count, inline_outcome, paint},
};

const TOUR: [(&str, &str); 6] = [
    ("classic-ordering", include_str!("lab/tour/classic-ordering.yaml")),
    ("starvation", include_str!("lab/tour/starvation.yaml")),
    ("await", include_str!("lab/tour/await.yaml")),
    ("rendering", include_str!("lab/tour/rendering.yaml")),
    ("two-clicks", include_str!("lab/tour/two-clicks.yaml")),
    ("node-phases", include_str!("lab/tour/node-phases.yaml")),
];

/// Only the lesson on starvation comes near this, and the usual limit takes seconds to reach.
const MICROTASKS_IN_THE_TOUR: usize = 5_000;

const TRACES_IN_A_PAGE: usize = 120;
const TRACES_IN_A_TERMINAL: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck lab --out tour.html             the built-in tour
  loopcheck lab race.js --out lab.html      a page that steps through race.js
  loopcheck lab race.js --host node@20      its steps as a table")]
pub(super) struct Args {
    /// A program or a case; `builtin:ID` names a built-in case [default: the tour]
    file: Option<PathBuf>,
    /// `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24` [default: those that the file is for]
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',')]
    hosts: Vec<Host>,
    /// Write a page to this file, and no table to the terminal
    #[arg(short, long, value_name = "FILE.html", required_unless_present = "file")]
    out: Option<PathBuf>,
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

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    if let Some(out) = args.out.as_ref().filter(|out| !files::is_stream(out)) {
        files::refuse_to_replace(out, args.file.iter().chain(&args.schedule))?;
        files::check_writable(out)?;
    }
    if let Some((file, schedule)) = args.file.as_ref().zip(args.schedule.as_ref()) {
        show(args, &[lesson_of_schedule(args, file, schedule)?])?;
        return Ok(Status::Success);
    }
    let mut limits = args.limits.limits();
    if args.file.is_none() {
        limits.microtasks = limits.microtasks.min(MICROTASKS_IN_THE_TOUR);
    }
    let model = args.executor.pool(limits).with_own_environment();
    let entries = match &args.file {
        Some(file) => vec![args.page.apply(Entry::load(file, &model)?)?],
        None if !args.page.0.is_empty() => return Err("flags such as --click need a page to act on".into()),
        None => TOUR.iter().map(|(id, text)| Entry::built_in(id, text)).collect::<Result<_, _>>()?,
    };
    let mut lessons: Vec<_> =
        entries.par_iter().map(|entry| lesson(args, entry, &model)).collect::<Result<_, _>>()?;
    lessons.retain(|lesson| !lesson.hosts.is_empty());

    let mut status = Status::Success;
    for Lesson { case, hosts } in &lessons {
        // The tour's lesson on starvation is meant to reach a limit.
        let is_meant =
            |logs: &HostLogs| args.file.is_none() && logs.logs.iter().any(|log| log.outcome.end.is_runaway());
        for (host, shortfall) in
            hosts.iter().filter(|logs| !is_meant(logs)).filter_map(|logs| Some((logs.host, shortfall(logs)?)))
        {
            output::note(&format!("{} on {host}: {shortfall}", visible(&case.path)));
            status = Status::Partial;
        }
    }
    show(args, &lessons)?;
    Ok(status)
}

fn show(args: &Args, lessons: &[Lesson]) -> Result<(), Error> {
    match &args.out {
        Some(out) if files::is_stream(out) => output::print_plain(&lab_page(lessons)),
        Some(out) => write_page(out, lessons),
        None => output::print(&lessons.iter().flat_map(tables).collect::<Vec<_>>().join("\n")),
    }
}

fn lesson_of_schedule(args: &Args, file: &Path, schedule: &Path) -> Result<Lesson, InputError> {
    let stored = ScheduleFile::read(schedule)?;
    let model = ModelPool::new(args.limits.limits()).executor(stored.executor()).with_own_environment();
    let entry = args.page.or(&stored.visit).apply(Entry::load(file, &model)?)?;
    let traced = model.trace_schedule(&entry.case.program, stored.host, &stored.invocation, &stored.schedule);
    let trace = traced.map_err(|error| entry.blame(&error))?.map_err(|error| stored.blame(file, error))?;
    let mut exploration = no_logs(Completeness::Incomplete("only the saved schedule is shown".to_owned()));
    exploration.outcomes.push(trace.result.clone());
    Ok(lesson_on(&entry, vec![HostLogs { traces: vec![trace], ..HostLogs::new(stored.host, exploration) }]))
}

fn lesson(args: &Args, entry: &Entry, model: &ModelPool) -> Result<Lesson, InputError> {
    let mut hosts = if args.hosts.is_empty() { entry.hosts() } else { args.hosts.clone() };
    if args.file.is_none() {
        hosts.retain(|host| entry.runs_on(*host, &[]));
    }
    hosts.iter().for_each(|host| warn_of_other_host(entry, *host));
    let usual = if args.out.is_some() { TRACES_IN_A_PAGE } else { TRACES_IN_A_TERMINAL };
    let most_traces = args.max_traces.map_or(usual, NonZeroUsize::get);
    let threads = threads_each(hosts.len());
    let on = |host| match entry.lack_of(host) {
        Some(lack) => Ok(HostLogs::new(host, no_logs(Completeness::Unsupported(lack)))),
        None => {
            let logs = list_logs(model, &entry.case.program, host, threads)?;
            add_traces(model, &entry.case.program, logs, most_traces)
        }
    };
    let hosts =
        hosts.into_par_iter().map(on).collect::<Result<_, _>>().map_err(|error| entry.blame(&error))?;
    Ok(lesson_on(entry, hosts))
}

fn lesson_on(entry: &Entry, hosts: Vec<HostLogs>) -> Lesson {
    let mut case = entry.record();
    if entry.is_bare() {
        case.title = entry.case.program.file_name().to_owned();
    }
    Lesson { case, hosts }
}

/// The ordinary logs and, if they can all be found too, those that need a stall.
fn list_logs(
    model: &ModelPool,
    program: &Program,
    host: Host,
    threads: usize,
) -> Result<HostLogs, ModelError> {
    let ordinary = model.ordinary_logs(program, host, threads)?;
    if ordinary.more_with_stalls == Some(false) {
        return Ok(HostLogs { with_every_stall: true, ..HostLogs::new(host, ordinary) });
    }
    if ordinary.status == Completeness::Complete {
        let all = model.explore(
            program,
            host,
            ExploreOptions { max_stall: MaxStall::Any, explain: false, threads },
        )?;
        if all.status == Completeness::Complete {
            return Ok(HostLogs { with_every_stall: true, ..HostLogs::new(host, all) });
        }
    }
    Ok(HostLogs::new(host, ordinary))
}

/// Starts no trace once they have together taken the time for one answer.
fn add_traces(
    model: &ModelPool,
    program: &Program,
    logs: HostLogs,
    most: usize,
) -> Result<HostLogs, ModelError> {
    let start = Instant::now();
    let mut traces: Vec<Trace> =
        (logs.logs.iter().take(most).take_while(|_| start.elapsed() < model.limits().timeout))
            .filter_map(|log| {
                model.trace(program, logs.host, &log.outcome.log, Some(log.outcome.end)).transpose()
            })
            .collect::<Result<_, _>>()?;
    // A schedule is shown only if its steps print its log.
    traces.retain(|trace| trace.steps.iter().flat_map(|step| &step.printed).eq(&trace.result.outcome.log));
    Ok(HostLogs { traces, ..logs })
}

fn shortfall(logs: &HostLogs) -> Option<String> {
    let (word, reason) = match &logs.status {
        Completeness::Incomplete(reason) => ("incomplete", reason.as_str()),
        Completeness::Unsupported(reason) => ("unsupported", reason.as_str()),
        Completeness::Complete if logs.traces.is_empty() => {
            ("incomplete", "no schedule could be recorded within the limits")
        }
        Completeness::Complete => return None,
    };
    Some(format!("{}: {}", paint(YELLOW, word), visible(reason)))
}

fn write_page(out: &Path, lessons: &[Lesson]) -> Result<(), Error> {
    files::replace(out, &lab_page(lessons))?;
    output::note(&format!("wrote {}; open it in a browser", visible(&out.to_string_lossy())));
    Ok(())
}

fn tables(lesson: &Lesson) -> Vec<String> {
    const MOST_LINES_IN_A_HEADING: usize = 12;
    let mut tables = Vec::new();
    for HostLogs { host, logs, traces, .. } in &lesson.hosts {
        for trace in traces {
            let name = paint(BOLD, format!("{} on {host}", visible(&lesson.case.path)));
            let log = inline_outcome(&trace.result.outcome, MOST_LINES_IN_A_HEADING);
            let stall = match trace.result.stall_ms {
                0..=ORDINARY_STALL_MS => String::new(),
                stall_ms => format!(" after a stall of {stall_ms} ms"),
            };
            tables.push(format!("{name}: {log}{stall}\n{}", trace_table(trace)));
        }
        if (1..logs.len()).contains(&traces.len()) {
            let rest = count(logs.len() - traces.len(), "more log");
            tables.push(format!("{host} permits {rest}; --max-traces sets how many are shown.\n"));
        }
    }
    tables
}
