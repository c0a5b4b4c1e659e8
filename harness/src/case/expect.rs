//! What a case may print.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use loopcheck_core::{End, Host, NodeHost, Outcome, UnknownName};

/// The expectations of a case, by host. A bare program has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Expect(pub BTreeMap<HostKey, Expectation>);

/// The hosts that an expectation, or `--host`, is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HostKey {
    /// Every host. It cannot be written beside other keys.
    Every,
    /// `node`: every version of Node.
    Node,
    /// `node@18+`: that major version of Node and every later one.
    NodeSince(u32),
    /// `ecmascript`, `wintertc`, `browser`, or a version such as `node@10`.
    Only(Host),
    /// `node@22.0-22.17`, or `node@24.22-24.x`: these minor versions of one major.
    NodeMinors {
        /// The major version.
        major: u32,
        /// The first minor version.
        first: u32,
        /// The last one, unless every later one is meant.
        last: Option<u32>,
    },
}

/// What one host may print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expectation {
    /// Exactly these outcomes.
    AnyOf(Vec<Outcome>),
    /// Any log with these orders.
    Before {
        /// Both lines of a pair appear, and the first appears first.
        pairs: Vec<(String, String)>,
        /// How every run ends.
        end: End,
    },
    /// Whatever the model permits, as for a bare program.
    AnyPermitted,
}

impl Expect {
    /// Whatever the model permits on `host` and, for Node, on later versions.
    pub(crate) fn any_permitted(host: Host) -> Self {
        let hosts = match host {
            Host::Node(node) => HostKey::NodeSince(node.major),
            _ => HostKey::Only(host),
        };
        Self([(hosts, Expectation::AnyPermitted)].into())
    }

    /// For each key, the newest host that no other key takes from it; for every host, a browser too.
    pub(crate) fn hosts(&self) -> BTreeSet<Host> {
        let deciding = |host: Host| self.0.keys().rev().find(|key| key.covers(host));
        // Later hosts replace earlier ones.
        let newest: BTreeMap<_, _> =
            Host::all().filter_map(|host| Some(((deciding(host)?, host.is_node()), host))).collect();
        newest.into_values().collect()
    }

    /// The most specific expectation that holds for `host`. A subset with none takes the next wider host's.
    pub fn on(&self, host: Host) -> Option<&Expectation> {
        let own = self.0.iter().rev().find(|(key, _)| key.covers(host));
        own.map(|(_, expectation)| expectation).or_else(|| self.on(host.superset()?))
    }
}

impl HostKey {
    /// Whether `host` is one of these.
    pub fn covers(self, host: Host) -> bool {
        match self {
            HostKey::Every => true,
            HostKey::Node => host.is_node(),
            HostKey::NodeSince(first) => matches!(host, Host::Node(node) if node.major >= first),
            HostKey::Only(only) => only.major_only() == host.major_only(),
            HostKey::NodeMinors { major, first, last } => {
                let Host::Node(node) = host else { return false };
                node.major == major
                    && node.minor.is_some_and(|minor| (first..=last.unwrap_or(u32::MAX)).contains(&minor))
            }
        }
    }

    /// The versions on which a `node` key is checked. Node 10 differs in most programs, so it is left out.
    pub(crate) fn current_nodes() -> impl Iterator<Item = Host> {
        Host::all().filter(|host| matches!(host, Host::Node(node) if node.major >= 18))
    }

    /// The hosts that stand for `keys` on the model, where `node` is the newest Node.
    pub(crate) fn representatives(keys: impl IntoIterator<Item = HostKey>) -> BTreeSet<Host> {
        let hosts = keys.into_iter().flat_map(|key| match key {
            HostKey::Every => vec![Host::Browser, Host::NEWEST_NODE],
            HostKey::Node | HostKey::NodeSince(_) => vec![Host::NEWEST_NODE],
            HostKey::Only(host) => vec![host],
            HostKey::NodeMinors { major, first, .. } => {
                vec![Host::Node(NodeHost { major, minor: Some(first), libuv: None })]
            }
        });
        hosts.collect()
    }

    fn parse_minors(text: &str) -> Option<HostKey> {
        let (from, to) = text.split_once('-')?;
        let Ok(Host::Node(NodeHost { major, minor: Some(first), libuv: None })) = from.parse() else {
            return None;
        };
        let last = match to.strip_prefix(&format!("{major}."))? {
            "x" => None,
            last => Some(last.parse().ok().filter(|last| *last >= first)?),
        };
        Some(HostKey::NodeMinors { major, first, last })
    }
}

impl FromStr for HostKey {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let since = Host::NODE_MAJORS.into_iter().map(HostKey::NodeSince);
        let group = since.chain([HostKey::Node]).find(|key| key.to_string() == text);
        group.or_else(|| HostKey::parse_minors(text)).map_or_else(|| text.parse().map(HostKey::Only), Ok)
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            HostKey::Every => f.write_str("every host"),
            HostKey::Node => f.write_str("node"),
            HostKey::NodeSince(first) => write!(f, "node@{first}+"),
            HostKey::Only(host) => host.fmt(f),
            HostKey::NodeMinors { major, first, last: Some(last) } => {
                write!(f, "node@{major}.{first}-{major}.{last}")
            }
            HostKey::NodeMinors { major, first, last: None } => write!(f, "node@{major}.{first}-{major}.x"),
        }
    }
}

impl Expectation {
    /// Whether the case itself says that a runtime may give `observed`, with no need of the model.
    pub fn accepts(&self, observed: &Outcome) -> bool {
        match self {
            Expectation::AnyOf(outcomes) => outcomes.iter().any(|outcome| outcome.accepts(observed)),
            Expectation::Before { .. } => self.broken_order(observed).is_none(),
            Expectation::AnyPermitted => false,
        }
    }

    /// Whether some expected run ends as `observed`.
    pub(crate) fn has_end(&self, observed: End) -> bool {
        match self {
            Expectation::AnyOf(outcomes) => outcomes.iter().any(|outcome| outcome.end.accepts(observed)),
            Expectation::Before { end, .. } => end.accepts(observed),
            Expectation::AnyPermitted => !observed.is_runaway(),
        }
    }

    /// For `before`, what `observed` gets wrong, in words.
    pub(crate) fn broken_order(&self, observed: &Outcome) -> Option<String> {
        let Expectation::Before { pairs, end } = self else { return None };
        let mut positions = BTreeMap::new();
        for (position, line) in observed.log.iter().enumerate() {
            positions.entry(line).or_insert(position);
        }
        let broken =
            pairs.iter().find_map(|(first, second)| match (positions.get(first), positions.get(second)) {
                (Some(a), Some(b)) => (a >= b).then(|| format!("`{first}` does not come before `{second}`")),
                (None, _) => Some(format!("`{first}` is missing")),
                (_, None) => Some(format!("`{second}` is missing")),
            });
        broken.or_else(|| {
            (!end.accepts(observed.end)).then(|| format!("the end is {}, not {end}", observed.end))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Case, Expectation, Outcome};

    #[test]
    fn a_version_overrides_a_range_and_a_later_range_an_earlier() {
        let text = "source: f()\nexpect: {node@24: [c], node@22+: [b], node@18+: [a]}";
        let case = Case::from_yaml("a.yaml", text).unwrap();
        let on = |host: &str| case.expect.on(host.parse().unwrap()).cloned();
        for (host, line) in [("node@18", "a"), ("node@20", "a"), ("node@24", "c"), ("node@26", "b")] {
            assert_eq!(on(host), Some(Expectation::AnyOf(vec![Outcome::idle([line])])), "{host}");
        }
        assert_eq!((on("node@10"), on("browser")), (None, None));
        assert_eq!(Case::from_yaml("b.yaml", &case.to_yaml()).unwrap(), case);
    }
}
