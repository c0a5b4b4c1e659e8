//! One run in a browser, from its job to its outcome, within the limits.

use std::{io, time::Instant};

use loopcheck_core::{End, Limits, Outcome, Program, RunError, RunOptions};

use super::{
    driver::Action,
    job::Job,
    log::Log,
    page::Page,
    pool::Pool,
    protocol::{Ending, Instruction, Report},
    user::User,
    watchdog::Watchdog,
};
use crate::stop::{LOOK_INTERVAL, Stop};

/// How one job came to an end.
enum Finish {
    /// The page ended it, and can go on.
    Clean(Stop),
    /// It was stopped from outside, which costs the browser.
    Forced(Stop),
}

pub(super) struct Run<'a> {
    pub(super) pool: &'a Pool,
    pub(super) program: &'a Program,
    pub(super) options: &'a RunOptions,
    pub(super) preload: Option<&'a str>,
}

impl Run<'_> {
    pub(super) fn outcome(&self) -> Result<Outcome, RunError> {
        let mut page = self.pool.take().map_err(|cause| RunError::Failed(cause.to_string()))?;
        // Any early return, or a panic, leaves the page in an unknown state.
        page.is_broken = true;
        let job = Job::new(&page.site, &*page.driver, self.program, self.options, self.preload);
        let (finish, log) = self
            .run_job(&mut page, &job)
            .map_err(|cause| RunError::Failed(page.processes.explain(&cause).to_string()))?;
        page.is_broken = matches!(finish, Finish::Forced(_));
        let (Finish::Clean(stop) | Finish::Forced(stop)) = finish;
        stop.answer(log, &self.options.limits)
    }

    fn run_job(&self, page: &mut Page, job: &Job) -> io::Result<(Finish, Vec<String>)> {
        page.wait_until_ready()?;
        page.set_hidden(job.hidden)?;
        page.expect_dialogs(job.dialogs)?;
        if job.layout {
            // These are of earlier programs.
            page.driver.take_layout_counts()?;
        }
        page.send_work(&Instruction::Run(job))?;

        let mut log = Log::default();
        let mut user = User::new(page.driver.clone());
        let finish = self.follow(page, &mut log, &mut user)?;
        // A page that is still at work would not answer.
        if matches!(finish, Finish::Clean(_)) {
            user.finish()?;
            if job.layout {
                log.insert_layouts(&page.driver.take_layout_counts()?);
            }
        }
        Ok((finish, log.lines))
    }

    fn follow(&self, page: &mut Page, log: &mut Log, user: &mut User) -> io::Result<Finish> {
        let limits = &self.options.limits;
        let mut watchdog = Watchdog::new(limits);
        let mut last_look = Instant::now();
        let (mut has_started, mut awaits_answer) = (false, false);
        let mut has_dialog = false;
        loop {
            let report = page.link.receive::<Report>(LOOK_INTERVAL)?;
            page.site.note_received(page.link.received());
            if let Some(report) = &report {
                watchdog.note(report);
            }
            match report {
                None | Some(Report::Ready | Report::Tainted | Report::Tasks | Report::Microtasks) => {}
                Some(Report::Started) => has_started = true,
                Some(Report::Alive) => awaits_answer = false,
                Some(Report::Piece(text)) => log.add(&text),
                Some(Report::Print(text)) => log.print(&text),
                Some(Report::Read) => log.note_read(),
                Some(Report::Click(x, y)) => user.start(Action::Click(x, y))?,
                Some(Report::Key(name)) => match name.parse() {
                    Ok(key) => user.start(Action::Press(key))?,
                    Err(unknown) => return Ok(Finish::Forced(Stop::unsupported(unknown))),
                },
                Some(Report::Dialog(is_open)) => has_dialog = is_open,
                Some(Report::End(ending)) => return Ok(Finish::Clean(stop_for(ending, limits))),
                Some(Report::Unsupported(what)) => return Ok(Finish::Clean(Stop::unsupported(what))),
            }
            if has_dialog {
                user.close_dialog()?;
            }
            if let Some(stop) = log.excess(limits) {
                return Ok(Finish::Forced(stop));
            }
            if last_look.elapsed() < LOOK_INTERVAL {
                continue;
            }
            last_look = Instant::now();
            user.check()?;
            match watchdog.look(page.processes.usage()) {
                Some(Stop::Limit(_)) if !has_started && self.program.hidden => {
                    return Ok(Finish::Forced(Stop::unsupported(
                        "a hidden page: this browser stays visible",
                    )));
                }
                Some(stop) => return Ok(Finish::Forced(stop)),
                None => {}
            }
            if !awaits_answer {
                awaits_answer = true;
                page.link.send(&Instruction::Ping)?;
            }
        }
    }
}

fn stop_for(ending: Ending, limits: &Limits) -> Stop {
    match ending {
        Ending::Idle => Stop::Ended(End::Idle),
        Ending::OutOfTime => Stop::out_of_time("it would still be waiting for a timer", limits),
    }
}
