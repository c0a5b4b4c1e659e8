//! The forms of each host, read from the files in `grammar/`.

use std::{collections::BTreeMap, sync::LazyLock};

use loopcheck_core::{Host, Input, Rule, Watch};
use serde::Deserialize;

use super::form::Form;

/// A family of calls that a program uses or leaves out as a whole.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Api {
    /// The name that `--only` and `--without` take.
    pub name: String,
    /// What it covers.
    pub about: String,
    /// The rules that the JavaScript engine or Node's library keeps by itself, so that the model does not see them reached.
    #[serde(default)]
    pub rules: Vec<Rule>,
    /// The first major version of Node that has it.
    #[serde(default)]
    since: u32,
    /// The narrowest part of `browser` that has all of it.
    #[serde(default)]
    subset: Option<Host>,
    /// The share of programs that may use it, in percent.
    #[serde(default = "usual_chance")]
    pub(super) chance: u32,
    /// Whether a program that may use it is an ES module.
    #[serde(default)]
    pub(super) module: bool,
    /// The words of a program that tell one cause of a finding from another.
    #[serde(default)]
    pub(super) words: Vec<String>,
    /// Whether it is a part of Node's library that the model can run only on an installed Node.
    #[serde(skip)]
    pub needs_real_node: bool,
    /// Whether the model lacks it, so that only a reference runtime can judge its programs.
    #[serde(skip)]
    pub needs_reference: bool,
    forms: Vec<Form>,
}

fn usual_chance() -> u32 {
    12
}

impl Api {
    /// The APIs that programs for `host` can use.
    pub fn all(host: Host) -> impl Iterator<Item = &'static Api> {
        Grammar::of(host).apis.iter().filter(move |api| api.is_part_of(host))
    }

    fn is_part_of(&self, host: Host) -> bool {
        if host.is_subset() {
            return std::iter::successors(self.subset, |subset| subset.superset()).any(|wider| wider == host);
        }
        has(host, self.since)
    }
}

/// Whether `host` has what Node has had since that major version.
pub(super) fn has(host: Host, since: u32) -> bool {
    match host {
        Host::Node(node) => node.major >= since,
        _ => true,
    }
}

/// Something outside a statement that it relies on.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Need {
    /// A line for the top of the program.
    pub script: Option<String>,
    /// What stands for `script` in a module.
    pub module: Option<String>,
    pub html: Option<String>,
    pub files: BTreeMap<String, String>,
    #[serde(with = "serde_yaml::with::singleton_map_recursive")]
    pub input: Vec<Input>,
    pub watch: Watch,
    pub hidden: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Grammar {
    pub needs: BTreeMap<String, Need>,
    /// Forms that fill holes whatever the APIs.
    common: Vec<Form>,
    pub apis: Vec<Api>,
}

/// The whole entry point.
pub(super) static MAIN: LazyLock<Form> = LazyLock::new(|| builtin("`do main`"));
/// The statement that prints a line.
pub(super) static LOG: LazyLock<Form> = LazyLock::new(|| builtin("console.log(`label`);"));

fn builtin(code: &str) -> Form {
    Form { code: code.to_owned().into(), plain: true, ..Form::default() }
}

impl Grammar {
    pub fn of(host: Host) -> &'static Grammar {
        static NODE: LazyLock<Grammar> = LazyLock::new(|| {
            let mut node = Grammar::parse(include_str!("grammar/node.yaml"));
            let library = Grammar::parse(include_str!("grammar/node-library.yaml"));
            node.needs.extend(library.needs);
            node.apis.extend(library.apis.into_iter().map(|api| Api { needs_real_node: true, ..api }));
            let unmodelled = Grammar::parse(include_str!("grammar/node-unmodelled.yaml"));
            node.needs.extend(unmodelled.needs);
            node.apis.extend(unmodelled.apis.into_iter().map(|api| Api { needs_reference: true, ..api }));
            node.with_language()
        });
        static BROWSER: LazyLock<Grammar> =
            LazyLock::new(|| Grammar::parse(include_str!("grammar/browser.yaml")).with_language());
        if host.is_node() { &NODE } else { &BROWSER }
    }

    fn parse(text: &str) -> Grammar {
        serde_yaml::from_str(text).expect("the built-in grammar is valid")
    }

    fn with_language(self) -> Grammar {
        let Grammar { common, mut apis, .. } = Grammar::parse(include_str!("grammar/language.yaml"));
        let mut grammar = Grammar { common, ..self };
        apis.append(&mut grammar.apis);
        for (index, api) in apis.iter_mut().enumerate() {
            for form in &mut api.forms {
                form.api = Some(index);
                form.since = form.since.max(api.since);
            }
        }
        let forms = grammar.common.iter_mut().chain(apis.iter_mut().flat_map(|api| &mut api.forms));
        forms.enumerate().for_each(|(index, form)| form.rank = index + 1);
        Grammar { apis, ..grammar }
    }

    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.common.iter().chain(self.apis.iter().flat_map(|api| &api.forms))
    }
}
