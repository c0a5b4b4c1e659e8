//! One entry of a baseline.

use std::path::PathBuf;

use loopcheck_core::{End, Outcome, Rule};
use loopcheck_reports::{CaseResult, NamedCause};
use serde::{Serialize, Serializer};

use super::{causes::Causes, record::Record, versions::Versions};
use crate::{
    Entry,
    yaml::{Fault, Node},
};

/// How the reason of an entry starts, until someone writes down the real one.
const UNEXPLAINED: &str = "Not yet explained";

/// A way in which some versions of an engine fail a case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct KnownFailure {
    /// The case's id.
    pub case: String,
    /// The case's file, from the baseline's folder. Unlike the id, it is the same in every run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Versions::is_any")]
    pub(super) versions: Versions,
    /// The rule that the engine breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// Whether only some runs show it, so that a pass does not make the entry stale.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sometimes: bool,
    /// The fault behind it, which other entries may share.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    pub cause: Option<NamedCause>,
    /// What the engine does wrong in this case. It may be empty if there is a `cause`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    #[serde(skip_serializing_if = "Record::is_missing")]
    pub(super) excuses: Record,
}

fn by_name<S: Serializer>(cause: &Option<NamedCause>, serializer: S) -> Result<S::Ok, S::Error> {
    cause.as_ref().map(|cause| &cause.name).serialize(serializer)
}

impl KnownFailure {
    /// Reads an entry of a file that describes these `causes`.
    pub(super) fn read(node: &Node, causes: &Causes) -> Result<Self, Fault> {
        let fields =
            node.fields(&["case", "file", "versions", "rule", "sometimes", "cause", "reason", "excuses"])?;
        let given = |key| fields.get(key).filter(|value| !value.is_blank());
        let case = given("case").ok_or_else(|| node.fault("each known failure needs a `case`"))?;
        if given("reason").or(given("cause")).is_none() {
            return Err(node.fault("each known failure needs a `reason` or a `cause`"));
        }
        Ok(Self {
            case: case.string()?,
            file: fields.read("file", Node::parse)?,
            versions: fields.read("versions", Node::parse)?.unwrap_or_default(),
            rule: fields.read("rule", Node::parse)?,
            sometimes: fields.read("sometimes", Node::flag)?.unwrap_or_default(),
            cause: given("cause").map(|name| causes.named(name)).transpose()?,
            reason: fields.read("reason", Node::string)?.unwrap_or_default(),
            excuses: fields.read("excuses", Record::read)?.unwrap_or_default(),
        })
    }

    /// An entry whose reason says what was seen.
    pub(super) fn draft(entry: &Entry, version: &str, result: &CaseResult) -> Self {
        let seen = result.divergence.as_ref().map(crate::text::departure).or_else(|| result.reason.clone());
        Self {
            case: entry.id.clone(),
            file: None,
            versions: Versions::like(version),
            rule: result.broken_rule(&entry.case.rules).or(entry.case.rules.first().copied()),
            sometimes: result.observed.iter().any(|seen| !seen.unexpected && seen.stall_ms.is_none()),
            cause: None,
            reason: format!("{UNEXPLAINED}: {}", seen.unwrap_or_default()),
            excuses: Record::Missing,
        }
    }

    /// Whether someone has written its reason, or named its cause.
    pub fn is_explained(&self) -> bool {
        self.cause.is_some() || self.has_own_reason()
    }

    /// What the engine does wrong: the reason, or the title of the cause if nobody has written one.
    pub fn explanation(&self) -> &str {
        match &self.cause {
            Some(cause) if !self.has_own_reason() => &cause.title,
            _ => &self.reason,
        }
    }

    fn has_own_reason(&self) -> bool {
        !self.reason.is_empty() && !self.reason.starts_with(UNEXPLAINED)
    }

    /// Whether it says which failures of its case it excuses.
    pub fn has_record(&self) -> bool {
        !self.excuses.is_missing()
    }

    /// The logs under its `excuses`.
    pub(crate) fn wrong_logs(&self) -> &[Outcome] {
        match &self.excuses {
            Record::Logs(logs) => logs,
            Record::Missing | Record::Any => &[],
        }
    }

    /// Whether it excuses one of the symptoms of `result`.
    ///
    /// With no record, all there is to go by is the rule, and people and the model often name
    /// different ones for one failure. So the rule only keeps the entry from excusing a crash.
    pub(super) fn covers(&self, wrong: Option<&Outcome>, entry: &Entry, result: &CaseResult) -> bool {
        if self.has_record() {
            return self.excuses.holds(wrong);
        }
        let is_expected = |end| result.expected.any_of.iter().any(|expected| expected.end.accepts(end));
        let is_crash =
            wrong.is_some_and(|wrong| matches!(wrong.end, End::Exit { .. }) && !is_expected(wrong.end));
        let suspect = result.divergence.as_ref().map(|divergence| divergence.rule);
        let fits = |rule| entry.case.rules.contains(&rule) || suspect == Some(rule);
        !is_crash || self.rule.is_none_or(fits)
    }
}
