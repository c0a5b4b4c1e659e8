//! The results file, with what is worked out from it: scores, causes and changes.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Cause, Changes, Results};

#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(flatten)]
    results: &'a Results,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<&'a str, BTreeMap<&'static str, f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a Changes>,
}

pub(super) fn render(results: &Results, changes: Option<&Changes>) -> String {
    let mut scores = BTreeMap::new();
    if results.has_bases() {
        for engine in &results.engines {
            scores.insert(engine.id.as_str(), results.scores_of(&engine.id).percentages());
        }
    }
    json_line(&JsonReport { results, scores, causes: results.causes(), changes })
}

pub(super) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data") + "\n"
}
