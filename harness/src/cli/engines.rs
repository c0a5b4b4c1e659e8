//! `loopcheck engines`.

use anstyle::Style;
use loopcheck_core::Host;
use loopcheck_reports::visible;
use loopcheck_runtimes::{Discovery, OpenError, discover};
use serde::Serialize;

use super::{
    options::{ConfigArg, TextOrJson},
    output,
    status::Status,
};
use crate::{error::Error, roster::Member, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck engines
  loopcheck engines --config engines.yaml --format json")]
pub(super) struct Args {
    /// How to print the list
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    config: ConfigArg,
}

#[derive(Default, Serialize)]
struct Row {
    id: String,
    found: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Host>,
    /// How to get it, or why it cannot be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let found = |member: Member| {
        let record = member.record();
        Row { id: record.id, found: true, version: Some(record.version), host: record.host, hint: None }
    };
    let runtimes = discover(&args.config.load()?).into_iter().map(|Discovery { id, engine }| match engine {
        Ok(engine) => found(Member::runtime(&id, engine)),
        Err(OpenError::NotFound { hint, .. }) => Row { id, hint: Some(hint), ..Row::default() },
        Err(error) => Row { id, hint: Some(error.to_string()), ..Row::default() },
    });
    let rows: Vec<_> = [found(Member::model())].into_iter().chain(runtimes).collect();
    match args.format {
        TextOrJson::Json => output::print_json(&serde_json::json!({ "engines": rows }))?,
        TextOrJson::Text => output::print(&table(&rows))?,
    }
    Ok(Status::Success)
}

fn table(rows: &[Row]) -> String {
    let headings = ["engine", "version", "host"].map(|name| (text::BOLD, name.to_owned())).into();
    let cells = |row: &Row| {
        let style = if row.found { Style::new() } else { text::DIM };
        let last = row.hint.clone().or(row.host.map(String::from)).unwrap_or("any".into());
        [&row.id, row.version.as_deref().unwrap_or("not found"), &last]
            .map(|cell| (style, visible(cell).into()))
            .into()
    };
    text::table(&[headings].into_iter().chain(rows.iter().map(cells)).collect::<Vec<_>>())
}
