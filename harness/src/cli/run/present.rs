//! Shows and saves the results of a run.

use std::collections::BTreeMap;

use anstyle::Style;
use loopcheck_reports::{CaseResult, Results, Verdict, visible};

use super::{
    args::{Args, Output},
    diff_hint,
};
use crate::{
    Baselines, Entry, Host, ModelPool, Suite,
    cli::{files, output},
    error::Error,
    interrupt,
    job::Job,
    text,
};

pub(super) fn list(suite: &Suite, args: &Args, model: &ModelPool) -> String {
    let row = |entry: &Entry| {
        vec![(Style::new(), visible(&entry.id).into()), (text::DIM, visible(&entry.case.title).into())]
    };
    let is_filtered = !args.hosts.is_empty() || !args.bases.is_empty();
    let is_chosen = |entry: &&Entry| {
        let runs_on = |host| {
            entry.runs_on(host, &args.hosts) && args.wants(entry, host) && !entry.reaches_outside(host, model)
        };
        // The subsets come last, since only they need the model.
        !is_filtered || Host::all().rev().any(runs_on)
    };
    text::table(&suite.entries.iter().filter(is_chosen).map(row).collect::<Vec<_>>())
}

/// `jobs` are those of the results, out of `planned`.
pub(super) fn results(
    args: &Args,
    results: &Results,
    jobs: &[Job<'_>],
    baselines: &Baselines,
    planned: usize,
) -> Result<(), Error> {
    let for_people = || for_people(args, results, jobs, baselines) + &last_line(results, planned);
    match (args.output(), args.out_file()) {
        (Output::Text, None) => output::print(&for_people()),
        (Output::Report(format), None) => {
            let printed = output::print_plain(&format.render(results));
            output::note(&last_line(results, planned));
            printed
        }
        (format, Some(out)) => {
            let for_people = for_people();
            let written = match format {
                Output::Text => files::replace(out, &text::plain(&for_people)),
                Output::Report(format) => files::replace(out, &format.render(results)),
            };
            output::note(&for_people);
            written
        }
    }
}

fn for_people(args: &Args, results: &Results, jobs: &[Job<'_>], baselines: &Baselines) -> String {
    let mut sections = vec![text::matrix(results, args.quiet)];
    // An engine that cannot start says the same of every case.
    let mut errors: BTreeMap<_, usize> = BTreeMap::new();
    for (job, result) in jobs.iter().zip(&results.results) {
        let is_shown = match result.verdict {
            Verdict::Fail => true,
            Verdict::Error => {
                let times = errors.entry((&result.engine, &result.reason)).or_default();
                *times += 1;
                *times == 1
            }
            _ => false,
        };
        if is_shown {
            let rerun = result.rerun_command(&job.entry.record(), &job.member.record());
            sections.push(text::failure(job.entry, result, Some(&rerun)));
        }
    }
    sections.push(near_misses(results, jobs, baselines));
    sections.push(diff_hint::hints(args, results, jobs));
    for ((engine, _), times) in errors.into_iter().filter(|(_, times)| *times > 1) {
        sections.push(format!(
            "{} gave the same error for {}\n",
            visible(engine),
            text::count(times - 1, "more case")
        ));
    }
    sections.extend([
        text::remarks(results),
        text::causes(results),
        text::scores(results),
        text::totals(results),
    ]);
    sections.into_iter().filter(|section| !section.is_empty()).map(|section| section + "\n").collect()
}

/// Why baselines that seem meant for the first few failures did not excuse them.
fn near_misses(results: &Results, jobs: &[Job<'_>], baselines: &Baselines) -> String {
    const MOST_LOOKED_UP: usize = 20;
    let failed = jobs.iter().zip(&results.results).filter(|(_, result)| result.verdict == Verdict::Fail);
    let remark = |(job, result): (_, &CaseResult)| {
        let remark = format!("{} on {}: {}", result.case, result.engine, baselines.near_miss(job)?);
        Some(format!("{} {}\n", text::paint(text::YELLOW, "not excused:"), visible(&remark)))
    };
    failed.take(MOST_LOOKED_UP).filter_map(remark).collect()
}

fn last_line(results: &Results, planned: usize) -> String {
    let seconds = results.ended_ms.saturating_sub(results.started_ms) as f64 / 1000.0;
    let left = planned - results.results.len();
    let cut = match (left, interrupt::is_requested()) {
        (0, _) => String::new(),
        (_, true) => format!("; interrupted, with {left} not run"),
        (_, false) => format!("; stopped at the first failure, with {left} not run"),
    };
    format!(
        "{} in {seconds:.1} s: {}{cut}\n",
        text::count(results.cases.len(), "case"),
        text::tally(results.tally())
    )
}
