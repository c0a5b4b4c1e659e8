//! Results arranged by case, engine and topic.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
};

use crate::{Case, CaseResult, Results, Tally};

/// The matrix and the scores. Engines are numbered as in [`Results::engines`].
pub(crate) struct Overview<'a> {
    /// In the order of the cases' ids.
    pub rows: Vec<Row<'a>>,
    pub by_engine: Vec<Tally>,
    pub by_topic: BTreeMap<&'a str, Vec<Tally>>,
}

/// A case with its results, by engine and then by host.
pub(crate) struct Row<'a> {
    pub case: Cow<'a, Case>,
    pub results: Vec<(usize, &'a CaseResult)>,
}

impl<'a> Overview<'a> {
    pub fn of(results: &'a Results) -> Self {
        let engines: HashMap<_, _> = results.engines.iter().map(|engine| &engine.id).zip(0..).collect();
        let cases: HashMap<_, _> = results.cases.iter().map(|case| (&case.id, case)).collect();
        let no_verdicts = vec![Tally::default(); results.engines.len()];

        let mut rows = BTreeMap::new();
        let mut by_engine = no_verdicts.clone();
        let mut by_topic = BTreeMap::new();
        for result in &results.results {
            let Some(&engine) = engines.get(&result.engine) else { continue };
            let row = rows.entry(&result.case).or_insert_with(|| Row {
                case: match cases.get(&result.case) {
                    Some(&case) => Cow::Borrowed(case),
                    None => Cow::Owned(Case { id: result.case.clone(), ..Case::default() }),
                },
                results: Vec::new(),
            });
            row.results.push((engine, result));
            by_engine[engine].add(result.verdict);
            by_topic.entry(topic(&result.case)).or_insert_with(|| no_verdicts.clone())[engine]
                .add(result.verdict);
        }

        let mut rows: Vec<Row<'a>> = rows.into_values().collect();
        for row in &mut rows {
            row.results.sort_by_key(|(engine, result)| (*engine, result.host));
        }
        Self { rows, by_engine, by_topic }
    }

    /// Every result, in the matrix's order.
    pub fn results(&self) -> impl Iterator<Item = (&Case, &'a CaseResult)> {
        self.rows.iter().flat_map(|row| row.results.iter().map(|(_, result)| (&*row.case, *result)))
    }

    /// The rows that `engine` ran, each with its results on that engine.
    pub fn column(&self, engine: usize) -> impl Iterator<Item = (&Case, Vec<&'a CaseResult>)> {
        self.rows.iter().filter_map(move |row| {
            let own: Vec<_> =
                row.results.iter().filter(|(by, _)| *by == engine).map(|(_, result)| *result).collect();
            (!own.is_empty()).then_some((&*row.case, own))
        })
    }
}

/// The folder of the case with this id.
pub(crate) fn topic(case: &str) -> &str {
    case.rsplit_once('/')
        .map(|(folder, _)| folder)
        .filter(|folder| !folder.is_empty())
        .unwrap_or("(no folder)")
}
