//! Short ways to ask the model.

use std::collections::BTreeMap;

use loopcheck_core::{Completeness, MaxStall, Outcome};
use loopcheck_model::{ExploreOptions, Model};

/// Every log with its least stall. The answer must be whole.
pub fn explored(model: Model, max_stall: MaxStall, threads: usize) -> BTreeMap<Outcome, u32> {
    let exploration = model.explore(ExploreOptions { max_stall, explain: false, threads });
    assert_eq!(exploration.status, Completeness::Complete);
    exploration.outcomes.into_iter().map(|permitted| (permitted.outcome, permitted.stall_ms)).collect()
}
