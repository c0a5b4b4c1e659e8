//! Where a run's time goes, by the accounts of Linux's scheduler. Elsewhere only the total is known.
//!
//! Every figure errs towards "the machine may have held the runtime up".

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use loopcheck_core::Timing;

use crate::{child::members, stop::LOOK_INTERVAL};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// Times one process group.
pub(super) struct Stopwatch {
    group: u32,
    started: Instant,
    /// This and the next two are as in [`Timing`].
    asleep: Duration,
    cpu: Duration,
    progress: Vec<(Duration, Duration)>,
    /// The last sample, if it found the whole group asleep.
    last: Option<Sample>,
}

struct Sample {
    threads: Vec<PathBuf>,
    /// For how long they have run or waited for a processor, added up.
    runnable: Duration,
}

impl Stopwatch {
    /// For a group whose leader was started at `started`.
    pub(super) fn new(group: u32, started: Instant) -> Self {
        Self { group, started, asleep: Duration::ZERO, cpu: Duration::ZERO, progress: Vec::new(), last: None }
    }

    pub(super) fn timing(&self) -> Timing {
        Timing {
            elapsed: self.started.elapsed(),
            asleep: self.asleep,
            cpu: self.cpu,
            progress: self.progress.clone(),
        }
    }

    /// The time to the next sample: a small part of the run so far.
    pub(super) fn interval(&self) -> Duration {
        (self.started.elapsed() / 20).clamp(SHORTEST_INTERVAL, LOOK_INTERVAL)
    }

    /// Samples the group, after a wait of `waited`. What that wait overran by is the machine's doing,
    /// so it never counts as sleep.
    pub(super) fn sample(&mut self, waited: Duration) {
        let sample = self.sample_if_asleep();
        if let (Some(last), Some(sample)) = (&self.last, &sample)
            && last.threads == sample.threads
        {
            self.asleep += waited.saturating_sub(sample.runnable.saturating_sub(last.runnable));
        }
        self.last = sample;
        // Most runs are over by then, and are spared reading the table of processes.
        if self.started.elapsed() >= LOOK_INTERVAL {
            self.note_progress();
        }
    }

    fn note_progress(&mut self) {
        let before = self.started.elapsed();
        let ran: Duration =
            members(self.group).filter_map(|id| scheduled(&main_thread(id))).map(|(ran, _)| ran).sum();
        // A process that has ended takes its time with it.
        let cpu = self.progress.last().map_or(ran, |(_, earlier)| ran.max(*earlier));
        // The reading was made at some time between these two.
        self.progress.extend([(before, cpu), (self.started.elapsed(), cpu)]);
    }

    /// Reads the leader's processor time, which lasts until it is reaped.
    pub(super) fn note_end(&mut self) {
        self.cpu = scheduled(&main_thread(self.group)).map_or(Duration::ZERO, |(ran, _)| ran);
    }

    fn sample_if_asleep(&self) -> Option<Sample> {
        // This mostly spares reading the table of processes.
        if !is_asleep(&main_thread(self.group)) {
            return None;
        }
        let mut sample = Sample { threads: Vec::new(), runnable: Duration::ZERO };
        for process in members(self.group) {
            for thread in fs::read_dir(format!("/proc/{process}/task")).ok()? {
                let thread = thread.ok()?.path();
                // A wait for a processor is accounted only when it is over, so the state comes first.
                if !is_asleep(&thread) {
                    return None;
                }
                let (ran, waited) = scheduled(&thread)?;
                sample.runnable += ran + waited;
                sample.threads.push(thread);
            }
        }
        Some(sample)
    }
}

fn main_thread(process: impl Display) -> PathBuf {
    format!("/proc/{process}/task/{process}").into()
}

/// Whether a thread is in an interruptible sleep, or is over. See proc_pid_stat(5).
fn is_asleep(thread: &Path) -> bool {
    let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
    stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with(['S', 'Z']))
}

/// For how long a thread has run, and has waited for a processor.
fn scheduled(thread: &Path) -> Option<(Duration, Duration)> {
    let text = fs::read_to_string(thread.join("schedstat")).ok()?;
    let mut times = text.split_whitespace().map(|field| field.parse().ok().map(Duration::from_nanos));
    Some((times.next()??, times.next()??))
}
