//! One run, from its start to its outcome, within the limits.

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits, Outcome, Program, RunError};

use super::{Launch, failed, runaway::Detective, running::Running, stage::Stage};
use crate::excess;

/// How often a process that is still running is looked at. Its end is noticed at once.
pub(super) const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// A run with an outcome.
pub(super) struct Finished {
    pub(super) outcome: Outcome,
    /// The end of standard error.
    pub(super) errors: String,
}

/// How long an engine's runs have lately taken. A run is no suspect for being as slow as the others,
/// whether the engine starts slowly or the machine is loaded.
#[derive(Default)]
pub(super) struct Pace {
    usual_ms: AtomicU64,
}

impl Pace {
    fn note(&self, took: Duration) {
        let (usual, latest) = (self.usual_ms.load(Ordering::Relaxed), took.as_millis() as u64);
        self.usual_ms.store(if usual == 0 { latest } else { (3 * usual + latest) / 4 }, Ordering::Relaxed);
    }

    /// The age from which a run is slow for this engine.
    fn slow(&self, limits: &Limits) -> Duration {
        Duration::from_millis(2 * self.usual_ms.load(Ordering::Relaxed)).min(limits.timeout / 3)
    }
}

enum Stop {
    Exited(ExitStatus),
    Runaway(End),
    Limit(String),
}

pub(super) fn run(
    launch: &Launch,
    program: &Program,
    limits: &Limits,
    pace: &Pace,
) -> Result<Finished, RunError> {
    let stage = Stage::new(program, launch.takes_page()).map_err(failed)?;
    let binary = launch.binary.display();
    let mut running = Running::start(&mut launch.command(&stage), &stage.scratch)
        .map_err(|cause| RunError::Failed(format!("cannot start `{binary}`: {cause}")))?;
    let stop = watch(&mut running, Detective::new(launch, program, limits), limits, pace).map_err(failed)?;
    running.kill().map_err(failed)?;

    let mut log = running.first_lines(limits.lines.saturating_add(1)).map_err(failed)?;
    let errors = running.errors();
    let reason = match stop {
        _ if log.len() > limits.lines => excess::lines(limits),
        _ if running.has_printed_too_much() => excess::output(),
        Stop::Limit(reason) => reason,
        Stop::Runaway(end) => return Ok(Finished { outcome: Outcome { log, end }, errors }),
        Stop::Exited(status) => match status.code() {
            Some(code) => {
                let end = if code == 0 { End::Idle } else { End::Exit { code } };
                return Ok(Finished { outcome: Outcome { log, end }, errors });
            }
            None if errors.contains("out of memory") => "it filled the runtime's own heap".to_owned(),
            None => {
                let cause = if status.signal() == Some(libc::SIGKILL) { "was killed" } else { "crashed" };
                return Err(RunError::Failed(format!(
                    "`{binary}` {cause} ({status}){}",
                    running.last_words()
                )));
            }
        },
    };
    log.truncate(limits.lines);
    Err(RunError::Limit { reason, log })
}

fn watch(running: &mut Running, mut detective: Detective, limits: &Limits, pace: &Pace) -> io::Result<Stop> {
    let (started, slow) = (Instant::now(), pace.slow(limits));
    // Counting again only when the log has doubled keeps the cost in line with its length.
    let mut count_lines_at = limits.lines as u64;
    loop {
        if let Some(status) = running.wait(LOOK_INTERVAL)? {
            pace.note(started.elapsed());
            return Ok(Stop::Exited(status));
        }
        let usage = running.usage();
        if usage.memory_mb > limits.memory_mb {
            return Ok(Stop::Limit(excess::memory(limits)));
        }
        let printed = running.printed();
        if printed > count_lines_at || running.has_printed_too_much() {
            count_lines_at = printed * 2;
            if running.first_lines(limits.lines.saturating_add(1))?.len() > limits.lines
                || running.has_printed_too_much()
            {
                return Ok(Stop::Limit(excess::lines(limits)));
            }
        }
        if started.elapsed() >= slow
            && let Some(end) = detective.look(running, usage.cpu, started.elapsed())?
        {
            return Ok(Stop::Runaway(end));
        }
        if started.elapsed() >= limits.timeout {
            running.kill()?;
            return Ok(match detective.conclude(running, usage.cpu)? {
                Ok(end) => Stop::Runaway(end),
                Err(state) => Stop::Limit(excess::time(limits, state)),
            });
        }
    }
}
