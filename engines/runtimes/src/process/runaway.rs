//! Telling a program that never ends from one that is slow.
//!
//! The run that is judged carries no instruments. When it takes long, a copy of the program starts
//! beside it behind `runaway.js`, which counts microtasks and tasks and skips the waits. The copy's
//! finding is believed once the real run has printed the same lines and done real work of its own.
//! Counts and processor time decide, so a loaded machine makes the answer later, never different.

mod source;

use std::{
    io,
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits, Program};

use self::source::MARK;
use super::{Launch, running::Running, stage::Stage, supervise::LOOK_INTERVAL};

/// The copy starts when the real run has had this much processor time, or [`SUSPECT_AGE`].
const SUSPECT_CPU: Duration = Duration::from_millis(400);
const SUSPECT_AGE: Duration = Duration::from_secs(1);
/// A busy program that ends within this much processor time is finite, whatever the counts say.
const BENEFIT_OF_DOUBT: Duration = Duration::from_secs(1);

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
    /// The log's size when it last grew, and the processor time used by then.
    last_sign: (u64, Duration),
    /// Processor time since.
    silence: Duration,
    _stage: Stage,
}

struct Finding {
    end: End,
    /// Whether the waits that the copy skipped are alone longer than the timeout.
    outlasts_timeout: bool,
    sorted_log: Vec<String>,
}

impl<'a> Detective<'a> {
    pub(super) fn new(launch: &'a Launch, program: &'a Program, limits: &'a Limits) -> Self {
        Self { launch, program, limits, state: State::Unsuspecting }
    }

    /// How `real` goes on for ever, if that is known by now.
    pub(super) fn look(&mut self, real: &Running, cpu: Duration, age: Duration) -> io::Result<Option<End>> {
        if matches!(self.state, State::Unsuspecting) && (cpu >= SUSPECT_CPU || age >= SUSPECT_AGE) {
            self.state = self.start_copy().map_or(State::Clueless, State::Copying);
        }
        self.follow_copy(Duration::ZERO)?;
        self.believed(real, cpu)
    }

    /// The last word on `real`, which has been stopped at the timeout: its end, or what it was doing.
    pub(super) fn conclude(mut self, real: &Running, cpu: Duration) -> io::Result<Result<End, &'static str>> {
        // The copy has shared the machine so far, so it may have half as long again.
        let started = Instant::now();
        while started.elapsed() < self.limits.timeout / 2 {
            let State::Copying(copy) = &self.state else { break };
            if copy.silence < self.limits.timeout / 8 || source::may_hide_microtasks(self.program) {
                break;
            }
            if copy.silence >= self.limits.timeout {
                self.state = State::Found(Finding::new(End::Hung, false, copy.running.log()?));
            }
            self.follow_copy(LOOK_INTERVAL)?;
        }
        Ok(self.believed(real, cpu)?.ok_or(match &self.state {
            State::Found(Finding { end: End::Endless, .. }) => {
                "it was still running tasks, with no end in sight"
            }
            _ if cpu >= BENEFIT_OF_DOUBT => "it was still busy",
            _ => "it was still waiting: for a far timer, an open port, or an overloaded machine",
        }))
    }

    fn believed(&self, real: &Running, cpu: Duration) -> io::Result<Option<End>> {
        let State::Found(finding) = &self.state else { return Ok(None) };
        if cpu < BENEFIT_OF_DOUBT && !finding.outlasts_timeout {
            return Ok(None);
        }
        // The two may have settled a race differently.
        let mut log = real.first_lines(finding.sorted_log.len() + 1)?;
        log.sort_unstable();
        Ok((log == finding.sorted_log).then_some(finding.end))
    }

    fn follow_copy(&mut self, patience: Duration) -> io::Result<()> {
        let State::Copying(copy) = &mut self.state else { return Ok(()) };
        let has_ended = copy.running.wait(patience)?.is_some();
        let (usage, printed) = (copy.running.usage(), copy.running.printed());
        if printed == copy.last_sign.0 {
            copy.silence = usage.cpu.saturating_sub(copy.last_sign.1);
        } else {
            (copy.last_sign, copy.silence) = ((printed, usage.cpu), Duration::ZERO);
            if let Some(state) = read(copy.running.first_lines(self.limits.lines)?, self.limits) {
                let rests_on_a_count = matches!(&state, State::Found(finding) if finding.end != End::Hung);
                let is_doubtful = rests_on_a_count && source::may_count_far(self.program);
                self.state = if is_doubtful { State::Clueless } else { state };
                return Ok(());
            }
        }
        if has_ended || usage.memory_mb > self.limits.memory_mb || copy.running.has_printed_too_much() {
            self.state = State::Clueless;
        }
        Ok(())
    }

    fn start_copy(&self) -> Option<Box<Copy>> {
        let stage =
            Stage::new(&source::instrument(self.program, self.limits)?, self.launch.takes_page()).ok()?;
        let running = Running::start(&mut self.launch.command(&stage), &stage.scratch).ok()?;
        Some(Box::new(Copy {
            running,
            last_sign: (0, Duration::ZERO),
            silence: Duration::ZERO,
            _stage: stage,
        }))
    }
}

impl Finding {
    fn new(end: End, outlasts_timeout: bool, mut log: Vec<String>) -> Finding {
        log.retain(|line| !line.starts_with(MARK));
        log.sort_unstable();
        Finding { end, outlasts_timeout, sorted_log: log }
    }
}

/// What the copy's lines settle, if anything.
fn read(mut lines: Vec<String>, limits: &Limits) -> Option<State> {
    let is_finding = |line: &String| line.strip_prefix(MARK).is_some_and(|word| word != "alive");
    let Some(at) = lines.iter().position(is_finding) else {
        return (lines.len() >= limits.lines).then_some(State::Clueless);
    };
    let (end, outlasts_timeout) = match &lines[at][MARK.len()..] {
        "starved" => (End::Starved, false),
        "hung" => (End::Hung, false),
        "endless" => (End::Endless, false),
        "endless-waits" => (End::Endless, true),
        _ => return Some(State::Clueless),
    };
    lines.truncate(at);
    Some(State::Found(Finding::new(end, outlasts_timeout, lines)))
}
