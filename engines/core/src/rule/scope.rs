//! The hosts that a rule is for.

use serde::{Deserialize, Serialize};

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
