//! Pointing to `diff`, where runtimes disagree on a program that the model cannot judge.

use loopcheck_reports::{CaseResult, Results, Verdict, visible};

use super::args::Args;
use crate::{cli::options::path_argument, job::Job, text};

/// A line for each such program. `jobs` are those of the results.
pub(super) fn hints(args: &Args, results: &Results, jobs: &[Job<'_>]) -> String {
    let is_unjudged = |(job, result): &(&Job<'_>, &CaseResult)| {
        job.member.runtime.is_some()
            && matches!(result.verdict, Verdict::Unsupported | Verdict::Inconclusive)
            && !result.observed.is_empty()
    };
    let unjudged: Vec<_> = jobs.iter().zip(&results.results).filter(is_unjudged).collect();
    let by_program = unjudged.chunk_by(|(_, a), (_, b)| a.case == b.case);
    by_program.filter(|runs| disagree(runs)).map(|runs| hint(args, runs)).collect()
}

fn disagree(runs: &[(&Job<'_>, &CaseResult)]) -> bool {
    let logs = || runs.iter().flat_map(|(_, result)| &result.observed).map(|seen| &seen.outcome);
    logs().any(|log| runs.iter().any(|(_, result)| result.observed.iter().all(|seen| seen.outcome != *log)))
}

fn hint(args: &Args, runs: &[(&Job<'_>, &CaseResult)]) -> String {
    let entry = runs[0].0.entry;
    let mut members: Vec<_> = runs.iter().map(|(job, _)| job.member).collect();
    // The first is the reference.
    members.sort_by_key(|member| member.family() != "node");
    let mut words = vec!["loopcheck".to_owned(), "diff".to_owned(), path_argument(&entry.path)];
    words.extend(members.iter().flat_map(|member| ["--engine".to_owned(), member.spec.clone()]));
    words.extend(args.config.flags());
    words.extend(args.page.flags());
    format!(
        "{} the runtimes printed different logs for {}, which the model cannot judge. To compare them:\n  {}\n",
        text::paint(text::YELLOW, "note:"),
        visible(&entry.id),
        visible(&text::command(&words)),
    )
}
