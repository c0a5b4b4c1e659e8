//! The model's verdict: its ordinary logs are exactly the expected ones.

use std::collections::BTreeSet;

use loopcheck_core::{Completeness, Judgement, Outcome, Permitted};
use loopcheck_reports::{CaseResult, Observed, Verdict};

use super::{Hearing, Ruling};
use crate::{Expectation, ModelError, text::count};

pub(super) fn judge(hearing: Hearing<'_>, result: &mut CaseResult) -> Result<Ruling, ModelError> {
    let Hearing { judge, entry, host, expectation } = hearing;
    let exploration = judge.model.ordinary_logs(&entry.case.program, host, judge.threads)?;
    match exploration.status {
        Completeness::Complete => {}
        Completeness::Incomplete(reason) => return Ok(Ruling::new(Verdict::Inconclusive, reason)),
        Completeness::Unsupported(reason) => return Ok(Ruling::new(Verdict::Unsupported, reason)),
    }
    let observed = |Permitted { outcome, error, .. }| Observed {
        outcome,
        count: 1,
        error: error.map(|error| error.to_string()),
        ..Observed::default()
    };
    result.observed = exploration.outcomes.into_iter().map(observed).collect();
    if let Some(ruling) =
        result.observed.iter().find_map(|seen| hearing.missing_module(seen.error.as_deref()))
    {
        return Ok(ruling);
    }
    match expectation {
        None => {
            let runaway = result.observed.iter().map(|seen| seen.outcome.end).find(|end| end.is_runaway());
            Ok(runaway.map_or(Ruling::PASS, Ruling::unexpected_runaway))
        }
        Some(Expectation::AnyOf(expected)) => compare_sets(hearing, expected, result),
        Some(orders) => {
            let mut first_broken = None;
            for seen in &mut result.observed {
                let broken = orders.broken_order(&seen.outcome);
                seen.unexpected = broken.is_some();
                first_broken = first_broken.or(broken);
            }
            let fail =
                |broken| Ruling::new(Verdict::Fail, format!("the rules permit a log in which {broken}"));
            Ok(first_broken.map_or(Ruling::PASS, fail))
        }
    }
}

fn compare_sets(
    hearing: Hearing<'_>,
    expected: &[Outcome],
    result: &mut CaseResult,
) -> Result<Ruling, ModelError> {
    let mut missing: BTreeSet<_> = expected.iter().collect();
    for seen in &mut result.observed {
        seen.unexpected = !missing.remove(&seen.outcome);
    }
    result.missing = missing.into_iter().cloned().collect();

    let mut reasons = Vec::new();
    if let Some(Outcome { log, end }) = result.missing.first() {
        let logs = count(result.missing.len(), "log");
        reasons.push(match hearing.judge.model.allows(&hearing.entry.case.program, hearing.host, log, Some(*end))? {
            Judgement::Permitted { stall_ms, .. } if stall_ms > loopcheck_core::ORDINARY_STALL_MS => {
                format!("the case expects {logs} beyond the ordinary ones (the first needs a stall of {stall_ms} ms)")
            }
            judgement => {
                if let Judgement::Forbidden(divergence) = judgement {
                    result.divergence = Some(divergence);
                }
                format!("the case expects {logs} that the rules do not give")
            }
        });
    }
    match result.observed.iter().filter(|seen| seen.unexpected).count() {
        0 => {}
        extra => {
            reasons.push(format!("the rules permit {} that the case does not expect", count(extra, "log")))
        }
    }
    Ok(if reasons.is_empty() { Ruling::PASS } else { Ruling::new(Verdict::Fail, reasons.join("; ")) })
}
