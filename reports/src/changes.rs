//! What changed since an earlier run.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
};

use loopcheck_core::Host;
use serde::Serialize;

use crate::{CaseResult, Results, Verdict};

/// Every result whose verdict differs between two runs, regressions first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Changes(pub Vec<Change>);

/// One verdict that differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    /// What the difference amounts to.
    pub kind: ChangeKind,
    /// The case's id.
    pub case: String,
    /// The engine's id.
    pub engine: String,
    /// The rules.
    pub host: Host,
    /// The earlier verdict.
    pub before: Option<Verdict>,
    /// The present one.
    pub after: Option<Verdict>,
}

/// The sorts of change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// A pass was lost, or a failure appeared.
    Regressed,
    /// It passes, and did not.
    Fixed,
    /// The earlier run lacks it.
    New,
    /// Any other difference, such as from `fail` to `known`.
    Changed,
    /// The present run lacks it.
    Gone,
}

impl ChangeKind {
    /// Every sort.
    pub const ALL: [ChangeKind; 5] = [Self::Regressed, Self::Fixed, Self::New, Self::Changed, Self::Gone];

    /// Its name in JSON and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Regressed => "regressed",
            Self::Fixed => "fixed",
            Self::New => "new",
            Self::Changed => "changed",
            Self::Gone => "gone",
        }
    }

    fn between(before: &CaseResult, after: &CaseResult) -> Option<ChangeKind> {
        use Verdict::*;
        Some(match (before.verdict, after.verdict) {
            (before, after) if before == after => return None,
            // A busy machine can cause these, and so can a listed failure that comes and goes.
            (Pass, Inconclusive) | (Inconclusive, Pass) => Self::Changed,
            (Pass, Known) if before.is_stale() => Self::Changed,
            (Pass, _) | (Known | Unsupported | Inconclusive, Fail | Error) => Self::Regressed,
            (_, Pass) => Self::Fixed,
            _ => Self::Changed,
        })
    }
}

impl Changes {
    /// Compares results by case and engine id, so an upgraded runtime is compared with its old self.
    pub fn between(earlier: &Results, present: &Results) -> Changes {
        let mut earlier = by_identity(earlier);
        let mut changes = Vec::new();
        for (identity, after) in by_identity(present) {
            let before = earlier.remove(&identity);
            let kind = match before {
                Some(before) => ChangeKind::between(before, after),
                None => Some(ChangeKind::New),
            };
            if let Some(kind) = kind {
                changes.push(Change::new(kind, after, before, Some(after)));
            }
        }
        for gone in earlier.into_values() {
            changes.push(Change::new(ChangeKind::Gone, gone, Some(gone), None));
        }
        changes.sort_by_key(|change| change.kind);
        Changes(changes)
    }

    /// The changes of one sort.
    pub fn of(&self, kind: ChangeKind) -> impl Iterator<Item = &Change> {
        self.0.iter().filter(move |change| change.kind == kind)
    }

    /// Such as "1 regressed, 2 fixed, 0 new".
    pub fn summary(&self) -> String {
        let counts = ChangeKind::ALL.map(|kind| (kind, self.of(kind).count()));
        let worth_saying = counts.into_iter().filter(|(kind, count)| *kind <= ChangeKind::New || *count > 0);
        worth_saying.map(|(kind, count)| format!("{count} {}", kind.name())).collect::<Vec<_>>().join(", ")
    }
}

/// A runtime's host follows its version, so only the model's results are told apart by host.
fn by_identity(results: &Results) -> BTreeMap<(&str, &str, Option<Host>), &CaseResult> {
    let on_every_host: HashSet<_> =
        results.engines.iter().filter(|engine| engine.host.is_none()).map(|engine| &engine.id).collect();
    let host = |result: &CaseResult| on_every_host.contains(&result.engine).then_some(result.host);
    results.results.iter().map(|result| ((&*result.case, &*result.engine, host(result)), result)).collect()
}

impl Change {
    fn new(
        kind: ChangeKind,
        of: &CaseResult,
        before: Option<&CaseResult>,
        after: Option<&CaseResult>,
    ) -> Self {
        let [before, after] = [before, after].map(|result| result.map(|result| result.verdict));
        Self { kind, case: of.case.clone(), engine: of.engine.clone(), host: of.host, before, after }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts: Vec<_> = [self.before, self.after].into_iter().flatten().map(Verdict::name).collect();
        write!(f, "{} on {} ({}): {}", self.case, self.engine, self.host, verdicts.join(" → "))
    }
}
