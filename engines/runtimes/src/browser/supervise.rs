//! One run in a browser, from its job to its outcome, within the limits.

use std::{cell::LazyCell, io, mem, time::Instant};

use loopcheck_core::{End, Limits, Outcome, Program, RunError, RunOptions};

use super::{
    driver::Action,
    hands::Hands,
    job::{self, Job},
    link::{Ending, Order, Report},
    log::Log,
    page::Page,
    pool::Pool,
    watchdog::Watchdog,
};
use crate::{
    runaway::{self, patterns},
    stop::{LOOK_INTERVAL, Stop},
};

patterns! {
    /// Ways to queue microtasks that the page's wrappers do not see.
    USES_PROMISES = r"\b(await|then|catch|finally)\b";
}

/// What a job is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The program, which is given up if it is stuck and a copy might tell why.
    First,
    /// The [copy](crate::runaway) with probes.
    Copy,
    /// The program, for as long as the timeout allows.
    Last,
}

/// How one job came to an end.
enum Finish {
    /// The page ended it, and can go on.
    Clean(Stop),
    /// It was stopped from outside, which costs the browser.
    Forced(Stop),
    /// It was given up for a copy, which also costs the browser.
    Stuck,
    /// It was hurried in vain; see [`Report::Again`].
    Again(Option<usize>),
}

/// Why a run is over, unless it was given up as stuck, and what it printed.
type Played = (Option<Stop>, Vec<String>);

pub(super) struct Run<'a> {
    pub(super) pool: &'a Pool,
    pub(super) program: &'a Program,
    pub(super) options: &'a RunOptions,
    pub(super) preload: Option<&'a str>,
}

impl Run<'_> {
    pub(super) fn outcome(&self) -> Result<Outcome, RunError> {
        let (stop, log) = self.stop_and_log()?;
        stop.expect("only the first run is given up").answer(log, &self.options.limits)
    }

    fn stop_and_log(&self) -> Result<Played, RunError> {
        // A stuck page costs a browser, which a copy does not. So it goes first where the text shows cause.
        let mut stuck_log = None;
        if !runaway::has_closed_loop(self.program) {
            match self.play(self.program, Role::First)? {
                (None, log) => stuck_log = Some(log),
                played => return Ok(played),
            }
        }
        let (stop, log) = self.play(&copy_of(self.program), Role::Copy)?;
        let is_believed = match (&stop, &stuck_log) {
            _ if log.iter().any(|line| line.contains(runaway::PROBE)) => false,
            (Some(Stop::Limit(_)), _) | (Some(Stop::Ended(End::Hung | End::Starved)), None) => true,
            (Some(Stop::Ended(End::Starved)), Some(real)) => runaway::have_same_lines(real, &log),
            _ => false,
        };
        if is_believed { Ok((stop, stuck_log.unwrap_or(log))) } else { self.play(self.program, Role::Last) }
    }

    /// Runs `program` on a page of the pool.
    fn play(&self, program: &Program, role: Role) -> Result<Played, RunError> {
        let mut page = self.pool.take().map_err(|cause| RunError::Failed(cause.to_string()))?;
        page.is_broken = true;
        let mut job = Job::new(&page, program, self.options, self.preload);
        job.probed = role == Role::Copy;
        loop {
            match self.run_job(&mut page, &job, role) {
                Ok((Finish::Again(hurry_after), _)) => job.hurry_after = hurry_after,
                Ok((Finish::Clean(stop), log)) => {
                    // A runaway may go on, and the next program should not have to find that out.
                    page.is_broken = matches!(stop, Stop::Ended(End::Hung | End::Starved))
                        && page.wait_until_ready().is_err();
                    return Ok((Some(stop), log));
                }
                Ok((Finish::Forced(stop), log)) => return Ok((Some(stop), log)),
                Ok((Finish::Stuck, log)) => return Ok((None, log)),
                Err(cause) => return Err(RunError::Failed(page.processes.explain(&cause).to_string())),
            }
        }
    }

    fn run_job(&self, page: &mut Page, job: &Job, role: Role) -> io::Result<(Finish, Vec<String>)> {
        page.wait_until_ready()?;
        page.set_hidden(job.hidden)?;
        if job.layout {
            page.driver.take_layout_counts()?;
        }
        page.give(&Order::Run(job))?;

        let mut log = Log::default();
        let mut hands = Hands::new(page.driver.clone());
        let finish = self.follow(page, role, &mut log, &mut hands)?;
        // A page that is still at work would not answer.
        if matches!(finish, Finish::Clean(_) | Finish::Again(_)) {
            hands.rest()?;
            if job.layout {
                log.insert_layouts(&page.driver.take_layout_counts()?);
            }
        }
        Ok((finish, log.lines))
    }

    fn follow(&self, page: &mut Page, role: Role, log: &mut Log, hands: &mut Hands) -> io::Result<Finish> {
        let limits = &self.options.limits;
        let mut watchdog = Watchdog::new(limits);
        let mut last_look = Instant::now();
        let (mut has_started, mut awaits_answer) = (false, false);
        let may_give_up = LazyCell::new(|| role == Role::First && may_starve_unseen(self.program));
        loop {
            let report = page.link.receive(LOOK_INTERVAL)?;
            page.site.note_heard(page.link.heard());
            if let Some(report) = &report {
                watchdog.note_life(matches!(report, Report::Counting));
            }
            match report {
                None | Some(Report::Ready | Report::Spoilt | Report::Clock | Report::Counting) => {}
                Some(Report::Started) => has_started = true,
                Some(Report::Alive) => awaits_answer = false,
                Some(Report::Piece(text)) => log.add(&text),
                Some(Report::Print(text)) => log.print(&text),
                Some(Report::Read) => log.note_read(),
                Some(Report::Click(x, y)) => hands.start(Action::Click(x, y))?,
                Some(Report::Key(name)) => match name.parse() {
                    Ok(key) => hands.start(Action::Press(key))?,
                    Err(unknown) => return Ok(Finish::Forced(Stop::unsupported(unknown))),
                },
                Some(Report::End(ending)) => return Ok(Finish::Clean(stop_for(ending, limits))),
                Some(Report::Unsupported(what)) => return Ok(Finish::Clean(Stop::unsupported(what))),
                Some(Report::Again(hurry_after)) => return Ok(Finish::Again(hurry_after)),
            }
            if let Some(stop) = log.excess(limits) {
                return Ok(Finish::Forced(stop));
            }
            if last_look.elapsed() < LOOK_INTERVAL {
                continue;
            }
            last_look = Instant::now();
            hands.check()?;
            match watchdog.look(page.processes.usage()) {
                Some(Stop::Limit(_)) if !has_started && self.program.hidden => {
                    return Ok(Finish::Forced(Stop::unsupported(
                        "a hidden page: this browser stays visible",
                    )));
                }
                Some(stop) => return Ok(Finish::Forced(stop)),
                None if watchdog.is_stuck() && *may_give_up => return Ok(Finish::Stuck),
                None if mem::replace(&mut awaits_answer, true) => {}
                None => page.give(&Order::Ping)?,
            }
        }
    }
}

fn stop_for(ending: Ending, limits: &Limits) -> Stop {
    match ending {
        Ending::Idle => Stop::Ended(End::Idle),
        Ending::Hung => Stop::Ended(End::Hung),
        Ending::Starved => Stop::Ended(End::Starved),
        Ending::Endless => Stop::Ended(End::Endless),
        Ending::PrintsForEver => Stop::prints_for_ever(),
        Ending::OutOfTime => Stop::out_of_time("it would still be waiting for a timer", limits),
    }
}

/// Whether a copy could find a starvation that the page does not see by itself.
fn may_starve_unseen(program: &Program) -> bool {
    job::trusts_counts(program) && runaway::texts(program).any(|text| USES_PROMISES.is_match(text))
}

fn copy_of(program: &Program) -> Program {
    let mut copy = program.clone();
    for text in [&mut copy.source, &mut copy.html].into_iter().chain(copy.files.values_mut()) {
        *text = runaway::with_probes(text);
    }
    copy
}
