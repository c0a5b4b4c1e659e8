//! A reduction: a timer whose place among the other tasks cannot show costs no runs of the program.
//!
//! Such a timer prints nothing, does nothing but set timers, and shares no changing state with a
//! task that can come on either side of it. So its callback does the same whenever it runs. It is
//! run ahead, straight after the command that set it, and the loop is told its effects. The loop
//! still gives it its turn under all the rules, but needs no JavaScript for that, and so the
//! schedules that differ only in that turn become one.
//!
//! Nothing is presumed. The executor reports the [`Accesses`](crate::Accesses) of every command of
//! every run. Take any schedule, and the reduced one that runs the other commands in the same order.
//! The two behave alike up to the first access that conflicts with a timer which was run ahead, so
//! the reduced run makes that access too. The question is then put again without that timer.

mod ahead;
mod learning;
mod plan;

use std::time::{Duration, Instant};

use super::BrowserLoop;
use crate::executor::{Execution, Executor, Mode, Subject};
use ahead::RunAhead;
use learning::Learning;
use plan::Attempt;

/// However long the earlier attempts took, the last one gets this much time.
const LEAST_TIMEOUT: Duration = Duration::from_secs(1);

/// Puts `question` until none of its runs has changed which timers are run ahead. The first
/// `plain_runs` runs are not reduced.
///
/// The loop follows every order of those timers at once. If that gives it too many states, as
/// `has_too_many_states` tells from the answer, the schedules are tried one by one after all.
pub(crate) fn ask<T>(
    executor: &dyn Executor<BrowserLoop>,
    plain_runs: usize,
    question: impl Fn(&dyn Executor<BrowserLoop>) -> T,
    has_too_many_states: impl Fn(&T) -> bool,
) -> T {
    if !executor.can_observe() {
        return question(executor);
    }
    let (start, learning) = (Instant::now(), Learning::new(plain_runs));
    let mut attempt = Attempt::default();
    loop {
        let answer =
            question(&Reduced { executor, attempt: &attempt, learning: &learning, spent: start.elapsed() });
        attempt = match attempt.next() {
            Some(next) => next,
            None if !attempt.plan.is_empty() && has_too_many_states(&answer) => {
                learning.stop();
                Attempt::default()
            }
            None => return answer,
        };
    }
}

/// The executor as one attempt sees it.
struct Reduced<'a> {
    executor: &'a dyn Executor<BrowserLoop>,
    attempt: &'a Attempt,
    learning: &'a Learning,
    /// The time that earlier attempts took.
    spent: Duration,
}

impl Executor<BrowserLoop> for Reduced<'_> {
    fn subject(&self) -> Subject<'_> {
        let mut subject = self.executor.subject();
        // Whole seconds, since an answer that runs out of time names the limit.
        let left = subject.limits.timeout.saturating_sub(Duration::from_secs(self.spent.as_secs()));
        subject.limits.timeout = subject.limits.timeout.min(left.max(LEAST_TIMEOUT));
        subject
    }

    fn loops(&self) -> Vec<BrowserLoop> {
        self.executor.loops()
    }

    fn start(&self, mode: Mode) -> Box<dyn Execution<BrowserLoop> + '_> {
        let is_learning = mode == Mode::default() && self.learning.start_run(self.executor, self.attempt);
        let mut execution = if self.attempt.plan.is_empty() || mode.detailed {
            self.executor.start(mode)
        } else {
            self.executor.start_observed(mode)
        };
        if is_learning {
            execution = self.learning.follow(execution);
        }
        Box::new(RunAhead::new(execution, self.attempt, mode))
    }

    fn leave_thread(&self) {
        self.executor.leave_thread();
    }
}
