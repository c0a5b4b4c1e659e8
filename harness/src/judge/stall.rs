//! Whether this machine can have caused the stall that a log needs.
//!
//! A runtime is late only while it is awake: running, or waiting for a processor or the disk. So a
//! run's length bounds its stall, and so does that length less its sleep and its start-up.

use std::time::Duration;

use loopcheck_core::Timing;

/// Runtimes read their clocks in whole milliseconds, and some clocks are coarse.
const ROUNDING: Duration = Duration::from_millis(2);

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

/// `empty_run` times a program that does nothing, and is called only if that can decide.
pub(super) fn assess(stall_ms: u32, timing: Timing, empty_run: impl FnOnce() -> Timing) -> Stall {
    let needed = Duration::from_millis(stall_ms.into()).saturating_sub(ROUNDING);
    let claim = format!("the log needs a stall of {stall_ms} ms");
    if needed > timing.elapsed {
        return Stall::Impossible(format!(
            "{claim}, and the whole run took {} ms",
            timing.elapsed.as_millis()
        ));
    }
    let awake = timing.elapsed.saturating_sub(timing.asleep);
    // Starting up costs more processor time in some runs than in others.
    let less_start_up = |cpu: Duration| awake.saturating_sub(cpu * 2 / 3);
    let most = if needed <= awake && needed > less_start_up(timing.cpu) {
        less_start_up(empty_run().cpu.min(timing.cpu))
    } else {
        awake
    };
    if needed <= most {
        return Stall::Possible;
    }
    let sleep = match timing.asleep.as_millis() {
        0 => String::new(),
        ms => format!("; the runtime slept for {ms} ms"),
    };
    Stall::Unmeasured(format!("{claim}, and this machine caused at most {} ms{sleep}", most.as_millis()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(elapsed: u64, asleep: u64, cpu: u64) -> Timing {
        let [elapsed, asleep, cpu] = [elapsed, asleep, cpu].map(Duration::from_millis);
        Timing { elapsed, asleep, cpu }
    }

    #[test]
    fn only_time_awake_after_starting_up_can_be_a_stall() {
        let of = |stall_ms, run| assess(stall_ms, run, || timing(40, 0, 36));
        assert!(matches!(of(499, timing(130, 0, 40)), Stall::Impossible(_)));
        assert!(matches!(of(999, timing(1050, 960, 40)), Stall::Unmeasured(_)), "it slept");
        assert!(matches!(of(29, timing(42, 0, 40)), Stall::Unmeasured(_)), "it only started up");
        assert_eq!(of(29, timing(80, 0, 40)), Stall::Possible, "it waited for a processor");
        assert_eq!(of(29, timing(72, 0, 70)), Stall::Possible, "the program computed");
    }
}
