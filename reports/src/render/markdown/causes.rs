//! The ranked causes, as a table for each engine.

use loopcheck_core::Basis;

use super::syntax::{code, prose, row, table_head};
use crate::{Cause, NamedCause, some_of};

pub(super) const INTRODUCTION: &str = "## Causes\n\n\
    Each engine's failures, grouped by cause. Those with the firmest basis come first, and among them \
    those with the most cases. A cause with a name comes from a baseline. The other failures are \
    grouped by their symptom, so one group may hold several faults.\n";

/// The rows of the tables. The first of an engine comes with its heading.
pub(super) fn rows(causes: &[Cause]) -> Vec<String> {
    let columns = ["Basis", "Count", "Cause", "Cases"].map(str::to_owned);
    let mut rows = Vec::new();
    for own in causes.chunk_by(|a, b| a.engine == b.engine) {
        let mut heading =
            format!("\n### {}\n\n{}", code(&own[0].engine), table_head(columns.len(), &columns));
        for cause in own {
            let basis = cause.basis.map_or("–", Basis::name).to_owned();
            let cases = some_of(cause.cases.iter().map(|id| code(id)));
            rows.push(std::mem::take(&mut heading) + &row([basis, cause.size(), description(cause), cases]));
        }
    }
    rows
}

fn description(cause: &Cause) -> String {
    let mut parts = Vec::new();
    parts.extend(cause.name.iter().map(|name| format!("{}:", code(name))));
    parts.push(prose(&cause.title));
    parts.extend(
        cause.notes.iter().map(|notes| prose(&notes.split_whitespace().collect::<Vec<_>>().join(" "))),
    );
    parts
        .extend(cause.url.iter().filter(|url| NamedCause::is_web_address(url)).map(|url| format!("<{url}>")));
    parts.join(" ")
}
