//! The tables of scores.

use loopcheck_core::Basis;

use super::{
    budget::{LIST_BYTES, within},
    syntax::{code, prose, row, table_head},
};
use crate::{Results, Tally, Verdict, overview::Overview};

pub(super) fn by_engine(results: &Results, overview: &Overview) -> String {
    let headings =
        ["Engine", "Version", "Judged as", "Score"].into_iter().chain(Verdict::ALL.map(Verdict::name));
    let rows = results.engines.iter().zip(&overview.by_engine).map(|(engine, tally)| {
        let host = engine.host.map_or("each host".to_owned(), |host| code(&host.to_string()));
        let headline = results.scores_of(&engine.id).headline;
        let score = headline.score().map_or("–".to_owned(), |score| format!("**{score:.1}%**"));
        let counts = Verdict::ALL.map(|verdict| tally.of(verdict).to_string());
        row([code(&engine.id), prose(&engine.version), host, score].into_iter().chain(counts))
    });
    format!(
        "## Scores by engine\n\n\
         The score is the share of passes among `pass`, `fail` and `known`, leaving out `internal` cases. \
         A `known` result is a failure that a baseline lists. The other verdicts judge nothing.\n\n{}{}",
        table_head(3, &headings.map(str::to_owned).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

pub(super) fn by_basis(results: &Results) -> String {
    if !results.has_bases() {
        return String::new();
    }
    let rows = results.engines.iter().map(|engine| {
        let scores = results.scores_of(&engine.id);
        row([code(&engine.id)].into_iter().chain(Basis::ALL.map(|basis| fraction(&scores.of(basis)))))
    });
    let headings = ["Engine"].into_iter().chain(Basis::ALL.map(Basis::name));
    format!(
        "## Scores by basis\n\n\
         Passes out of the results that were judged. A standard prescribes a `standard` order, \
         and Node's documentation states a `documented` one. An `internal` one is only what Node, \
         or every browser, happens to do.\n\n{}{}",
        table_head(1, &headings.map(str::to_owned).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

pub(super) fn by_topic(results: &Results, overview: &Overview) -> String {
    let engines = results.engines.iter().map(|engine| code(&engine.id));
    let rows = (overview.by_topic.iter())
        .map(|(topic, tallies)| row([prose(topic)].into_iter().chain(tallies.iter().map(fraction))));
    format!(
        "## Scores by topic\n\n\
         Passes out of the results that were judged, in bold where some fail. \
         In brackets: how many more were not judged.\n\n{}{}",
        table_head(1, &["Topic".to_owned()].into_iter().chain(engines).collect::<Vec<_>>()),
        within(LIST_BYTES, rows),
    )
}

fn fraction(tally: &Tally) -> String {
    let (passed, judged) = (tally.of(Verdict::Pass), tally.judged());
    let score = match judged {
        0 => "–".to_owned(),
        _ if passed < judged => format!("**{passed}/{judged}**"),
        _ => format!("{passed}/{judged}"),
    };
    match tally.total() - judged {
        0 => score,
        unjudged => format!("{score} ({unjudged})"),
    }
}
