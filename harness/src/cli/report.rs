//! `loopcheck report`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use loopcheck_core::{Basis, UnknownName};
use loopcheck_reports::{ChangeKind, Changes, Format, Results, is_full_revision, visible};

use super::{files, output, status::Status};
use crate::{
    error::Error,
    text::{RED, YELLOW, count, paint},
};

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 only for a regression, whatever else the results hold.

Examples:
  loopcheck run --out results.json
  loopcheck report results.json --out report.html
  loopcheck report shard-*.json --require-complete --format junit --out junit.xml
  loopcheck report results.json --against yesterday.json")]
pub(super) struct Args {
    /// Files from `loopcheck run --format json`; several are merged
    #[arg(required = true, value_name = "RESULTS.json")]
    files: Vec<PathBuf>,
    /// How to render them [default: by the extension of --out, or markdown]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also say what regressed, what was fixed and what is new since these results
    #[arg(long, value_name = "EARLIER.json")]
    against: Vec<PathBuf>,
    /// Only this engine
    #[arg(short, long = "engine", value_name = "ID", value_delimiter = ',')]
    engines: Vec<String>,
    /// Only results with this basis: `standard`, `documented` or `internal`
    #[arg(long = "basis", value_name = "BASIS", value_delimiter = ',')]
    bases: Vec<Basis>,
    /// Exit with 2 if a shard is missing or a run was stopped
    #[arg(long)]
    require_complete: bool,
    /// The commit of the cases, as 40 hex digits, for wptreport [default: a hash of loopcheck's version]
    #[arg(long, value_name = "SHA")]
    revision: Option<String>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let format = args.format.or_else(|| Format::for_file(args.out.as_ref()?)).unwrap_or(Format::Markdown);
    if format == Format::Wptreport && !args.revision.as_deref().is_none_or(is_full_revision) {
        return Err("wpt.fyi takes only a --revision of 40 hex digits, as `git rev-parse HEAD` prints".into());
    }
    let out = args.out.as_ref().filter(|out| !files::is_stream(out));
    if let Some(out) = out.filter(|_| format != Format::Json) {
        files::refuse_to_replace([out], args.files.iter().chain(&args.against))?;
    }
    let mut results = merge(&args.files)?;
    let ids = || results.engines.iter().map(|engine| &engine.id);
    if let Some(unknown) = args.engines.iter().find(|wanted| ids().all(|id| id != *wanted)) {
        return Err(UnknownName::new("engine", unknown, ids()).into());
    }
    keep_chosen(&mut results, args)?;
    results.revision = args.revision.clone().or(results.revision);

    let (report, changes) = if args.against.is_empty() {
        (format.render(&results), None)
    } else {
        let mut earlier = merge(&args.against)?;
        keep_chosen(&mut earlier, args)?;
        (format.render_against(&results, &earlier), Some(Changes::between(&earlier, &results)))
    };
    match out {
        Some(out) => files::replace(out, &report)?,
        None => output::print_plain(&report)?,
    }

    if format == Format::Wptreport && results.engines.len() > 1 {
        let reports = count(results.engines.len(), "report");
        output::note(&format!(
            "this is {reports}, one a line; wpt.fyi takes one at a time, which --engine picks"
        ));
    }
    let gaps = results.gaps();
    for gap in &gaps {
        output::note(&format!("{}: {}", paint(YELLOW, "incomplete"), visible(gap)));
    }
    let status = changes.as_ref().map_or(Status::Success, tell_changes);
    Ok(if args.require_complete && !gaps.is_empty() { Status::Error } else { status })
}

fn merge(files: &[PathBuf]) -> Result<Results, Error> {
    let read = |path: &PathBuf| Results::read(path).map(|results| (path.display().to_string(), results));
    Ok(Results::merge(files.iter().map(read).collect::<Result<_, _>>()?)?)
}

fn keep_chosen(results: &mut Results, args: &Args) -> Result<(), Error> {
    if !args.bases.is_empty() {
        if !results.has_bases() {
            return Err("--basis would leave nothing: these results record no basis".into());
        }
        results.keep_bases(&args.bases);
    }
    if !args.engines.is_empty() {
        results.engines.retain(|engine| args.engines.contains(&engine.id));
        results.results.retain(|result| args.engines.contains(&result.engine));
    }
    Ok(())
}

fn tell_changes(changes: &Changes) -> Status {
    const MOST_LISTED: usize = 20;
    let regressions: Vec<_> = changes.of(ChangeKind::Regressed).collect();
    for change in regressions.iter().take(MOST_LISTED) {
        output::note(&format!("{}: {}", paint(RED, "regressed"), visible(&change.to_string())));
    }
    output::note(&format!("since the earlier run: {}", changes.summary()));
    if regressions.is_empty() { Status::Success } else { Status::Failure }
}
