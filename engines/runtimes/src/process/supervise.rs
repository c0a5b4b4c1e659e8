//! One run, from its start to its outcome, within the limits.

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    time::{Duration, Instant},
};

use loopcheck_core::{End, Limits, Program, RunError, Timing};

use super::{
    launch::Launch,
    pauses::pause_at_random,
    running::{Running, check_room},
    stage::Stage,
    stderr::error_suffix,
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

pub(super) fn run(launch: &Launch, program: &Program, limits: &Limits) -> io::Result<Finished> {
    let stage = Stage::new(program, launch.takes_page())?;
    let mut running = Running::start(&mut launch.command(&stage), &stage.scratch, launch.log)
        .map_err(|cause| io::Error::other(format!("cannot start `{}`: {cause}", launch.binary.display())))?;
    if launch.is_paused {
        pause_at_random(&mut running)?;
    }
    let stop = watch(&mut running, launch, limits)?;
    running.kill()?;
    let timing = running.timing();
    check_room(&stage.scratch)?;
    let (log, excess) = running.log(limits)?;
    Ok(Finished { stop: excess.unwrap_or(stop), log, errors: stage.shorten_paths(running.errors()), timing })
}

fn watch(running: &mut Running, launch: &Launch, limits: &Limits) -> io::Result<Stop> {
    let started = Instant::now();
    let (mut cpu_at_half_time, mut asleep_at_half_time) = (Duration::ZERO, Duration::ZERO);
    // Counting again only when the log has doubled keeps the cost in line with its length.
    let mut count_lines_at = limits.lines as u64;
    loop {
        if let Some(status) = running.wait(LOOK_INTERVAL)? {
            return Ok(match status.code() {
                Some(code) => Stop::exited(code),
                None => stop_for_signal(launch, status, &running.errors()),
            });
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
        if started.elapsed() >= limits.timeout {
            let asleep = running.timing().asleep.saturating_sub(asleep_at_half_time);
            return Ok(at_timeout(usage.cpu.saturating_sub(cpu_at_half_time), asleep, limits));
        }
        if started.elapsed() < limits.timeout / 2 {
            (cpu_at_half_time, asleep_at_half_time) = (usage.cpu, running.timing().asleep);
        }
    }
}

/// Names the limit for a process that used `cpu`, and was seen `asleep`, in the second half of its time.
/// From outside, one long callback looks like any other work without a pause.
fn at_timeout(cpu: Duration, asleep: Duration, limits: &Limits) -> Stop {
    // On a loaded machine a busy process may get only a small part of a processor.
    let half_time = limits.timeout / 2;
    if cpu >= half_time / 100 && asleep < half_time / 2 {
        Stop::Ended(End::Hung)
    } else {
        Stop::out_of_time("it was still waiting: for a timer, an open port, or an overloaded machine", limits)
    }
}

/// What it means that a signal ended the process.
fn stop_for_signal(launch: &Launch, status: ExitStatus, errors: &str) -> Stop {
    for (words, part) in [("out of memory", "heap"), ("stack overflow", "stack")] {
        if errors.contains(words) {
            return Stop::Limit(format!("it filled the runtime's own {part}"));
        }
    }
    let cause = if status.signal() == Some(libc::SIGKILL) { "was killed" } else { "crashed" };
    let binary = launch.binary.display();
    Stop::Failed(RunError::Failed(format!("`{binary}` {cause} ({status}){}", error_suffix(errors))))
}
