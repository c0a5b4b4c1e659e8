//! `loopcheck check`.

mod args;
mod present;
mod progress;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
};

pub(super) use args::Args;
use loopcheck_core::{Limits, UnknownName};
use loopcheck_hosted::node::{Invocation, Runner};
use loopcheck_model::{CheckOptions, DeclaredTest};
use loopcheck_reports::Shard;
use progress::Progress;
use rayon::prelude::*;

use super::{
    output,
    status::{Status, refuse},
};
use crate::{
    Entry, InputError,
    check::{CheckVerdict, Checker, Finding, Target, files_in},
    error::{Error, all_or_errors},
    text::count,
};

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    args.jobs.apply()?;
    let files = find_files(args)?;
    present::check_out(args, &files)?;
    // Explaining a failure may take as long again as finding it.
    let limits = Limits { timeout: args.limits.limits().timeout * 2, ..args.limits.limits() };
    let model = args.executor.pool(limits).with_own_environment();
    let load = |file: &PathBuf| args.page.apply(Entry::load(file, &model)?);
    let entries = all_or_refuse(files.par_iter().map(load).collect())?;

    let progress = Progress::new(entries.len());
    let checker = Checker { model: &model, on_progress: &|schedules| progress.add_schedules(schedules) };
    let of_files = check_files(args, &entries, &checker, &progress)?;
    let mut findings = check_tests(args, &of_files, &checker, &progress)?;
    drop(progress);

    // A test file is worth a line of its own only if something is wrong outside its tests.
    let is_program = |finding: &Finding| finding.checked.tests.is_empty() && args.test.is_none();
    findings.extend(
        of_files
            .into_iter()
            .filter(|finding| is_program(finding) || finding.verdict() != CheckVerdict::Passed),
    );
    let positions: HashMap<&PathBuf, usize> = files.iter().zip(0..).collect();
    findings.sort_by_key(|finding| positions.get(&finding.target.entry.path).copied());
    present::present(args, &findings)?;
    if args.shard.is_none() && findings.iter().all(|finding| finding.is_skipped) {
        return Err("every test is skipped, so nothing was checked".into());
    }
    Ok(findings.iter().map(|finding| status(finding.verdict())).max().unwrap_or(Status::Success))
}

fn status(verdict: CheckVerdict) -> Status {
    match verdict {
        CheckVerdict::Flaky | CheckVerdict::Broken | CheckVerdict::Failing => Status::Failure,
        CheckVerdict::Incomplete | CheckVerdict::Unsupported => Status::Partial,
        CheckVerdict::Passed | CheckVerdict::Skipped => Status::Success,
    }
}

fn all_or_refuse<T>(results: Vec<Result<T, InputError>>) -> Result<Vec<T>, Error> {
    all_or_errors(results).map_err(refuse)
}

fn find_files(args: &Args) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for path in &args.files {
        let (found, left_out) = files_in(path)?;
        if left_out > 0 {
            let others = count(left_out, "other file");
            output::note(&format!("In {}, only test files are checked, and not {others}.", path.display()));
        }
        for file in found {
            if seen.insert(file.clone()) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn check_files<'a>(
    args: &Args,
    entries: &'a [Entry],
    checker: &Checker,
    progress: &Progress,
) -> Result<Vec<Finding<'a>>, Error> {
    let mut options = args.options(entries.len());
    if args.test.is_some() {
        // One run tells which tests there are.
        options.max_departures = Some(0);
        options.max_samples = Some(1);
    }
    let check = |entry| {
        let runner = if args.mocha { Runner::Mocha } else { Runner::Node };
        let runner = args.host_of(entry).is_node().then_some(runner);
        let invocation = Invocation { arguments: args.arguments.clone(), runner, test: None };
        progress
            .count(|| checker.check_file(Target { entry, host: args.host_of(entry), invocation }, options))
    };
    all_or_refuse(entries.par_iter().map(check).collect())
}

fn check_tests<'a>(
    args: &Args,
    of_files: &[Finding<'a>],
    checker: &Checker,
    progress: &Progress,
) -> Result<Vec<Finding<'a>>, Error> {
    let mut tests = chosen_tests(args, of_files)?;
    // With enough tests, each shard takes some of them whole.
    let by_test = args.shard.filter(|shard| tests.len() >= usize::from(shard.count));
    if let Some(Shard { index, count }) = by_test {
        tests = tests.into_iter().skip(usize::from(index) - 1).step_by(count.into()).collect();
    }
    progress.expect_more(tests.len());
    let unstarted = AtomicUsize::new(tests.len());
    let check = |(file, test): &(&Target<'a>, &DeclaredTest)| {
        let options = args.options(unstarted.fetch_sub(1, Ordering::Relaxed));
        let options = CheckOptions { shard: options.shard.filter(|_| by_test.is_none()), ..options };
        progress.count(|| match test.is_skipped {
            true => Ok(Finding::skipped(file.narrowed_to(test))),
            false => checker.check(file.narrowed_to(test), options),
        })
    };
    all_or_refuse(tests.par_iter().with_max_len(1).map(check).collect())
}

/// Each with the file that it is in.
fn chosen_tests<'a, 'f>(
    args: &Args,
    of_files: &'f [Finding<'a>],
) -> Result<Vec<(&'f Target<'a>, &'f DeclaredTest)>, Error> {
    let of_file = |file: &'f Finding<'a>| file.checked.tests.iter().map(|test| (&file.target, test));
    let mut tests: Vec<_> = of_files.iter().flat_map(of_file).collect();
    let Some(wanted) = &args.test else { return Ok(tests) };
    let is_exact = |test: &DeclaredTest| test.name == *wanted || test.name.ends_with(&format!(" > {wanted}"));
    let names: Vec<_> = tests.iter().map(|(_, test)| test.name.clone()).collect();
    if tests.iter().any(|(_, test)| is_exact(test)) {
        tests.retain(|(_, test)| is_exact(test));
    } else {
        tests.retain(|(_, test)| test.name.contains(wanted));
    }
    // A file that did not run to its end may have the test, and says why it stopped.
    if tests.is_empty() && of_files.iter().all(|file| file.verdict() == CheckVerdict::Passed) {
        return Err(UnknownName::new("test", wanted, names).into());
    }
    Ok(tests)
}
