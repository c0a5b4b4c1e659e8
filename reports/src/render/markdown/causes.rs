//! The ranked causes, as a table for each engine.

use loopcheck_core::Basis;

use super::{
    budget::{CAUSE_BYTES, within},
    syntax::{code, prose, row, table_head},
};
use crate::{Cause, NamedCause, some_of};

const INTRODUCTION: &str = "## Causes\n\n\
    Each engine's failures, grouped by cause. Those with the firmest basis come first, and among them \
    those with the most cases. A cause with a name comes from a baseline. The other failures are \
    grouped by their symptom, so one group may hold several faults.\n";

pub(super) fn section(causes: &[Cause]) -> String {
    if causes.is_empty() {
        return String::new();
    }
    INTRODUCTION.to_owned() + &within(CAUSE_BYTES, rows(causes))
}

/// The rows of the tables. The first of an engine comes with its heading.
fn rows(causes: &[Cause]) -> Vec<String> {
    let columns = ["Basis", "Count", "Cause", "Cases"].map(str::to_owned);
    let mut rows = Vec::new();
    for own in causes.chunk_by(|a, b| a.engine == b.engine) {
        let mut heading =
            format!("\n### {}\n\n{}", code(&own[0].engine), table_head(columns.len(), &columns));
        for cause in own {
            let basis = cause.basis.map_or("–", Basis::name).to_owned();
            let cases = some_of(cause.cases.iter().map(|id| code(id)));
            rows.push(format!("{heading}{}", row([basis, cause.size(), description(cause), cases])));
            heading.clear();
        }
    }
    rows
}

fn description(cause: &Cause) -> String {
    let mut parts = Vec::new();
    if let Some(name) = &cause.name {
        parts.push(format!("{}:", code(name)));
    }
    parts.push(prose(&cause.title));
    if let Some(notes) = &cause.notes {
        let words: Vec<_> = notes.split_whitespace().collect();
        parts.push(prose(&words.join(" ")));
    }
    if let Some(url) = &cause.url
        && NamedCause::is_web_address(url)
    {
        parts.push(format!("<{url}>"));
    }
    parts.join(" ")
}
