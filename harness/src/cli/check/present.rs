//! Saving the schedules that `check` found, and printing its findings.

use std::path::{Path, PathBuf};

use loopcheck_reports::visible;

use super::args::{Args, Format, USUAL_MAX_STALL};
use crate::{
    check::{Finding, ScheduleFile, describe, junit, summary},
    cli::{files, options::path_argument, output},
    error::Error,
    text::{command, indent},
};

fn is_folder(out: &Path) -> bool {
    out.is_dir() || out.as_os_str().to_string_lossy().ends_with('/')
}

/// Finds out before a long search that a schedule would have nowhere to go.
pub(super) fn check_out(args: &Args, inputs: &[PathBuf]) -> Result<(), Error> {
    match &args.out {
        None => Ok(()),
        Some(out) if files::is_stream(out) => {
            Err("--out needs a file or a folder, since the findings are printed".into())
        }
        Some(out) if is_folder(out) => files::check_writable(&out.join("schedule.json")),
        Some(out) => files::refuse_to_replace([out], inputs).and_then(|()| files::check_writable(out)),
    }
}

/// For each finding, the file that now holds its schedule.
fn save(args: &Args, findings: &[Finding]) -> Result<Vec<Option<PathBuf>>, Error> {
    let mut saved = Vec::new();
    let mut failures = 0;
    for finding in findings {
        let (Some(out), Some(schedule)) = (&args.out, ScheduleFile::of(finding)) else {
            saved.push(None);
            continue;
        };
        failures += 1;
        let path = if is_folder(out) {
            Some(out.join(format!("{}-{failures}.json", finding.target.entry.id)))
        } else if failures == 1 {
            Some(out.clone())
        } else {
            None
        };
        if let Some(path) = &path {
            files::replace(path, &schedule.to_json())?;
        }
        saved.push(path);
    }
    Ok(saved)
}

pub(super) fn present(args: &Args, findings: &[Finding]) -> Result<(), Error> {
    let saved = save(args, findings)?;
    let mut all = findings.iter().zip(saved.iter().map(Option::as_deref));
    match args.format {
        Format::Junit => output::print_plain(&junit(findings)),
        Format::Json => all.try_for_each(|(finding, saved)| output::print_json(&finding.to_json(saved))),
        Format::Text => {
            let mut text = String::new();
            for (finding, saved) in all {
                text += &describe(finding);
                if finding.checked.failure.is_some() {
                    text += &indent(&next_step(args, finding, saved));
                }
            }
            output::print(&format!("{}\n\n{}; {}\n", text.trim_end(), summary(findings), bounds(args)))
        }
    }
}

fn next_step(args: &Args, finding: &Finding, saved: Option<&Path>) -> String {
    let file = path_argument(&finding.target.entry.path);
    if let Some(saved) = saved {
        let words = ["loopcheck", "replay", &file, "--schedule", &path_argument(saved)].map(str::to_owned);
        return format!("To run it again: {}\n\n", visible(&command(&words)));
    }
    let mut words = vec!["loopcheck".to_owned(), "check".to_owned(), file];
    match &finding.target.invocation.test {
        Some(test) if test.starts_with('-') => words.push(format!("--test={test}")),
        Some(test) => words.extend(["--test".to_owned(), test.clone()]),
        None => {}
    }
    words.extend(args.mocha.then(|| "--mocha".to_owned()));
    words.extend(args.host.map(|host| format!("--host={host}")));
    words.extend(args.executor.flag());
    words.extend((args.max_stall != USUAL_MAX_STALL).then(|| format!("--max-stall={}", args.max_stall)));
    words.extend(args.page.flags());
    words.extend(args.limits.flags());
    words.push("--out=failing.json".to_owned());
    if !args.arguments.is_empty() {
        words.push("--".to_owned());
        words.extend(args.arguments.iter().cloned());
    }
    format!("To save it for `replay`: {}\n\n", visible(&command(&words)))
}

/// What a pass is relative to.
fn bounds(args: &Args) -> String {
    let mut flags = vec![format!("--max-stall {}", args.max_stall)];
    flags.extend(args.max_departures.map(|most| format!("--max-departures {most}")));
    flags.extend(args.max_samples.map(|most| format!("--max-samples {most}")));
    flags.extend(args.shard.map(|shard| format!("--shard {}", String::from(shard))));
    format!("within {}", flags.join(" "))
}
