//! An expectation, from what one engine prints with and without its timing disturbed.

use std::collections::{BTreeSet, HashMap};

use loopcheck_core::{Basis, Engine, Host, Limits, Program, RunError};
use loopcheck_reports::Recorded;

use super::{
    sample::{Sample, Seen},
    varying::{PLACEHOLDER, VaryingWords},
};
use crate::{Case, Expect, Expectation, HostKey};

/// A recording is over when this many runs in a row have not changed it.
const QUIET_RUNS: u32 = 60;
const MOST_RUNS: u32 = 600;

/// The other runs are disturbed, since those are the ones that find rare logs.
const RUNS_PER_PLAIN_RUN: u32 = 3;

/// With more logs than this, a recording holds the orders that they share.
const MOST_LISTED_LOGS: usize = 12;
const MOST_ORDERED_LINES: usize = 200;

#[derive(Debug, Clone)]
pub(crate) struct Recording {
    pub(crate) expectation: Expectation,
    /// Whether no run printed a line.
    pub(crate) is_silent: bool,
    /// An uncaught error that ended some run.
    pub(crate) error: Option<String>,
    origin: Recorded,
    host: Host,
}

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum NoRecording {
    /// The engine could not run the program.
    #[error("{0}")]
    Error(String),
    /// The runs do not make an expectation.
    #[error("{0}")]
    Unfit(String),
}

impl Recording {
    /// `case` with this as its expectation for `hosts`, or else for every host like the engine's.
    pub(crate) fn into_case(self, case: Case, hosts: &[HostKey]) -> Case {
        let usual = [if self.host.is_node() { HostKey::Node } else { HostKey::Only(self.host) }];
        let hosts = if hosts.is_empty() { &usual } else { hosts };
        let expect = Expect(hosts.iter().map(|host| (*host, self.expectation.clone())).collect());
        // Nothing says that the order is more than what this engine happens to do.
        Case { expect, basis: case.basis.or(Some(Basis::Internal)), recorded: Some(self.origin), ..case }
    }
}

pub(crate) fn record(
    engine: &dyn Engine,
    program: &Program,
    limits: Limits,
) -> Result<Recording, NoRecording> {
    let mut sample = Sample::new(engine, program, limits);
    let (mut expectation, mut changed_at) = (Expectation::AnyOf(Vec::new()), 0);
    for run in 0..MOST_RUNS {
        let known_logs = sample.seen.len();
        if run % RUNS_PER_PLAIN_RUN == 0 {
            sample.run()
        } else {
            sample.run_disturbed()
        }
        check(&sample)?;
        if sample.seen.len() > known_logs {
            let wider = expectation_of(&sample.seen).map_err(NoRecording::Unfit)?;
            if wider != expectation {
                (expectation, changed_at) = (wider, run);
            }
        }
        if run + 1 - changed_at < QUIET_RUNS {
            continue;
        }
        let is_silent = sample.seen.iter().all(|seen| seen.outcome.log.is_empty());
        let error = sample.seen.iter().find_map(|seen| seen.error.clone());
        let (info, runs) = (engine.info(), sample.plain_runs + sample.disturbed_runs);
        let origin = Recorded { engine: info.id.clone(), version: info.version.clone(), runs };
        return Ok(Recording { expectation, is_silent, error, origin, host: info.host });
    }
    Err(NoRecording::Unfit(format!("after {MOST_RUNS} runs it still prints its lines in new orders")))
}

fn check(sample: &Sample<'_>) -> Result<(), NoRecording> {
    match (&sample.failure, sample.limit()) {
        (Some(RunError::Unsupported(lack)), _) => Err(NoRecording::Unfit(lack.clone())),
        (Some(failure), _) => Err(NoRecording::Error(failure.to_string())),
        (None, Some(limit)) => Err(NoRecording::Unfit(format!("a run was stopped: {limit}"))),
        (None, None) if sample.is_over() => Err(NoRecording::Unfit("it was interrupted".into())),
        (None, None) => Ok(()),
    }
}

fn expectation_of(logs: &[Seen]) -> Result<Expectation, String> {
    if logs.len() <= MOST_LISTED_LOGS {
        let outcomes: BTreeSet<_> = logs.iter().map(|seen| seen.outcome.clone()).collect();
        return Ok(Expectation::AnyOf(outcomes.into_iter().collect()));
    }
    let masked = VaryingWords::learn(logs).mask(logs);
    if let Some(line) =
        masked.iter().flat_map(|seen| &seen.outcome.log).find(|line| line.contains(PLACEHOLDER))
    {
        return Err(format!("the line `{line}` changes from run to run; print only what stays the same"));
    }
    let (end, pairs) = (logs[0].outcome.end, shared_orders(logs));
    if pairs.is_empty() || logs.iter().any(|seen| seen.outcome.end != end) {
        return Err(format!(
            "it prints over {MOST_LISTED_LOGS} logs, which share no order of lines or no end"
        ));
    }
    Ok(Expectation::Before { pairs, end })
}

/// The pairs of lines that every log has in one order, less those that follow from other pairs.
fn shared_orders(logs: &[Seen]) -> Vec<(String, String)> {
    let positions: Vec<_> = logs.iter().map(|seen| first_positions(&seen.outcome.log)).collect();
    let mut lines: Vec<&str> = positions[0].keys().copied().collect();
    lines.retain(|line| positions.iter().all(|log| log.contains_key(line)));
    lines.sort_by_key(|line| positions[0][line]);
    lines.truncate(MOST_ORDERED_LINES);

    let always_precedes = |first, second| positions.iter().all(|log| log[first] < log[second]);
    let mut pairs = Vec::new();
    for (at, first) in lines.iter().enumerate() {
        let mut successors: Vec<&&str> = Vec::new();
        for second in &lines[at + 1..] {
            if always_precedes(first, second)
                && !successors.iter().any(|between| always_precedes(between, second))
            {
                successors.push(second);
            }
        }
        pairs.extend(successors.into_iter().map(|second| (first.to_string(), second.to_string())));
    }
    pairs
}

fn first_positions(log: &[String]) -> HashMap<&str, usize> {
    // Of equal lines, the one that is put in last stays.
    log.iter().enumerate().rev().map(|(position, line)| (line.as_str(), position)).collect()
}

#[cfg(test)]
mod tests {
    use loopcheck_core::Outcome;

    use super::*;

    #[test]
    fn the_shared_orders_leave_out_races_and_what_follows_from_the_rest() {
        let logs =
            ["abcz", "acbxz"].map(|log| Seen { outcome: Outcome::idle(log.chars()), ..Seen::default() });
        let pairs: Vec<_> = shared_orders(&logs).into_iter().map(|(first, second)| first + &second).collect();
        assert_eq!(pairs, ["ab", "ac", "bz", "cz"]);
    }
}
