//! What one outcome of a runtime means, before any rerun.

use loopcheck_core::{Divergence, Judgement, ORDINARY_STALL_MS, Outcome};
use loopcheck_reports::Verdict;

use super::decision::Decision;
use crate::Expectation;

#[derive(Debug, Clone)]
pub(super) enum Assessment {
    /// Rerunning would not change this.
    Settled(Decision),
    Forbidden(Divergence),
    /// Permitted, but only on a machine this late, unless a lesser stall was missed.
    Stalled {
        stall_ms: u32,
        may_need_less: bool,
    },
    /// Unexpected, and the model hit a bound, so a stall may or may not explain it.
    Unexplained(String),
}

impl Assessment {
    /// What the model's `judgement` makes of an outcome that no expectation accepts.
    pub(super) fn of(
        judgement: Judgement,
        expectation: Option<&Expectation>,
        outcome: &Outcome,
    ) -> Assessment {
        let settled = |verdict, reason: String| Assessment::Settled(Decision::new(verdict, reason));
        match (judgement, expectation) {
            (Judgement::Permitted { stall_ms, may_need_less, .. }, _) if stall_ms > ORDINARY_STALL_MS => {
                Assessment::Stalled { stall_ms, may_need_less }
            }
            (Judgement::Permitted { .. }, None) => Assessment::Settled(Decision::PASS),
            (Judgement::Permitted { .. }, Some(expectation)) if !expectation.has_end(outcome.end) => settled(
                Verdict::Fail,
                format!("the rules permit this run, but the case does not expect its end: {}", outcome.end),
            ),
            (Judgement::Permitted { .. }, Some(expectation)) => {
                let broken = expectation
                    .broken_order(outcome)
                    .map(|broken| format!(" ({broken})"))
                    .unwrap_or_default();
                settled(
                    Verdict::Fail,
                    format!("the rules permit this log, so the expectation is too narrow{broken}"),
                )
            }
            (Judgement::Forbidden(divergence), _) => Assessment::Forbidden(divergence),
            (Judgement::Unsupported { reason }, None) => {
                settled(Verdict::Unsupported, format!("the model: {reason}"))
            }
            (Judgement::Unsupported { reason }, Some(_)) => Assessment::Settled(unexpected(&reason)),
            (Judgement::Inconclusive { reason }, Some(_)) => Assessment::Unexplained(reason),
            (Judgement::Inconclusive { reason }, _) => settled(Verdict::Inconclusive, reason),
        }
    }
}

/// The failure of a log that its case does not expect and that the model cannot judge.
pub(super) fn unexpected(why_the_model_is_silent: &str) -> Decision {
    Decision::new(
        Verdict::Fail,
        format!("the log is not expected, and the model cannot judge it: {why_the_model_is_silent}"),
    )
}
