//! One run on one page, from its job to its outcome, within the limits.

use std::{
    io, mem,
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits, Outcome, Program, RunError, RunOptions, SourceKind};

use super::{
    hands::Hands,
    link::{Ending, Job, Order, Report},
    log::Log,
    markup,
    page::Page,
    runaway::{Stop, Watchdog},
};

/// How often a run that is not over is looked at. Its end is noticed at once.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// The ways in which a page can arrive. Attempts take them in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    /// By `document.write`, which is the fastest.
    Written,
    Served,
    InPieces,
}

/// Each start is an arrival, and whether frames are already running.
const STARTS: [(Arrival, bool); 6] = [
    (Arrival::Written, false),
    (Arrival::InPieces, true),
    (Arrival::Served, false),
    (Arrival::Written, true),
    (Arrival::InPieces, false),
    (Arrival::Served, true),
];

/// How one job came to an end.
enum Finish {
    /// The page ended it, and can go on.
    Clean(Stop),
    /// It was stopped from outside.
    Forced(Stop),
    Again(Option<usize>),
}

pub(super) fn run(
    page: &mut Page,
    program: &Program,
    options: &RunOptions,
    preload: Option<&str>,
) -> Result<Outcome, RunError> {
    page.is_broken = true;
    let mut job = job(page, program, options, preload);
    let (stop, log) = loop {
        match run_job(page, &job, &options.limits) {
            Ok((Finish::Again(hurry_after), _)) => job.hurry_after = hurry_after,
            Ok((Finish::Clean(stop), log)) => {
                // Starved microtasks may go on, and the next program should not have to find that out.
                page.is_broken =
                    matches!(stop, Stop::Ended(End::Starved)) && page.wait_until_ready().is_err();
                break (stop, log);
            }
            Ok((Finish::Forced(stop), log)) => break (stop, log),
            Err(cause) => return Err(RunError::Failed(page.processes.explain(&cause).to_string())),
        }
    };
    match stop {
        Stop::Ended(end) => Ok(Outcome { log, end }),
        Stop::Limit(reason) => Err(RunError::Limit { reason, log }),
        Stop::Failed(error) => Err(error),
    }
}

fn job<'a>(page: &Page, program: &'a Program, options: &RunOptions, preload: Option<&'a str>) -> Job<'a> {
    let (arrival, frames_running) = STARTS[options.attempt as usize % STARTS.len()];
    let is_page = program.kind == SourceKind::Html;
    let is_written = arrival == Arrival::Written && page.driver.parses_written_pages() && !is_page;
    let texts = [&program.source, &program.html].into_iter().chain(program.files.values());
    let first_markup = if is_page { &program.source } else { &program.html };
    Job {
        markup: is_written.then(|| markup::page(program).concat()),
        address: page.site.publish(program, arrival == Arrival::InPieces),
        text: texts.map(String::as_str).chain(preload).collect::<Vec<_>>().join("\n"),
        files: program.files.keys().collect(),
        other_scripts: markup::has_other_scripts(program),
        stored: program.path.is_some(),
        preload,
        input: &program.input,
        hidden: program.hidden,
        paint: program.watch.paint.as_deref().map(|selector| (selector, first_markup.as_str())),
        layout: program.watch.layout,
        frames_running,
        hurry_after: Some(0),
        timeout_ms: options.limits.timeout.as_secs_f64() * 1000.0,
        tasks: options.limits.tasks,
        microtasks: options.limits.microtasks,
    }
}

fn run_job(page: &mut Page, job: &Job, limits: &Limits) -> io::Result<(Finish, Vec<String>)> {
    page.wait_until_ready()?;
    page.set_hidden(job.hidden)?;
    if job.layout {
        page.driver.take_layout_counts()?;
    }
    page.give(&Order::Run(job))?;

    let mut log = Log::default();
    let mut hands = Hands::new(page.driver.clone());
    let finish = follow(page, job, limits, &mut log, &mut hands)?;
    if !matches!(finish, Finish::Forced(_)) {
        hands.rest()?;
    }
    if job.layout {
        log.insert_layouts(&page.driver.take_layout_counts()?);
    }
    log.lines.truncate(limits.lines);
    Ok((finish, log.lines))
}

fn follow(
    page: &mut Page,
    job: &Job,
    limits: &Limits,
    log: &mut Log,
    hands: &mut Hands,
) -> io::Result<Finish> {
    let unsupported = |what| Stop::Failed(RunError::Unsupported(what));
    let mut watchdog = Watchdog::new(limits, &job.text);
    let mut last_look = Instant::now();
    let (mut has_started, mut awaits_answer) = (false, false);
    loop {
        let report = page.link.receive(LOOK_INTERVAL)?;
        page.site.note_heard(page.link.heard());
        if !matches!(report, None | Some(Report::Suspect(_))) {
            watchdog.note_life();
        }
        match report {
            None | Some(Report::Ready | Report::Spoilt | Report::Clock) => {}
            Some(Report::Started) => has_started = true,
            Some(Report::Alive) => awaits_answer = false,
            Some(Report::Suspect(suspect)) => watchdog.suspect = suspect,
            Some(Report::Piece(text)) => log.add(&text),
            Some(Report::Print(text)) => log.print(&text),
            Some(Report::Read) => log.note_read(),
            Some(Report::Click(x, y)) => hands.click(x, y)?,
            Some(Report::Key(name)) => match name.parse() {
                Ok(key) => hands.start(move |driver| driver.press(key))?,
                Err(unknown) => return Ok(Finish::Forced(unsupported(unknown))),
            },
            Some(Report::End(Ending::Idle)) => return Ok(Finish::Clean(Stop::Ended(End::Idle))),
            Some(Report::End(Ending::Starved)) => return Ok(Finish::Clean(Stop::Ended(End::Starved))),
            Some(Report::End(Ending::Endless)) => return Ok(Finish::Clean(Stop::Ended(End::Endless))),
            Some(Report::OutOfTime) => {
                return Ok(Finish::Clean(watchdog.out_of_time("it would still be waiting for a timer")));
            }
            Some(Report::Unsupported(what)) => return Ok(Finish::Clean(unsupported(what))),
            Some(Report::Again(hurry_after)) => return Ok(Finish::Again(hurry_after)),
        }
        if let Some(reason) = log.excess(limits) {
            return Ok(Finish::Forced(Stop::Limit(reason)));
        }
        if last_look.elapsed() < LOOK_INTERVAL {
            continue;
        }
        last_look = Instant::now();
        hands.check()?;
        match watchdog.look(page.usage()) {
            Some(Stop::Limit(_)) if !has_started && job.hidden => {
                return Ok(Finish::Forced(unsupported(
                    "a hidden page: this browser stays visible".to_owned(),
                )));
            }
            Some(stop) => return Ok(Finish::Forced(stop)),
            None if mem::replace(&mut awaits_answer, true) => {}
            None => page.give(&Order::Ping)?,
        }
    }
}
