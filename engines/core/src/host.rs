//! The environments whose rules the model knows.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// A set of ordering rules: `ecmascript`, `wintertc`, `browser`, `node@24`, `node@22.15`, or `node@18+libuv1.44`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Host {
    /// The language alone, with `console` to print.
    Ecmascript,
    /// The minimum common web API, which server runtimes share with browsers.
    Wintertc,
    /// The HTML Standard and its companions.
    Browser,
    /// One version of Node.
    Node(NodeHost),
}

/// A major version of Node, and perhaps its minor version and the libuv that it is linked to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeHost {
    /// One of [`Host::NODE_MAJORS`].
    pub major: u32,
    /// `None` stands for the one that the model was checked against. See [`NodeHost::release`].
    pub minor: Option<u32>,
    /// `None` stands for every libuv that this Node is built with.
    pub libuv: Option<Libuv>,
}

/// A version `1.minor` of libuv.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Libuv {
    /// The 46 of 1.46.0.
    pub minor: u32,
}

impl Host {
    /// The modelled versions of Node, oldest first.
    pub const NODE_MAJORS: [u32; 6] = [10, 18, 20, 22, 24, 26];

    /// What plain `node` means.
    pub const NEWEST_NODE: Host = Host::Node(NodeHost {
        major: Self::NODE_MAJORS[Self::NODE_MAJORS.len() - 1],
        minor: None,
        libuv: None,
    });

    /// The host for a major version of Node, if it is modelled.
    pub fn node(major: u32, libuv: Option<Libuv>) -> Option<Host> {
        Self::NODE_MAJORS.contains(&major).then_some(Host::Node(NodeHost { major, minor: None, libuv }))
    }

    /// This Node in one minor version.
    pub fn with_minor(self, minor: Option<u32>) -> Host {
        match self {
            Host::Node(node) => Host::Node(NodeHost { minor, ..node }),
            _ => self,
        }
    }

    /// Every host, without minor or libuv versions.
    pub fn all() -> impl DoubleEndedIterator<Item = Host> {
        let nodes = Self::NODE_MAJORS.into_iter().filter_map(|major| Host::node(major, None));
        [Host::Ecmascript, Host::Wintertc, Host::Browser].into_iter().chain(nodes)
    }

    /// This host as cases and results name it: with no libuv, and no minor version either.
    pub fn major_only(self) -> Host {
        match self {
            Host::Node(node) => Host::Node(NodeHost { minor: None, libuv: None, ..node }),
            _ => self,
        }
    }

    /// Whether this is any version of Node.
    pub fn is_node(self) -> bool {
        matches!(self, Host::Node(_))
    }

    /// The next wider host, if this one's rules and globals are a subset of another's.
    pub fn superset(self) -> Option<Host> {
        match self {
            Host::Ecmascript => Some(Host::Wintertc),
            Host::Wintertc => Some(Host::Browser),
            Host::Browser | Host::Node(_) => None,
        }
    }

    /// Whether this is a part of `browser`: `ecmascript` or `wintertc`.
    pub fn is_subset(self) -> bool {
        self.superset().is_some()
    }
}

impl NodeHost {
    /// The minor version that stands for each of [`Host::NODE_MAJORS`].
    const CHECKED_MINORS: [u32; Host::NODE_MAJORS.len()] = [22, 20, 20, 22, 16, 10];

    /// The major and the minor version.
    pub fn release(self) -> (u32, u32) {
        let at = Host::NODE_MAJORS.iter().position(|major| *major == self.major);
        (self.major, self.minor.or(at.map(|at| Self::CHECKED_MINORS[at])).unwrap_or(0))
    }

    /// Whether this Node has a change that came in these releases, oldest first and one for each
    /// major version. Every later major has it from the start.
    pub fn is_since(self, releases: &[(u32, u32)]) -> bool {
        let first = releases.iter().find(|(major, _)| *major == self.major).or(releases.last());
        first.is_some_and(|first| self.release() >= *first)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let NodeHost { major, minor, libuv } = match self {
            Host::Ecmascript => return f.write_str("ecmascript"),
            Host::Wintertc => return f.write_str("wintertc"),
            Host::Browser => return f.write_str("browser"),
            Host::Node(node) => node,
        };
        write!(f, "node@{major}")?;
        if let Some(minor) = minor {
            write!(f, ".{minor}")?;
        }
        if let Some(libuv) = libuv {
            write!(f, "+libuv{libuv}")?;
        }
        Ok(())
    }
}

impl FromStr for Host {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        // As `node -v` prints it, too.
        let release = |version: &str, libuv| {
            let numbers = version.trim_start_matches('v').split('.').map(|part| part.parse().ok());
            let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
            Some(Host::node(numbers[0], libuv)?.with_minor(numbers.get(1).copied()))
        };
        let versioned = || {
            let version = text.strip_prefix("node@")?;
            match version.split_once("+libuv") {
                Some((version, libuv)) => release(version, Some(Libuv::parse(libuv)?)),
                None => release(version, None),
            }
        };
        match text {
            "ecmascript" => Ok(Host::Ecmascript),
            "wintertc" => Ok(Host::Wintertc),
            "browser" => Ok(Host::Browser),
            "node" => Ok(Host::NEWEST_NODE),
            _ => versioned().ok_or_else(|| {
                let known = std::iter::once("node".to_owned()).chain(Host::all().map(String::from));
                UnknownName::new("host", text, known)
            }),
        }
    }
}

impl TryFrom<String> for Host {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

impl From<Host> for String {
    fn from(host: Host) -> String {
        host.to_string()
    }
}

impl JsonSchema for Host {
    fn schema_name() -> Cow<'static, str> {
        "Host".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "type": "string", "pattern": r"^(ecmascript|wintertc|browser|node(@\d+(\.\d+)?(\+libuv1\.\d+)?)?)$" })
    }
}

impl Libuv {
    /// Reads `1.46` or `1.46.0`.
    pub fn parse(version: &str) -> Option<Libuv> {
        let minor = version.strip_prefix("1.")?.split('.').next()?;
        Some(Libuv { minor: minor.parse().ok()? })
    }
}

impl fmt::Display for Libuv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for name in [
            "ecmascript",
            "wintertc",
            "browser",
            "node@10",
            "node@24",
            "node@18+libuv1.44",
            "node@22.15+libuv1.49",
        ] {
            assert_eq!(name.parse::<Host>().unwrap().to_string(), name);
        }
        assert_eq!("node".parse::<Host>().unwrap().to_string(), "node@26");
        assert_eq!("node@v24.1.0".parse::<Host>().unwrap().to_string(), "node@24.1");
    }

    #[test]
    fn a_change_comes_to_each_major_in_its_own_release() {
        let has_it =
            |name: &str| matches!(name.parse(), Ok(Host::Node(node)) if node.is_since(&[(22, 18), (24, 3)]));
        for name in ["node@22.18", "node@22", "node@24.3", "node@24", "node@26.0"] {
            assert!(has_it(name), "{name}");
        }
        for name in ["node@20", "node@20.99", "node@22.17", "node@24.2"] {
            assert!(!has_it(name), "{name}");
        }
    }

    #[test]
    fn a_misspelt_host_gets_a_suggestion() {
        let error = "broswer".parse::<Host>().unwrap_err().to_string();
        assert!(error.contains("did you mean `browser`?"), "{error}");
        let error = "node@16".parse::<Host>().unwrap_err().to_string();
        assert!(!error.contains("did you mean") && error.contains("node@18"), "{error}");
    }
}
