//! The model's verdict: its ordinary logs are exactly the expected ones.

use std::collections::BTreeSet;

use loopcheck_core::{Completeness, End, Exploration, Judgement, ORDINARY_STALL_MS, Outcome, Permitted};
use loopcheck_reports::{CaseResult, Observed, Verdict};

use super::{decision::Decision, subject::CaseOnHost};
use crate::{Expectation, ModelError, text::count};

pub(super) fn judge(subject: CaseOnHost<'_>, result: &mut CaseResult) -> Result<Decision, ModelError> {
    let (expectation, exploration) = (subject.expectation, explore(subject)?);
    let doubt = match exploration.status {
        Completeness::Complete => None,
        Completeness::Incomplete(reason) if exploration.search_finished => {
            Some(Decision::new(Verdict::Inconclusive, reason))
        }
        Completeness::Incomplete(reason) => return Ok(Decision::new(Verdict::Inconclusive, reason)),
        Completeness::Unsupported(reason) => return Ok(Decision::new(Verdict::Unsupported, reason)),
    };
    let observed = |Permitted { outcome, error, .. }| Observed {
        outcome,
        count: 1,
        error: error.map(|error| error.to_string()),
        ..Observed::default()
    };
    result.observed = exploration.outcomes.into_iter().map(observed).collect();
    if let Some(decision) =
        result.observed.iter().find_map(|seen| subject.missing_module(seen.error.as_deref()))
    {
        return Ok(decision);
    }
    match expectation {
        None => Ok(doubt.unwrap_or(Decision::PASS)),
        Some(Expectation::AnyOf(logs)) if subject.entry.case.recorded.is_some() => {
            check_recording(subject, logs, result)
        }
        Some(Expectation::AnyOf(expected)) => {
            let decision = compare_sets(subject, expected, result)?;
            // A run that was stopped, or a value that was not tried, may account for a log that is missing.
            let is_certain =
                result.divergence.is_some() || result.observed.iter().any(|seen| seen.unexpected);
            Ok(match doubt {
                Some(doubt) if decision.verdict == Verdict::Fail && !is_certain => doubt,
                _ => decision,
            })
        }
        Some(orders) => Ok(check_orders(orders, doubt, &mut result.observed)),
    }
}

/// Every ordinary log must have the orders. One that was stopped may lack them, and then `doubt` decides.
fn check_orders(orders: &Expectation, doubt: Option<Decision>, observed: &mut [Observed]) -> Decision {
    let (mut first_broken, mut was_cut_short) = (None, false);
    for seen in observed {
        let Some(broken) = orders.broken_order(&seen.outcome) else { continue };
        if seen.outcome.end.is_runaway() {
            was_cut_short = true;
        } else {
            seen.unexpected = true;
            first_broken.get_or_insert(broken);
        }
    }
    match (first_broken, doubt) {
        (Some(broken), _) => {
            Decision::new(Verdict::Fail, format!("the rules permit a log in which {broken}"))
        }
        (None, Some(doubt)) if was_cut_short => doubt,
        (None, _) => Decision::PASS,
    }
}

/// The ordinary logs. For a case that expects only starvation, short runs will do if they show it.
fn explore(
    CaseOnHost { judge, entry, host, expectation }: CaseOnHost<'_>,
) -> Result<Exploration, ModelError> {
    if let Some(Expectation::AnyOf(expected)) = expectation
        && expected.iter().all(|outcome| outcome.end == End::Starved)
    {
        let short = judge.model.logs_of_short_runs(&entry.case.program, host)?;
        let found: BTreeSet<_> = short.outcomes.iter().map(|permitted| &permitted.outcome).collect();
        if short.search_finished && found == expected.iter().collect() {
            return Ok(short);
        }
    }
    judge.model.ordinary_logs(&entry.case.program, host, judge.threads)
}

/// A recording is a sample, from disturbed runs too. So its logs need only be permitted, at any stall.
fn check_recording(
    subject: CaseOnHost<'_>,
    logs: &[Outcome],
    result: &mut CaseResult,
) -> Result<Decision, ModelError> {
    for outcome in logs {
        match subject.judge.model.allows(
            &subject.entry.case.program,
            subject.host,
            &outcome.log,
            Some(outcome.end),
        )? {
            Judgement::Permitted { .. } => {}
            Judgement::Forbidden(divergence) => {
                (result.missing, result.divergence) = (vec![outcome.clone()], Some(divergence));
                return Ok(Decision::new(
                    Verdict::Fail,
                    "the case has recorded a log that the rules do not give",
                ));
            }
            Judgement::Inconclusive { reason } => return Ok(Decision::new(Verdict::Inconclusive, reason)),
            Judgement::Unsupported { reason } => return Ok(Decision::new(Verdict::Unsupported, reason)),
        }
    }
    Ok(Decision::PASS)
}

fn compare_sets(
    subject: CaseOnHost<'_>,
    expected: &[Outcome],
    result: &mut CaseResult,
) -> Result<Decision, ModelError> {
    let mut was_cut_short = false;
    let mut missing: BTreeSet<_> = expected.iter().collect();
    for seen in &mut result.observed {
        let is_expected = missing.remove(&seen.outcome);
        seen.unexpected = !is_expected && !seen.outcome.end.is_runaway();
        was_cut_short |= !is_expected && seen.outcome.end.is_runaway();
    }
    result.missing = missing.into_iter().cloned().collect();

    let mut reasons = Vec::new();
    if let Some(Outcome { log, end }) = result.missing.first() {
        let logs = count(result.missing.len(), "log");
        let judgement =
            subject.judge.model.allows(&subject.entry.case.program, subject.host, log, Some(*end))?;
        let lack = match judgement {
            Judgement::Permitted { stall_ms, .. } if stall_ms > ORDINARY_STALL_MS => {
                format!("beyond the ordinary ones (the first needs a stall of {stall_ms} ms)")
            }
            _ => "that the rules do not give".to_owned(),
        };
        reasons.push(format!("the case expects {logs} {lack}"));
        if let Judgement::Forbidden(divergence) = judgement {
            result.divergence = Some(divergence);
        }
    }
    let extra = result.observed.iter().filter(|seen| seen.unexpected).count();
    if extra > 0 {
        reasons.push(format!("the rules permit {} that the case does not expect", count(extra, "log")));
    }
    if was_cut_short {
        reasons.push("a run reached a limit that the case does not expect".to_owned());
    }
    Ok(if reasons.is_empty() { Decision::PASS } else { Decision::new(Verdict::Fail, reasons.join("; ")) })
}
