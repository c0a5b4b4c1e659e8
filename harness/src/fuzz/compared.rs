//! Programs that the model cannot run, judged by what the reference prints.

use loopcheck_core::{Divergence, Engine, Host, Limits, Next, Outcome, Program, Rule};
use loopcheck_reports::Observed;

use super::{
    cause::{Cause, Words},
    finding::{self, Finding, Reference},
    grammar::Api,
    reduce::SHRINKING_TIMEOUT,
    tree::Tree,
};
use crate::{
    Case,
    diff::{self, Comparer, Comparison, EngineLogs, Recording, Sample, Standing},
};

/// While shrinking, a log passes for different if the reference has not printed it in this many runs.
const SHRINKING_RUNS: u32 = 8;

/// Disturbed runs of the reference, before a program is worth shrinking.
const SCREENING_RERUNS: u32 = 18;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub engine: &'a dyn Engine,
    pub reference: &'a dyn Engine,
    pub limits: Limits,
}

impl Pair<'_> {
    /// A first comparison, which takes two runs if the logs agree.
    pub fn screen(&self, program: &Program) -> Comparison {
        self.compare_with(program, 1, SCREENING_RERUNS)
    }

    /// The comparison that `diff` makes by sampling.
    pub fn compare(&self, program: &Program) -> Comparison {
        self.compare_with(program, Comparer::USUAL_REPEAT, Comparer::USUAL_RERUNS)
    }

    fn compare_with(&self, program: &Program, repeat: u32, reruns: u32) -> Comparison {
        let comparer =
            Comparer { model: None, limits: self.limits, repeat, reruns, masks_varying_words: false };
        comparer.compare(program, self.reference, &[self.engine])
    }

    /// The smallest program that still seems to differ. Only a whole comparison can confirm that.
    pub fn shrink(&self, tree: &Tree, is_over: impl Fn() -> bool) -> Tree {
        tree.clone().shrink(|smaller| !is_over() && self.seems_to_differ(&smaller.program()))
    }

    fn seems_to_differ(&self, program: &Program) -> bool {
        let limits = Limits { timeout: self.limits.timeout.min(SHRINKING_TIMEOUT), ..self.limits };
        let mut own = Sample::new(self.engine, program, limits);
        own.run();
        let Some(seen) = own.seen.first() else { return false };
        let mut reference = Sample::new(self.reference, program, limits);
        reference.run();
        for _ in 0..SHRINKING_RUNS {
            let has_it = reference.seen.iter().any(|other| other.outcome == seen.outcome);
            if has_it || reference.is_over() || reference.limit().is_some() {
                return false;
            }
            reference.run_disturbed();
        }
        reference.seen.iter().all(|other| other.outcome != seen.outcome)
    }

    /// The finding for a `comparison` that differs, or why its program makes no case.
    pub fn finding(
        &self,
        index: u64,
        program: Program,
        comparison: &Comparison,
        divergence: Divergence,
        is_shrunk: bool,
    ) -> Result<Finding, String> {
        let (engine, own) = (self.engine.info().clone(), &comparison.engines[0]);
        let recording = self.record(&program, own)?;
        let cause = Cause::new(divergence.rule, &program, engine.host);
        let case =
            Case { title: finding::claim(&divergence), rules: vec![cause.rule], program, ..Case::default() };
        let reference =
            Reference { engine: self.reference.info().clone(), observed: observed(&comparison.reference) };
        Ok(Finding {
            index,
            engine,
            cause,
            case: recording.into_case(case, &[]),
            observed: observed(own),
            reference: Some(reference),
            disturbed_runs: Some(comparison.reference.disturbed_runs),
            divergence,
            is_shrunk,
        })
    }

    fn record(&self, program: &Program, own: &EngineLogs) -> Result<Recording, String> {
        match diff::record(self.reference, program, self.limits) {
            Ok(recording) if own.different().any(|log| !recording.expectation.accepts(&log.outcome)) => {
                Ok(recording)
            }
            Ok(_) => Err("a log seemed to differ, but a recording of the reference allows it".into()),
            Err(reason) => Err(format!("a log differs, but the reference could not be recorded: {reason}")),
        }
    }
}

/// The rule for the part of Node's library that `program` uses. A sample cannot single out a broken one.
pub(super) fn library_rule(program: &Program, host: Host) -> Option<Rule> {
    let words = Words::of(program, host).telling;
    let has = |word: &String| words.contains(word.as_str());
    // Streams, sockets and HTTP share most of their words. The first of each is its own.
    let is_used = |api: &&Api| {
        api.needs_reference && api.words.iter().any(has)
            || api.needs_real_node && api.words.first().is_some_and(has)
    };
    Api::all(host).filter(is_used).last()?.rules.first().copied()
}

/// Where the commonest different log leaves all the logs of the reference.
pub(super) fn divergence(comparison: &Comparison, rule: Rule) -> Option<Divergence> {
    let wrong = &comparison.engines[0].different().next()?.outcome;
    let agreed = |right: &Outcome| right.log.iter().zip(&wrong.log).take_while(|(a, b)| a == b).count();
    let right = || comparison.reference.logs.iter().map(|log| &log.outcome);
    let at = right().map(agreed).max()?;
    let mut possible = Vec::new();
    for outcome in right().filter(|outcome| agreed(outcome) == at) {
        let cause = loopcheck_core::Cause { label: "as the reference printed it".into(), rule };
        let next = outcome
            .log
            .get(at)
            .map_or(Next::End(outcome.end), |line| Next::Line { line: line.clone(), cause });
        if !possible.contains(&next) {
            possible.push(next);
        }
    }
    Some(Divergence {
        line: at + 1,
        found: wrong.log.get(at).cloned(),
        found_cause: None,
        possible,
        rule,
        other_suspects: Vec::new(),
        unexplored_stall_ms: None,
    })
}

fn observed(engine: &EngineLogs) -> Vec<Observed> {
    let logs = engine.logs.iter().map(|log| Observed {
        outcome: log.outcome.clone(),
        count: log.count,
        unexpected: log.standing == Some(Standing::Different),
        error: log.error.clone(),
        stopped: log.stopped,
        ..Observed::default()
    });
    logs.collect()
}
