//! The arguments with which `loopcheck run` repeats one result.

use loopcheck_reports::{CaseResult, Verdict};

use super::args::Args;
use crate::{cli::options::path_argument, job::Job};

/// `jobs` are those of the results.
pub(super) fn record(args: &Args, jobs: &[Job<'_>], results: &mut [CaseResult]) {
    for (job, result) in jobs.iter().zip(results).filter(|(_, result)| result.is_worth_rerunning()) {
        result.rerun = arguments(args, job, result);
    }
}

fn arguments(args: &Args, Job { entry, member, host }: &Job<'_>, result: &CaseResult) -> Vec<String> {
    let mut words = if entry.is_built_in() {
        vec!["--case".into(), entry.id.clone()]
    } else {
        vec![path_argument(&entry.path)]
    };
    words.extend(["--engine".into(), member.spec.clone()]);
    if member.runtime.is_none() {
        words.extend(["--host".into(), host.to_string()]);
    } else if !args.hosts.is_empty() {
        words.extend(["--host".into(), result.host.to_string()]);
    }
    if member.runtime.is_some() && args.repeat.get() > 1 {
        words.extend(["--repeat".into(), args.repeat.to_string()]);
    }
    if args.strict {
        words.push("--strict".into());
    }
    // The built-in baselines would otherwise excuse the failure, and so hide it.
    let may_be_excused = result.verdict == Verdict::Known || args.no_baseline || !args.baselines.is_empty();
    if entry.is_built_in() && may_be_excused {
        words.push("--no-baseline".into());
    }
    words.extend(args.config.flags());
    words.extend(args.executor.flag());
    words.extend(args.page.flags());
    words.extend(args.limits.flags());
    words
}
