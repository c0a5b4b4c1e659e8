//! Whether this machine can have caused the stall that a log needs.
//!
//! A runtime is late only while it is awake: running, or waiting for a processor or the disk. So a
//! run's length bounds its stall, and so does that length less its sleep and its start-up. Nor is
//! the machine to blame for a runtime that spins, using far more processor time than the program needs.

use std::{cell::LazyCell, time::Duration};

use loopcheck_core::Timing;

/// Runtimes read their clocks in whole milliseconds, and some clocks are coarse.
const ROUNDING: Duration = Duration::from_millis(2);

/// Processor time that any program may need, for code that loads on first use and for collecting garbage.
const INCIDENTAL_CPU: Duration = Duration::from_millis(50);

/// What a run's timing makes of a stall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stall {
    /// The machine can have caused it.
    Possible,
    /// Not by our measurements, which miss a paused virtual processor or work outside the process group.
    Unmeasured(String),
    /// It is longer than the run.
    Impossible(String),
}

/// `model_time` is how long the model took to run the program, several times over. `empty_run` times
/// a program that does nothing, and is called only if that can decide.
pub(super) fn assess(
    stall_ms: u32,
    timing: &Timing,
    model_time: Duration,
    empty_run: impl FnOnce() -> Timing,
) -> Stall {
    let needed = Duration::from_millis(stall_ms.into()).saturating_sub(ROUNDING);
    let claim = format!("the log needs a stall of {stall_ms} ms");
    if needed > timing.elapsed {
        return Stall::Impossible(format!(
            "{claim}, and the whole run took {} ms",
            timing.elapsed.as_millis()
        ));
    }
    let unmeasured = |most: Duration, why: &str| {
        Stall::Unmeasured(format!("{claim}, and this machine caused at most {} ms{why}", most.as_millis()))
    };
    let awake = timing.elapsed.saturating_sub(timing.asleep);
    if needed > awake {
        return unmeasured(awake, &format!("; the runtime slept for {} ms", timing.asleep.as_millis()));
    }
    let empty_cpu = LazyCell::new(|| empty_run().cpu);
    // Starting up costs more processor time in some runs than in others.
    let less_start_up = |cpu: Duration| awake.saturating_sub(cpu * 2 / 3);
    if needed > less_start_up(timing.cpu) && needed > less_start_up(*empty_cpu) {
        return unmeasured(less_start_up(timing.cpu.min(*empty_cpu)), "");
    }
    // An engine that is slow to start is slow at everything.
    let without_spinning = |empty_cpu| longest_stretch(timing, model_time + INCIDENTAL_CPU + 2 * empty_cpu);
    if needed > without_spinning(Duration::ZERO) && needed > without_spinning(*empty_cpu) {
        return unmeasured(
            without_spinning(*empty_cpu),
            "; the runtime was busy with no work of the program's",
        );
    }
    Stall::Possible
}

/// The longest stretch of a run in which it may have used no more processor time than `cpu`.
fn longest_stretch(timing: &Timing, cpu: Duration) -> Duration {
    let samples = &timing.progress;
    // A stretch that holds samples `first` to `last` lies between their neighbours.
    let stretch_from = |first: usize| {
        let start = first.checked_sub(1).map_or(Duration::ZERO, |before| samples[before].0);
        let too_far = samples[first..].iter().find(|(_, used)| used.saturating_sub(samples[first].1) > cpu);
        too_far.map_or(timing.elapsed, |(at, _)| *at).saturating_sub(start)
    };
    (0..samples.len()).map(stretch_from).max().unwrap_or(timing.elapsed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(elapsed: u64, asleep: u64, cpu: u64) -> Timing {
        let [elapsed, asleep, cpu] = [elapsed, asleep, cpu].map(Duration::from_millis);
        Timing { elapsed, asleep, cpu, progress: Vec::new() }
    }

    #[test]
    fn only_time_awake_after_starting_up_can_be_a_stall() {
        let of = |stall_ms, run| assess(stall_ms, &run, Duration::ZERO, || timing(40, 0, 36));
        assert!(matches!(of(499, timing(130, 0, 40)), Stall::Impossible(_)));
        assert!(matches!(of(999, timing(1050, 960, 40)), Stall::Unmeasured(_)), "it slept");
        assert!(matches!(of(29, timing(42, 0, 40)), Stall::Unmeasured(_)), "it only started up");
        assert_eq!(of(29, timing(80, 0, 40)), Stall::Possible, "it waited for a processor");
        assert_eq!(of(29, timing(72, 0, 70)), Stall::Possible, "the program computed");
    }

    #[test]
    fn spinning_is_no_stall_unless_the_program_has_that_much_to_do() {
        let ms = Duration::from_millis;
        let of = |cpu_by: fn(u64) -> u64, model_ms| {
            let progress = (2..30).map(|step| (ms(step * 50), ms(cpu_by(step * 50)))).collect();
            assess(999, &Timing { progress, ..timing(1500, 0, cpu_by(1500)) }, ms(model_ms), || {
                timing(40, 0, 36)
            })
        };
        assert!(matches!(of(|at| at / 2, 10), Stall::Unmeasured(_)), "it spun on half a processor");
        assert_eq!(of(|at| at / 2, 800), Stall::Possible, "the model too took long");
        assert_eq!(of(|at| at.min(200) + at.saturating_sub(1200), 10), Stall::Possible, "it was held up");
    }
}
