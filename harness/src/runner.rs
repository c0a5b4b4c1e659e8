//! Many cases on many engines, in parallel.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use loopcheck_reports::{CaseResult, Observed, Results, Verdict, now_ms};
use rayon::prelude::*;

use crate::{Baselines, Judge, interrupt, job::Job, roster::Member};

pub(crate) struct Runner<'a> {
    pub(crate) judge: Judge<'a>,
    pub(crate) baselines: &'a Baselines,
    pub(crate) fail_fast: bool,
    /// Whether an `unsupported` or `inconclusive` that no baseline lists is a failure.
    pub(crate) strict: bool,
}

impl Runner<'_> {
    pub(crate) fn run_one(&self, Job { entry, member, host }: Job<'_>) -> CaseResult {
        let mut result = member.run(self.judge, entry, host);
        self.baselines.excuse(member.family(), member.version(), entry, &mut result);
        if self.strict
            && matches!(result.verdict, Verdict::Unsupported | Verdict::Inconclusive)
            && !self.baselines.allows_no_answer(member.family(), member.version(), entry)
        {
            let reason = result.reason.unwrap_or_default();
            result.reason = Some(format!("{}, which fails a strict run: {reason}", result.verdict));
            result.verdict = Verdict::Fail;
        }
        result
    }

    /// Runs `jobs` until they are done or a signal comes. Gives the results, and the job of each.
    pub(crate) fn run<'a>(
        &self,
        members: &[Member],
        jobs: &[Job<'a>],
        on_result: impl Fn(&CaseResult) + Sync,
    ) -> (Results, Vec<Job<'a>>) {
        let mut results = Results::begin(members.iter().map(Member::record).collect());
        let outages = Outages::default();
        let has_failed = AtomicBool::new(false);
        let goes_on =
            |_: &_| !(interrupt::is_requested() || self.fail_fast && has_failed.load(Ordering::Relaxed));
        // A bridge starts the jobs in order, which splitting the list would not.
        let started = jobs.iter().enumerate().take_while(goes_on).par_bridge();
        let finished = started.filter_map(|(index, job)| {
            let result = outages.guard(*job, self.judge.model.limits().timeout, || self.run_one(*job));
            if interrupt::is_requested() {
                return None;
            }
            if matches!(result.verdict, Verdict::Fail | Verdict::Error) {
                has_failed.store(true, Ordering::Relaxed);
            }
            on_result(&result);
            Some((index, result))
        });
        let mut finished: Vec<_> = finished.collect();
        finished.sort_by_key(|(index, _)| (&jobs[*index].entry.id, *index));

        let done: Vec<_> = finished.iter().map(|(index, _)| jobs[*index]).collect();
        let by_case = done.chunk_by(|a, b| a.entry.id == b.entry.id);
        results.cases = by_case.map(|jobs| jobs[0].entry.record()).collect();
        results.results = finished.into_iter().map(|(_, result)| result).collect();
        for member in members {
            note_silence(member, &mut results.results);
        }
        results.mark_unmodelled();
        results.interrupted = done.len() < jobs.len();
        results.ended_ms = now_ms();
        (results, done)
    }
}

/// If a runtime printed nothing at all, says so with each of its failures.
pub(crate) fn note_silence(member: &Member, results: &mut [CaseResult]) {
    let mut own: Vec<_> = results.iter_mut().filter(|result| result.engine == member.id).collect();
    let is_silent = own.iter().flat_map(|result| &result.observed).all(|seen| seen.outcome.log.is_empty());
    if !is_silent || member.runtime.is_none() {
        return;
    }
    let ran_quietly = |seen: &Observed| seen.unexpected && seen.error.is_none();
    for result in own.iter_mut().filter(|result| result.observed.iter().any(ran_quietly)) {
        let hint = "every log is empty, so the engine may print elsewhere than on standard output; `log: stderr` in its config reads standard error";
        result.reason = Some(match result.reason.as_deref() {
            None | Some(CaseResult::FORBIDDEN) => hint.to_owned(),
            Some(reason) => format!("{reason}; {hint}"),
        });
    }
}

/// The latest slow errors in a row, by engine. One that hangs at every start would otherwise cost a
/// timeout for each case.
#[derive(Default)]
struct Outages(Mutex<BTreeMap<String, Vec<CaseResult>>>);

impl Outages {
    const MOST: usize = 4;

    fn guard(&self, job: Job<'_>, timeout: Duration, run: impl FnOnce() -> CaseResult) -> CaseResult {
        let by_engine = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(last) = by_engine().get(&job.member.id).and_then(|errors| errors.get(Self::MOST - 1)) {
            let cause = last.reason.as_deref().unwrap_or_default();
            let reason = Some(format!("not tried, after {} slow errors in a row: {cause}", Self::MOST));
            return CaseResult {
                reason,
                basis: job.entry.case.basis_on(job.host),
                ..CaseResult::new(&job.entry.id, &job.member.id, job.host, Verdict::Error)
            };
        }
        let result = run();
        if result.verdict != Verdict::Error {
            by_engine().remove(&job.member.id);
        } else if Duration::from_millis(result.duration_ms) >= timeout / 2 {
            by_engine().entry(job.member.id.clone()).or_default().push(result.clone());
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Entry, Host};

    /// How many runs are tried, of cases that would give these verdicts after this many seconds.
    fn tried(runs: &[(Verdict, u64)]) -> usize {
        let (entry, member) = (Entry::built_in("case", "source: f()").unwrap(), Member::model());
        let job = Job { entry: &entry, member: &member, host: Host::Browser };
        let (outages, mut tried) = (Outages::default(), 0);
        for (verdict, seconds) in runs {
            outages.guard(job, Duration::from_secs(8), || {
                tried += 1;
                CaseResult {
                    duration_ms: seconds * 1000,
                    ..CaseResult::new("case", "model", job.host, *verdict)
                }
            });
        }
        tried
    }

    #[test]
    fn only_slow_errors_in_a_row_give_an_engine_up() {
        let (slow, quick, pass) = ((Verdict::Error, 8), (Verdict::Error, 0), (Verdict::Pass, 8));
        assert_eq!(tried(&[slow; 9]), Outages::MOST);
        assert_eq!(tried(&[quick; 9]), 9);
        assert_eq!(tried(&[slow, slow, pass].repeat(3)), 9);
    }
}
