//! The ranked causes of a run's failures.

use std::collections::HashSet;

use anstyle::Style;
use loopcheck_core::Basis;
use loopcheck_reports::{Cause, Results, some_of, visible};

use super::{BOLD, DIM, RED, YELLOW, clip, count, indent, paint, table};

/// A table for each engine that has failures.
pub(crate) fn causes(results: &Results) -> String {
    let causes = results.causes();
    let tables: Vec<_> = causes
        .chunk_by(|a, b| a.engine == b.engine)
        .filter(|own| says_more(own))
        .map(of_one_engine)
        .collect();
    tables.join("\n")
}

/// The symptom of an engine's only failure adds nothing to what is shown of that failure.
fn says_more(causes: &[Cause]) -> bool {
    !matches!(causes, [only] if only.name.is_none() && only.cases.len() == 1)
}

fn of_one_engine(causes: &[Cause]) -> String {
    let mut rows = vec![["basis", "cases", "cause"].map(|name| (BOLD, name.to_owned())).to_vec()];
    for cause in causes {
        let basis = cause.basis.map_or("-", Basis::name).to_owned();
        let size_style = if cause.new > 0 { RED } else { YELLOW };
        let name = cause.name.as_deref().unwrap_or("(by symptom)");
        let title = visible(&clip(&format!("{name}: {}", cause.title))).into_owned();
        rows.push(vec![(Style::new(), basis), (size_style, cause.size()), (Style::new(), title)]);
        let cases = visible(&some_of(&cause.cases)).into_owned();
        rows.push(vec![(DIM, String::new()), (DIM, String::new()), (DIM, cases)]);
    }
    let failed: HashSet<_> = causes.iter().flat_map(|cause| &cause.cases).collect();
    let heading = format!(
        "{} fails {}, with {}:",
        visible(&causes[0].engine),
        count(failed.len(), "case"),
        count(causes.len(), "cause")
    );
    format!("{}\n{}", paint(BOLD, heading), indent(&table(&rows)))
}
