//! One run, from its start to its outcome, within the limits.

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use loopcheck_core::{Limits, Program, RunError, Timing};

use super::{
    Launch,
    runaway::Detective,
    running::{Running, check_room},
    stage::Stage,
    stderr::last_words,
};
use crate::stop::{LOOK_INTERVAL, Stop};

/// A run that is over.
pub(super) struct Finished {
    pub(super) stop: Stop,
    pub(super) log: Vec<String>,
    /// The end of standard error.
    pub(super) errors: String,
    pub(super) timing: Timing,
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

pub(super) fn run(launch: &Launch, program: &Program, limits: &Limits, pace: &Pace) -> io::Result<Finished> {
    let stage = Stage::new(program, launch.takes_page())?;
    let mut running = Running::start(&mut launch.command(&stage), &stage.scratch)
        .map_err(|cause| io::Error::other(format!("cannot start `{}`: {cause}", launch.binary.display())))?;
    let stop = watch(&mut running, launch, program, limits, pace)?;
    running.kill()?;
    let timing = running.timing();
    check_room(&stage.scratch)?;
    let (log, excess) = running.log(limits)?;
    Ok(Finished { stop: excess.unwrap_or(stop), log, errors: stage.shorten_paths(running.errors()), timing })
}

fn watch(
    running: &mut Running,
    launch: &Launch,
    program: &Program,
    limits: &Limits,
    pace: &Pace,
) -> io::Result<Stop> {
    let (started, slow) = (Instant::now(), pace.slow(limits));
    let mut detective = Detective::new(launch, program, limits);
    // Counting again only when the log has doubled keeps the cost in line with its length.
    let mut count_lines_at = limits.lines as u64;
    loop {
        if let Some(status) = running.wait(LOOK_INTERVAL)? {
            pace.note(started.elapsed());
            return Ok(status.code().map_or_else(|| death(launch, status, &running.errors()), Stop::exited));
        }
        let usage = running.usage();
        if let Some(stop) = Stop::for_memory(usage.memory_mb, limits) {
            return Ok(stop);
        }
        if running.printed() > count_lines_at || running.has_printed_too_much() {
            count_lines_at = running.printed() * 2;
            if let (_, Some(excess)) = running.log(limits)? {
                return Ok(excess);
            }
        }
        if started.elapsed() >= slow
            && let Some(stop) = detective.look(running, usage.cpu, started.elapsed())?
        {
            return Ok(stop);
        }
        if started.elapsed() >= limits.timeout {
            return Ok(detective.at_timeout(usage.cpu));
        }
    }
}

/// What it means that a signal ended the process.
fn death(launch: &Launch, status: ExitStatus, errors: &str) -> Stop {
    for (words, part) in [("out of memory", "heap"), ("stack overflow", "stack")] {
        if errors.contains(words) {
            return Stop::Limit(format!("it filled the runtime's own {part}"));
        }
    }
    let cause = if status.signal() == Some(libc::SIGKILL) { "was killed" } else { "crashed" };
    let binary = launch.binary.display();
    Stop::Failed(RunError::Failed(format!("`{binary}` {cause} ({status}){}", last_words(errors))))
}
