//! What results rest on: their cases' bases, and whether the model could check those cases.

use std::collections::{BTreeMap, HashMap, HashSet};

use loopcheck_core::Basis;

use crate::{CaseResult, Results, Tally, Verdict};

/// One engine's verdicts, by what they rest on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Scores {
    /// Every result that is not internal, including those with no basis.
    pub headline: Tally,
    by_basis: [Tally; Basis::ALL.len()],
}

impl Scores {
    /// The results with this basis.
    pub fn of(&self, basis: Basis) -> Tally {
        self.by_basis[basis as usize]
    }

    /// The percentages, under `headline` and the name of each basis for which something was judged.
    pub(crate) fn percentages(&self) -> BTreeMap<&'static str, f64> {
        let by_basis = Basis::ALL.map(|basis| (basis.name(), self.of(basis)));
        let tallies = [("headline", self.headline)].into_iter().chain(by_basis);
        tallies.filter_map(|(name, tally)| Some((name, tally.score()?))).collect()
    }
}

impl Results {
    /// The scores of the engine with this id.
    pub fn scores_of(&self, engine: &str) -> Scores {
        let mut scores = Scores::default();
        for result in self.results.iter().filter(|result| result.engine == engine) {
            if result.basis != Some(Basis::Internal) {
                scores.headline.add(result.verdict);
            }
            if let Some(basis) = result.basis {
                scores.by_basis[basis as usize].add(result.verdict);
            }
        }
        scores
    }

    /// Whether any result has a basis. Bare programs and cases that name no rule have none.
    pub fn has_bases(&self) -> bool {
        self.results.iter().any(|result| result.basis.is_some())
    }

    /// Drops the results that have none of the `wanted` bases, and the cases left without any.
    pub fn keep_bases(&mut self, wanted: &[Basis]) {
        self.results.retain(|result| result.basis.is_some_and(|basis| wanted.contains(&basis)));
        let kept: HashSet<_> = self.results.iter().map(|result| &result.case).collect();
        self.cases.retain(|case| kept.contains(&case.id));
    }

    /// Marks each runtime's verdict on a case that the model refused on every host of its kind.
    pub fn mark_unmodelled(&mut self) {
        let is_model = |result: &CaseResult| {
            self.engines.iter().any(|engine| engine.id == result.engine && engine.host.is_none())
        };
        let key = |result: &CaseResult| (result.case.clone(), result.host.is_node());
        let mut is_refused = HashMap::new();
        for result in self.results.iter().filter(|result| is_model(result)) {
            *is_refused.entry(key(result)).or_insert(true) &= result.verdict == Verdict::Unsupported;
        }
        for result in &mut self.results {
            if matches!(result.verdict, Verdict::Pass | Verdict::Fail | Verdict::Known) {
                result.unmodelled = is_refused.get(&key(result)) == Some(&true);
            }
        }
    }
}
