//! A verdict with its reason, and the order of verdicts.

use loopcheck_reports::Verdict;

#[derive(Debug, Clone)]
pub(super) struct Decision {
    pub(super) verdict: Verdict,
    pub(super) reason: Option<String>,
}

impl Decision {
    pub(super) const PASS: Decision = Decision { verdict: Verdict::Pass, reason: None };

    pub(super) fn new(verdict: Verdict, reason: impl ToString) -> Self {
        Self { verdict, reason: Some(reason.to_string()) }
    }
}

/// Orders verdicts by how much they need the user's attention.
pub(crate) fn severity(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Pass => 0,
        Verdict::Unsupported => 1,
        Verdict::Inconclusive => 2,
        Verdict::Known => 3,
        Verdict::Error => 4,
        Verdict::Fail => 5,
    }
}
