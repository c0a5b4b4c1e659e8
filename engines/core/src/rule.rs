//! The catalogue of rules that cases, explanations and reports share.

mod basis;
mod catalogue;
mod scope;
mod set;
mod subsets;

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator};

use crate::{Host, UnknownName};
pub use basis::Basis;
pub use catalogue::Rule;
pub use scope::RuleScope;
pub use set::RuleSet;

impl Rule {
    /// The rules that hold on `host`.
    pub fn of(host: Host) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |rule| rule.holds_on(host))
    }

    /// Whether this is one of the rules of `host`.
    pub fn holds_on(self, host: Host) -> bool {
        match host {
            Host::Ecmascript => subsets::ECMASCRIPT.contains(&self),
            Host::Wintertc => subsets::ECMASCRIPT.contains(&self) || subsets::WINTERTC.contains(&self),
            Host::Browser => self.scope() != RuleScope::Node,
            Host::Node(_) => self.scope() != RuleScope::Browser,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl FromStr for Rule {
    type Err = UnknownName;

    fn from_str(id: &str) -> Result<Self, UnknownName> {
        let found = Rule::ALL.iter().find(|rule| rule.id() == id);
        found.copied().ok_or_else(|| UnknownName::new("rule", id, Rule::ALL))
    }
}

impl TryFrom<String> for Rule {
    type Error = UnknownName;

    fn try_from(id: String) -> Result<Self, UnknownName> {
        id.parse()
    }
}

impl From<Rule> for &'static str {
    fn from(rule: Rule) -> Self {
        rule.id()
    }
}

impl JsonSchema for Rule {
    fn schema_name() -> Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let ids: Vec<_> = Rule::ALL.iter().map(|rule| rule.id()).collect();
        schemars::json_schema!({ "enum": ids })
    }
}
