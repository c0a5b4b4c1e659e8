//! What a rule or a case rests on.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// What an order rests on, from the firmest to the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// ECMAScript or a web standard prescribes it.
    Standard,
    /// Node's documentation states it.
    Documented,
    /// Node, or every browser, merely has it.
    Internal,
}

impl Basis {
    /// Every basis, the firmest first.
    pub const ALL: [Basis; 3] = [Basis::Standard, Basis::Documented, Basis::Internal];

    /// The name that cases and reports use.
    pub fn name(self) -> &'static str {
        match self {
            Basis::Standard => "standard",
            Basis::Documented => "documented",
            Basis::Internal => "internal",
        }
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Basis {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let found = Basis::ALL.into_iter().find(|basis| basis.name() == name);
        found.ok_or_else(|| UnknownName::new("basis", name, Basis::ALL))
    }
}
