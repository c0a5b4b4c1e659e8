//! The layout of a case file, from which its text and its JSON Schema are made.

use std::collections::BTreeMap;

use loopcheck_core::{Basis, End, Host, Input, NodeHost, Outcome, Rule, SourceKind, Watch};
use loopcheck_reports::Recorded;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Case, Expect, Expectation, HostKey};

impl Case {
    /// The text of a file that reads back as this case, but for [`Program::path`].
    pub fn to_yaml(&self) -> String {
        serde_yaml::to_string(&CaseFile::from(self)).expect("a case is plain data")
    }

    /// The JSON Schema of a case file.
    pub fn schema() -> schemars::Schema {
        schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<CaseFile>()
    }
}

/// A JavaScript program, and the logs that it may print.
#[derive(Default, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "A loopcheck case", extend("oneOf" = [{"required": ["source"]}, {"required": ["page"]}]))]
struct CaseFile {
    /// The claim that the case makes.
    #[serde(skip_serializing_if = "is_default")]
    title: String,
    /// A short explanation.
    #[serde(skip_serializing_if = "is_default")]
    notes: Option<String>,
    /// The rules that it tests.
    #[serde(skip_serializing_if = "is_default")]
    rules: Vec<Rule>,
    /// What the case rests on; by default, the weakest basis among its rules.
    #[serde(skip_serializing_if = "is_default")]
    basis: Option<Basis>,
    /// Whether `source` is an ES module.
    #[serde(skip_serializing_if = "is_default")]
    module: bool,
    /// Whether `source` is TypeScript, for Node to run as it does a `.ts` file.
    #[serde(skip_serializing_if = "is_default")]
    typescript: bool,
    /// Whether the page is hidden throughout.
    #[serde(skip_serializing_if = "is_default")]
    hidden: bool,
    /// The page's body, which the program follows.
    #[serde(skip_serializing_if = "is_default")]
    html: String,
    /// Rendering work that appears in the log.
    #[serde(skip_serializing_if = "is_default")]
    watch: Watch,
    /// Files beside the program, by relative path.
    #[serde(skip_serializing_if = "is_default")]
    files: BTreeMap<String, String>,
    /// The program.
    #[serde(skip_serializing_if = "is_default")]
    source: Option<String>,
    /// A whole HTML page, in place of `source`.
    #[serde(skip_serializing_if = "is_default")]
    page: Option<String>,
    /// What the user does after the `load` event.
    #[serde(
        skip_serializing_if = "is_default",
        serialize_with = "serde_yaml::with::singleton_map_recursive::serialize"
    )]
    input: Vec<Input>,
    /// What the user answers to each `confirm` and `prompt`: `ok`, `cancel`, or a text to type.
    #[serde(skip_serializing_if = "is_default")]
    answers: Vec<String>,
    /// What the program may print.
    #[serde(skip_serializing_if = "Option::is_none")]
    expect: Option<Hosts>,
    /// The log that a web standard prescribes, where a host departs from it. A runtime may print it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    web_standard: Option<Logs>,
    /// The runs that `expect` was recorded from, if it was not worked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<Recorded>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Hosts {
    /// What every host may print.
    Every(Logs),
    /// What each host may print. A version such as `node@10` overrides `node`; `node@18+` is
    /// that version and every later one.
    Each(
        #[schemars(extend("propertyNames" = {"anyOf": [{"enum": host_names()}, {"pattern": MINORS}]}))]
        BTreeMap<String, Logs>,
    ),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Logs {
    Plain(Lines),
    Detailed(Details),
}

/// A list of lines, or a block of text with one on each line.
#[derive(Serialize, JsonSchema)]
struct Lines(
    #[schemars(extend("type" = ["array", "string"], "items" = {"type": ["string", "number", "boolean", "null"]}))]
     Vec<String>,
);

#[derive(Default, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Details {
    /// The one log.
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Lines>,
    /// Every ordinary log. Each may be a map of `log` and its own `end`.
    #[serde(skip_serializing_if = "Option::is_none")]
    any_of: Option<Vec<Logs>>,
    /// Pairs of lines that appear in this order in every log.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Vec<Lines>>,
    /// In place of the other keys: whatever the model permits.
    #[serde(skip_serializing_if = "Option::is_none")]
    any_permitted: Option<bool>,
    /// How the run ends; `idle` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = ["idle", "exit", "starved", "hung", "endless"]))]
    end: Option<String>,
    /// The status, with `end: exit`; 0 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<i32>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A range of minor versions.
const MINORS: &str = r"^node@\d+\.\d+-\d+\.(\d+|x)$";

fn host_names() -> Vec<String> {
    let groups = Host::NODE_MAJORS.into_iter().map(HostKey::NodeSince).chain([HostKey::Node]);
    Host::all().map(HostKey::Only).chain(groups).map(|key| key.to_string()).collect()
}

impl From<&Case> for CaseFile {
    fn from(case: &Case) -> Self {
        let program = case.program.clone();
        let is_page = program.kind == SourceKind::Html;
        Self {
            title: case.title.clone(),
            notes: case.notes.clone(),
            rules: case.rules.clone(),
            basis: case.basis,
            module: program.kind == SourceKind::Module,
            typescript: program.is_typescript,
            hidden: program.hidden,
            html: program.html,
            watch: program.watch,
            files: program.files,
            page: is_page.then(|| program.source.clone()),
            source: (!is_page).then_some(program.source),
            input: program.input,
            answers: program.answers,
            expect: hosts(&case.expect),
            web_standard: case.web_standard.as_ref().map(|outcome| one_log(outcome, End::Idle)),
            recorded: case.recorded.clone(),
        }
    }
}

fn hosts(Expect(by_host): &Expect) -> Option<Hosts> {
    let named = |(key, expectation): (&HostKey, _)| {
        let key = match *key {
            HostKey::Only(Host::Node(NodeHost { major, minor: Some(minor), .. })) => {
                HostKey::NodeMinors { major, first: minor, last: Some(minor) }
            }
            HostKey::Only(host) => HostKey::Only(host.major_only()),
            key => key,
        };
        (key.to_string(), logs(expectation))
    };
    Some(match by_host.first_key_value()? {
        (HostKey::Every, expectation) => Hosts::Every(logs(expectation)),
        _ => Hosts::Each(by_host.iter().map(named).collect()),
    })
}

fn logs(expectation: &Expectation) -> Logs {
    match expectation {
        Expectation::AnyOf(outcomes) if outcomes.len() == 1 => one_log(&outcomes[0], End::Idle),
        Expectation::AnyOf(outcomes) => {
            let shared =
                outcomes.iter().map(|outcome| outcome.end).reduce(|a, b| if a == b { a } else { End::Idle });
            let shared = shared.unwrap_or_default();
            let any_of = outcomes.iter().map(|outcome| one_log(outcome, shared)).collect();
            Logs::Detailed(Details { any_of: Some(any_of), ..ending(shared) })
        }
        Expectation::Before { pairs, end } => {
            let pairs = pairs.iter().cloned().map(|(first, second)| Lines(vec![first, second]));
            Logs::Detailed(Details { before: Some(pairs.collect()), ..ending(*end) })
        }
        Expectation::AnyPermitted => {
            Logs::Detailed(Details { any_permitted: Some(true), ..Details::default() })
        }
    }
}

/// A map of one log and its end, as a case gives them.
pub(crate) fn written_outcome(outcome: &Outcome) -> impl Serialize {
    Details { log: Some(Lines(outcome.log.clone())), ..ending(outcome.end) }
}

fn one_log(outcome: &Outcome, usual_end: End) -> Logs {
    let lines = Lines(outcome.log.clone());
    match outcome.end == usual_end {
        true => Logs::Plain(lines),
        false => Logs::Detailed(Details { log: Some(lines), ..ending(outcome.end) }),
    }
}

fn ending(end: End) -> Details {
    match end {
        End::Idle => Details::default(),
        End::Exit { code } => Details { end: Some("exit".into()), code: Some(code), ..Details::default() },
        _ => Details { end: Some(end.to_string()), ..Details::default() },
    }
}

#[cfg(test)]
mod tests {
    use crate::{Case, case::read::KEYS};

    #[test]
    fn the_schema_has_the_keys_that_are_read() {
        let schema = Case::schema().to_value();
        assert_eq!(schema["properties"].as_object().unwrap().keys().collect::<Vec<_>>(), KEYS);
    }
}
