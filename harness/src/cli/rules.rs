//! `loopcheck rules`.

use loopcheck_core::{Rule, RuleScope};

use super::{Error, Status, output};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck rules loop-phases tick-drain
  loopcheck rules --format markdown > docs/rules.md")]
pub(super) struct Args {
    /// The rules to show [default: all]
    #[arg(value_name = "RULE")]
    rules: Vec<Rule>,
    /// How to print them
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

const SCOPES: [(RuleScope, &str); 3] =
    [(RuleScope::Language, "Every host"), (RuleScope::Browser, "Browsers"), (RuleScope::Node, "Node")];

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let rules = if args.rules.is_empty() { Rule::ALL } else { &args.rules };
    let by_scope = |heading: fn(&str) -> String, describe: fn(Rule) -> String| -> String {
        let section = |(scope, title)| {
            let rules: String =
                rules.iter().copied().filter(|rule| rule.scope() == scope).map(describe).collect();
            (!rules.is_empty()).then(|| heading(title) + &rules)
        };
        SCOPES.into_iter().filter_map(section).collect::<Vec<_>>().join("\n")
    };
    match args.format {
        Format::Text => {
            let heading = |title: &str| text::paint(text::BOLD.underline(), title) + "\n";
            output::print(&by_scope(heading, |rule| format!("\n{}", text::rule(rule))))?;
        }
        Format::Markdown => {
            let describe = |rule: Rule| {
                let (text, basis, source, url) = (rule.text(), rule.basis(), rule.source(), rule.url());
                format!("\n### {rule}\n\n{text}\n\nBasis: {basis}. Source: [{source}](<{url}>)\n")
            };
            let sections = by_scope(|title| format!("## {title}\n"), describe);
            output::print_plain(&format!("{}\n{sections}", include_str!("rules_heading.md")))?;
        }
        Format::Json => {
            let describe = |rule: &Rule| serde_json::json!({ "id": rule, "scope": rule.scope(), "basis": rule.basis(), "text": rule.text(), "source": rule.source(), "url": rule.url() });
            output::print_json(
                &serde_json::json!({ "rules": rules.iter().map(describe).collect::<Vec<_>>() }),
            )?;
        }
    }
    Ok(Status::Success)
}
