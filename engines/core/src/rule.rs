//! The catalogue of rules that cases, explanations and reports share.

mod basis;
mod catalogue;
mod subsets;

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{Host, UnknownName};
pub use basis::Basis;
pub use catalogue::Rule;

/// Where a rule holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleScope {
    /// In browsers and in Node.
    Language,
    /// In browsers.
    Browser,
    /// In Node.
    Node,
}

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

/// A set of rules, cheap to copy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Vec<Rule>", into = "Vec<Rule>")]
pub struct RuleSet(u128);

const _: () = assert!(Rule::ALL.len() <= u128::BITS as usize, "a RuleSet needs a bit for each rule");

impl RuleSet {
    /// Adds one rule.
    pub fn insert(&mut self, rule: Rule) {
        self.0 |= 1 << rule as u32;
    }

    /// Adds every rule of `other`.
    pub fn merge(&mut self, other: RuleSet) {
        self.0 |= other.0;
    }

    /// Whether `rule` is in the set.
    pub fn contains(self, rule: Rule) -> bool {
        self.0 & (1 << rule as u32) != 0
    }

    /// The rules, in the catalogue's order.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |rule| self.contains(*rule))
    }
}

impl From<Vec<Rule>> for RuleSet {
    fn from(rules: Vec<Rule>) -> Self {
        let mut set = RuleSet::default();
        rules.into_iter().for_each(|rule| set.insert(rule));
        set
    }
}

impl From<RuleSet> for Vec<Rule> {
    fn from(set: RuleSet) -> Self {
        set.iter().collect()
    }
}
