//! The [copy](crate::runaway) of a program whose process takes long.
//!
//! The run that is judged carries no instruments. The copy starts beside it behind `runaway.js`, which
//! counts and skips the waits. Counts decide, so a loaded machine makes a finding later, never different.

mod script;

use std::{io, time::Duration};

use loopcheck_core::{End, Limits, Program};

use self::script::MARK;
use super::{Launch, running::Running, stage::Stage};
use crate::{
    runaway::{BENEFIT_OF_DOUBT, have_same_lines},
    stop::Stop,
};

/// The copy starts when the real run has had this much processor time, or [`SUSPECT_AGE`].
const SUSPECT_CPU: Duration = Duration::from_millis(400);
const SUSPECT_AGE: Duration = Duration::from_secs(1);

/// Watches one run for signs that it never ends.
pub(super) struct Detective<'a> {
    launch: &'a Launch,
    program: &'a Program,
    limits: &'a Limits,
    state: State,
}

enum State {
    Unsuspecting,
    Copying(Box<Copy>),
    Found(Finding),
    /// The copy ended, gave up, or could not run.
    Clueless,
}

struct Copy {
    running: Running,
    /// How many bytes of its log have been looked through.
    seen: u64,
    _stage: Stage,
}

struct Finding {
    stop: Stop,
    /// Whether the real run is known to outlast the timeout, however little work it does.
    waits_too_long: bool,
    /// What the copy printed, unless it never stops printing.
    log: Option<Vec<String>>,
}

impl<'a> Detective<'a> {
    pub(super) fn new(launch: &'a Launch, program: &'a Program, limits: &'a Limits) -> Self {
        Self { launch, program, limits, state: State::Unsuspecting }
    }

    /// Why `real` goes on for ever, if that is known by now.
    pub(super) fn look(&mut self, real: &Running, cpu: Duration, age: Duration) -> io::Result<Option<Stop>> {
        if matches!(self.state, State::Unsuspecting) && (cpu >= SUSPECT_CPU || age >= SUSPECT_AGE) {
            self.state = self.start_copy().map_or(State::Clueless, State::Copying);
        }
        self.follow_copy()?;
        let State::Found(finding) = &self.state else { return Ok(None) };
        let is_believed = (cpu >= BENEFIT_OF_DOUBT || finding.waits_too_long)
            && match &finding.log {
                Some(log) => have_same_lines(&real.first_lines(log.len() + 1)?, log),
                None => true,
            };
        Ok(is_believed.then(|| finding.stop.clone()))
    }

    /// What a run that has reached the timeout, and used `cpu`, was doing.
    pub(super) fn at_timeout(&self, cpu: Duration) -> Stop {
        let state = match &self.state {
            State::Found(Finding { stop: Stop::Ended(End::Endless), .. }) => {
                "it was still running tasks, with no end in sight"
            }
            _ if cpu >= BENEFIT_OF_DOUBT.min(self.limits.timeout / 4) => {
                return Stop::still_busy(self.limits);
            }
            _ => "it was still waiting: for a timer, an open port, or an overloaded machine",
        };
        Stop::out_of_time(state, self.limits)
    }

    fn start_copy(&self) -> Option<Box<Copy>> {
        let stage =
            Stage::new(&script::copy_of(self.program, self.limits)?, self.launch.takes_page()).ok()?;
        let running = Running::start(&mut self.launch.command(&stage), &stage.scratch).ok()?;
        Some(Box::new(Copy { running, seen: 0, _stage: stage }))
    }

    fn follow_copy(&mut self) -> io::Result<()> {
        let State::Copying(copy) = &mut self.state else { return Ok(()) };
        let has_ended = copy.running.wait(Duration::ZERO)?.is_some();
        let printed = copy.running.printed();
        if printed > copy.seen {
            copy.seen = printed;
            if let Some(state) = read(copy.running.first_lines(self.limits.lines)?, self.limits) {
                self.state = state;
                return Ok(());
            }
        }
        if has_ended
            || copy.running.usage().memory_mb > self.limits.memory_mb
            || copy.running.has_printed_too_much()
        {
            self.state = State::Clueless;
        }
        Ok(())
    }
}

/// What the copy's lines settle, if anything.
fn read(mut lines: Vec<String>, limits: &Limits) -> Option<State> {
    let is_halfway = |line: &String| line.strip_prefix(MARK) == Some("halfway");
    let Some(at) = lines.iter().position(|line| line.starts_with(MARK) && !is_halfway(line)) else {
        return (lines.len() >= limits.lines).then_some(State::Clueless);
    };
    let (stop, waits_too_long) = match &lines[at][MARK.len()..] {
        "starved" => (Stop::Ended(End::Starved), false),
        "hung" => (Stop::Ended(End::Hung), false),
        "endless" => (Stop::Ended(End::Endless), false),
        "endless-waits" => (Stop::Ended(End::Endless), true),
        "open-port" => {
            (Stop::Limit("it never exits, because it listens on a port that it does not close".into()), true)
        }
        _ => return Some(State::Clueless),
    };
    lines.truncate(at);
    if stop == Stop::Ended(End::Endless) && !lines.last().is_some_and(is_halfway) {
        return Some(State::Found(Finding { stop: Stop::prints_for_ever(), waits_too_long, log: None }));
    }
    lines.retain(|line| !is_halfway(line));
    Some(State::Found(Finding { stop, waits_too_long, log: Some(lines) }))
}
