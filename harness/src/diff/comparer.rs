//! Which runs a comparison makes, and in what order.
//!
//! The engines take turns, one run at a time. So a change in the machine's load falls on all of them
//! alike, and a program can use a fixed port or its own files.

use loopcheck_core::{Engine, Limits, Program, RunError};

use super::{
    by_model::ModelJudge,
    evidence::{self, PlainRuns, Strength},
    sample::{MOST_STOPPED_RUNS, Sample, Seen},
    varying::VaryingWords,
    verdict::{Comparison, DecidedBy, DiffVerdict, EngineLogs, Log, Standing},
};
use crate::{ModelPool, missing_module};

/// While a log is in doubt, the reference runs this often for each run of the other engine.
const REFERENCE_RUNS_PER_ROUND: u32 = 3;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Comparer<'a> {
    /// Without one, every answer is sampled.
    pub(crate) model: Option<&'a ModelPool>,
    pub(crate) limits: Limits,
    /// How often each engine runs the program at first.
    pub(crate) repeat: u32,
    /// The most disturbed runs of the reference, and the most further runs of another engine.
    pub(crate) reruns: u32,
    /// Whether to look for words that vary from run to run, and leave them out.
    pub(crate) masks_varying_words: bool,
}

impl Comparer<'_> {
    pub(crate) const USUAL_REPEAT: u32 = 10;
    pub(crate) const USUAL_RERUNS: u32 = 60;

    pub(crate) fn compare(
        &self,
        program: &Program,
        reference: &dyn Engine,
        others: &[&dyn Engine],
    ) -> Comparison {
        let mut reference = Sample::new(reference, program, self.limits);
        let mut others: Vec<_> =
            others.iter().map(|other| Sample::new(*other, program, self.limits)).collect();
        for _ in 0..self.repeat {
            reference.run();
            if reference.failure.is_some() || reference.limit().is_some() {
                break;
            }
            others.iter_mut().for_each(Sample::run);
        }

        let mut judge = self.model.map(|model| ModelJudge::new(model, program));
        let mut by_model = Vec::new();
        for other in &mut others {
            let can_compare = obstacle(program, &reference, other).is_none();
            let answer = judge.as_mut().filter(|_| can_compare).map(|judge| judge.judge(&reference, other));
            if can_compare && !matches!(answer, Some(Ok(_))) {
                self.rerun(&mut reference, other);
            }
            by_model.push(answer);
        }
        // Reruns for one engine may have shown a log of another, so the verdicts come last.
        let engines = others
            .iter()
            .zip(by_model)
            .map(|(other, answer)| self.conclude(program, &reference, other, answer));
        let engines = engines.collect();
        let logs = self.varying_words(&reference).mask(&reference.seen);
        Comparison {
            reference: EngineLogs::new(&reference, logs.into_iter().map(Log::from).collect()),
            engines,
        }
    }

    /// Gives the reference every chance to print the logs of `other`, and `other` to repeat them.
    fn rerun(&self, reference: &mut Sample<'_>, other: &mut Sample<'_>) {
        let mut rounds = 0;
        while !reference.is_over() && reference.limit().is_none() && other.failure.is_none() {
            let strengths: Vec<_> =
                self.weigh(reference, other).into_iter().filter_map(|(_, strength)| strength).collect();
            let is_in_doubt = strengths.contains(&Strength::Weak) && !strengths.contains(&Strength::Strong);
            let tries = reference.disturbed_runs + reference.plain_runs.saturating_sub(self.repeat);
            if !strengths.is_empty() && tries < self.reruns {
                reference.run_disturbed();
            } else if is_in_doubt && rounds < self.reruns && !other.is_over() {
                rounds += 1;
                other.run();
                for _ in 0..REFERENCE_RUNS_PER_ROUND {
                    reference.run();
                }
            } else {
                break;
            }
        }
    }

    fn varying_words<'a>(&self, reference: &'a Sample<'_>) -> VaryingWords<'a> {
        if self.masks_varying_words { VaryingWords::learn(&reference.seen) } else { VaryingWords::default() }
    }

    /// The logs of `other`. Those that the reference has not printed have a strength.
    fn weigh(&self, reference: &Sample<'_>, other: &Sample<'_>) -> Vec<(Seen, Option<Strength>)> {
        let varying = self.varying_words(reference);
        let known = varying.mask(&reference.seen);
        let is_known = |seen: &Seen| known.iter().any(|own| own.outcome == seen.outcome);
        let (shared, unmatched): (Vec<_>, Vec<_>) = varying.mask(&other.seen).into_iter().partition(is_known);
        let runs = PlainRuns { reference: reference.plain_runs, other: other.plain_runs };
        let strengths = evidence::weigh(&known, &unmatched, runs);

        // Runs that never end are too slow to repeat until they are beyond chance.
        let has_time_to_spare = reference.slowest_plain_run < self.limits.timeout / 2;
        let does_not_end = other.stopped_runs() >= MOST_STOPPED_RUNS && has_time_to_spare;
        let unmatched = unmatched.into_iter().zip(strengths).map(|(seen, strength)| {
            let strength = match seen.limit {
                Some(_) if does_not_end => Strength::Strong,
                _ => strength,
            };
            (seen, Some(strength))
        });
        shared.into_iter().map(|seen| (seen, None)).chain(unmatched).collect()
    }

    fn conclude(
        &self,
        program: &Program,
        reference: &Sample<'_>,
        other: &Sample<'_>,
        by_model: Option<Result<Vec<Log>, String>>,
    ) -> EngineLogs {
        let without_answer = |(verdict, reason)| {
            let logs = EngineLogs::new(other, other.seen.iter().cloned().map(Log::from).collect());
            EngineLogs { verdict: Some(verdict), reason: Some(reason), ..logs }
        };
        if let Some(obstacle) = obstacle(program, reference, other) {
            return without_answer(obstacle);
        }
        let (logs, decided_by, reason) = match by_model {
            Some(Ok(logs)) => (logs, DecidedBy::Model, None),
            Some(Err(reason)) => (self.by_sampling(reference, other), DecidedBy::Sampling, Some(reason)),
            None => (self.by_sampling(reference, other), DecidedBy::Sampling, None),
        };
        let logs = EngineLogs::new(other, logs);
        let verdict =
            if logs.different().next().is_some() { DiffVerdict::Differs } else { DiffVerdict::Alike };
        match other.limit() {
            Some(limit) if verdict == DiffVerdict::Alike => {
                without_answer((DiffVerdict::Inconclusive, format!("a run was stopped: {limit}")))
            }
            _ => EngineLogs { verdict: Some(verdict), decided_by: Some(decided_by), reason, ..logs },
        }
    }

    fn by_sampling(&self, reference: &Sample<'_>, other: &Sample<'_>) -> Vec<Log> {
        let log = |(seen, strength): (Seen, _)| {
            let standing = match strength {
                None => Standing::Shared,
                Some(Strength::Strong) => Standing::Different,
                Some(Strength::Weak | Strength::Nothing) => Standing::Unconfirmed,
            };
            Log { standing: Some(standing), ..seen.into() }
        };
        self.weigh(reference, other).into_iter().map(log).collect()
    }
}

/// Why these runs cannot be compared, if they cannot.
fn obstacle(program: &Program, reference: &Sample<'_>, other: &Sample<'_>) -> Option<(DiffVerdict, String)> {
    for (sample, whose) in [(reference, "the reference: "), (other, "")] {
        match &sample.failure {
            Some(RunError::Unsupported(lack)) => {
                return Some((DiffVerdict::Unsupported, format!("{whose}{lack}")));
            }
            Some(failure) => return Some((DiffVerdict::Error, format!("{whose}{failure}"))),
            None => {}
        }
    }
    if let Some(limit) = reference.limit() {
        return Some((DiffVerdict::Inconclusive, format!("a run of the reference was stopped: {limit}")));
    }
    let mut errors = reference.seen.iter().filter_map(|seen| seen.error.as_deref());
    if program.path.is_some()
        && let Some(reason) = errors.find_map(missing_module::explain)
    {
        return Some((DiffVerdict::Error, reason));
    }
    let is_silent = |seen: &Seen| seen.outcome.log.is_empty() && seen.outcome == reference.seen[0].outcome;
    if reference.seen.iter().chain(&other.seen).all(is_silent) {
        return Some((
            DiffVerdict::Inconclusive,
            "no run printed a line, so there is nothing to compare".into(),
        ));
    }
    None
}
