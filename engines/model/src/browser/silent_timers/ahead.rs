//! One run in which the timers of a plan are run ahead, and checked against all other commands.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::plan::{Attempt, only_sets_timers, timer_set_by};
use crate::{
    accesses::Accesses,
    browser::{
        event_loop::BrowserLoop,
        protocol::{Command, Effect},
    },
    event_loop::{Command as _, JobId},
    executor::{Event, Execution, Mode, Ran, Stop},
    recording::Recording,
    sampling::SampleKind,
};

/// The plan has been revised, so nothing that this run does will count.
struct Void;

pub(super) struct RunAhead<'a> {
    execution: Box<dyn Execution<BrowserLoop> + 'a>,
    attempt: &'a Attempt,
    /// The timers that have been run ahead, and whose turn in the loop may be still to come.
    pending: BTreeMap<JobId, Accesses>,
    /// For each timer that was set by one that was run ahead, that one.
    setters: FxHashMap<JobId, JobId>,
    has_run_ahead: bool,
    /// A recording only repeats a run that has been checked, and must not stop short of its end.
    is_recording: bool,
}

impl<'a> RunAhead<'a> {
    pub fn new(execution: Box<dyn Execution<BrowserLoop> + 'a>, attempt: &'a Attempt, mode: Mode) -> Self {
        RunAhead {
            execution,
            attempt,
            pending: BTreeMap::new(),
            setters: FxHashMap::default(),
            has_run_ahead: false,
            is_recording: mode.detailed,
        }
    }

    /// The timers that were run ahead and that lead to `job`. Each has had its turn before `job` has.
    fn ancestors(&self, job: Option<JobId>) -> Vec<JobId> {
        let setter = |job: &JobId| self.setters.get(job).copied();
        let mut ancestors: Vec<_> = std::iter::successors(job.as_ref().and_then(setter), setter).collect();
        ancestors.sort_unstable();
        ancestors
    }

    /// Runs a command, which must not conflict with a timer that could come on either side of it.
    fn run_checked(&mut self, command: &Command) -> Result<(Ran<Effect>, Accesses), Void> {
        let ran = self.execution.run(command);
        if self.is_recording {
            return Ok((ran, Accesses { is_exhaustive: true, ..Accesses::default() }));
        }
        // A timer moves the program's clock on to when it was due.
        let sees_clock_too_soon = self.has_run_ahead && ran.sampled.has(SampleKind::Clock);
        let Some(accesses) = self.execution.accesses().filter(|_| !sees_clock_too_soon) else {
            self.attempt.revise(|plan| plan.clear());
            return Err(Void);
        };
        let ancestors = self.ancestors(command.job());
        for (timer, its_accesses) in
            self.pending.iter().filter(|(timer, _)| ancestors.binary_search(timer).is_err())
        {
            if let Some(name) = its_accesses.conflict(&accesses) {
                // The others that use the same thing would mostly cost an attempt each.
                self.attempt.revise(|plan| plan.retain(|job, used| job != timer && !used.uses(name)));
                return Err(Void);
            }
        }
        Ok((ran, accesses))
    }

    /// Runs a timer ahead, and gives its effects.
    fn run_ahead(&mut self, timer: JobId) -> Result<Ran<Effect>, Void> {
        self.has_run_ahead = true;
        let (ran, accesses) = self.run_checked(&Command::Task(timer))?;
        if !accesses.is_exhaustive || !only_sets_timers(&ran) {
            self.attempt.revise(|plan| _ = plan.remove(&timer));
            return Err(Void);
        }
        self.pending.insert(timer, accesses);
        self.setters.extend(ran.effects().filter_map(timer_set_by).map(|set| (set, timer)));
        Ok(ran)
    }

    fn planned_timers(&self, ran: &Ran<Effect>) -> Vec<JobId> {
        ran.effects().filter_map(timer_set_by).filter(|timer| self.attempt.plan.contains_key(timer)).collect()
    }

    fn run_reduced(&mut self, command: &Command) -> Result<Ran<Effect>, Void> {
        for ancestor in self.ancestors(command.job()) {
            self.pending.remove(&ancestor);
        }
        let (mut ran, _) = self.run_checked(command)?;
        let mut timers = VecDeque::from(self.planned_timers(&ran));
        while ran.stop.is_none()
            && let Some(job) = timers.pop_front()
        {
            let ahead = self.run_ahead(job)?;
            timers.extend(self.planned_timers(&ahead));
            ran.rules.merge(ahead.rules);
            ran.events
                .push(Event::Effect(Effect::Foresee { job, effects: ahead.effects().cloned().collect() }));
        }
        Ok(ran)
    }
}

impl Execution<BrowserLoop> for RunAhead<'_> {
    fn run(&mut self, command: &Command) -> Ran<Effect> {
        let ran = if self.attempt.is_void() && !self.is_recording {
            Err(Void)
        } else if self.attempt.plan.is_empty() {
            Ok(self.execution.run(command))
        } else {
            self.run_reduced(command)
        };
        ran.unwrap_or_else(|Void| {
            let stop = Stop::Incomplete("the search is being started again".to_owned());
            Ran { stop: Some(stop), ..Ran::default() }
        })
    }

    fn expect_returns(&mut self, times: usize) {
        self.execution.expect_returns(times);
    }

    fn recording(self: Box<Self>) -> Recording {
        self.execution.recording()
    }
}
