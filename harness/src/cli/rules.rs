//! `loopcheck rules`.

use loopcheck_core::{Host, Rule, RuleScope};
use serde_json::{Value, json};

use super::{output, status::Status};
use crate::{error::Error, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck rules loop-phases tick-drain
  loopcheck rules --host wintertc
  loopcheck rules --format markdown > docs/rules.md")]
pub(super) struct Args {
    /// The rules to show [default: all]
    #[arg(value_name = "RULE")]
    rules: Vec<Rule>,
    /// Only the rules of this host: `ecmascript`, `wintertc`, `browser` or `node`
    #[arg(long, conflicts_with = "rules")]
    host: Option<Host>,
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
    [(RuleScope::Language, "Browsers and Node"), (RuleScope::Browser, "Browsers"), (RuleScope::Node, "Node")];

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let rules: Vec<Rule> = match args.host {
        Some(host) => Rule::of(host).collect(),
        None if args.rules.is_empty() => Rule::ALL.to_vec(),
        None => args.rules.clone(),
    };
    match args.format {
        Format::Text => {
            let heading = |title: &str| text::paint(text::BOLD.underline(), title) + "\n";
            output::print(&by_scope(&rules, heading, |rule| format!("\n{}", text::rule(rule))))?;
        }
        Format::Markdown => {
            let sections = by_scope(&rules, |title| format!("## {title}\n"), in_markdown);
            output::print_plain(&format!("{}\n{sections}", include_str!("rules_heading.md")))?;
        }
        Format::Json => {
            let rules: Vec<_> = rules.into_iter().map(in_json).collect();
            output::print_json(&json!({ "rules": rules }))?;
        }
    }
    Ok(Status::Success)
}

/// A section for each scope that has any of `rules`.
fn by_scope(rules: &[Rule], heading: fn(&str) -> String, describe: fn(Rule) -> String) -> String {
    let mut sections = Vec::new();
    for (scope, title) in SCOPES {
        let body: String = rules.iter().copied().filter(|rule| rule.scope() == scope).map(describe).collect();
        if !body.is_empty() {
            sections.push(heading(title) + &body);
        }
    }
    sections.join("\n")
}

fn in_markdown(rule: Rule) -> String {
    let (text, basis, source, url) = (rule.text(), rule.basis(), rule.source(), rule.url());
    let hosts = hosts_of(rule).join(", ");
    format!("\n### {rule}\n\n{text}\n\nHosts: {hosts}. Basis: {basis}. Source: [{source}](<{url}>)\n")
}

fn in_json(rule: Rule) -> Value {
    json!({
        "id": rule,
        "scope": rule.scope(),
        "hosts": hosts_of(rule),
        "basis": rule.basis(),
        "text": rule.text(),
        "source": rule.source(),
        "url": rule.url(),
    })
}

/// The names of the hosts on which `rule` holds. Every version of Node has the same rules.
fn hosts_of(rule: Rule) -> Vec<String> {
    let hosts = [Host::Ecmascript, Host::Wintertc, Host::Browser, Host::NEWEST_NODE];
    let name = |host: Host| if host.is_node() { "node".to_owned() } else { host.to_string() };
    hosts.into_iter().filter(|host| rule.holds_on(*host)).map(name).collect()
}
