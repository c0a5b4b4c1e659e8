//! What real hosts have: the names and types of their globals and of their objects' members.
//!
//! The model consults this so that a thing which it lacks is refused, while a thing which the host
//! lacks too is simply absent. `tools/surface` writes the lists, from real hosts. A line is an
//! owner, then `name:type` for each member, with `@` and the versions of Node if not all have it.

use std::sync::{LazyLock, OnceLock};

use loopcheck_core::Host;
use rustc_hash::FxHashMap;

/// The owner of globals.
pub(super) const GLOBAL_OBJECT: &str = "globalThis";

/// What `typeof` gives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Function,
    Object,
    /// A primitive, or a thing on which browsers disagree. Nothing can stand in for it.
    Other,
}

type Members = FxHashMap<&'static str, (Kind, &'static str)>;
type Owners = FxHashMap<&'static str, (&'static str, OnceLock<Members>)>;

fn owners(list: &'static str) -> Owners {
    list.lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(owner, rest)| (owner, (rest, OnceLock::new())))
        .collect()
}

fn parse(line: &'static str) -> Members {
    let member = |entry: &'static str| {
        let (name, rest) = entry.rsplit_once(':')?;
        let (kind, versions) = rest.split_once('@').unwrap_or((rest, ""));
        let kind = match kind {
            "f" => Kind::Function,
            "o" => Kind::Object,
            _ => Kind::Other,
        };
        Some((name, (kind, versions)))
    };
    line.split(' ').filter_map(member).collect()
}

fn members_of(host: Host, owner: &str) -> Option<&'static Members> {
    static NODE: LazyLock<Owners> = LazyLock::new(|| owners(include_str!("surface/node.txt")));
    static BROWSER: LazyLock<Owners> = LazyLock::new(|| owners(include_str!("surface/browser.txt")));
    let (line, members) = if host.is_node() { &*NODE } else { &*BROWSER }.get(owner)?;
    Some(members.get_or_init(|| parse(line)))
}

fn is_in(host: Host, versions: &str) -> bool {
    let Host::Node(node) = host else { return true };
    versions.is_empty() || versions.split(',').any(|major| major.parse() == Ok(node.major))
}

pub(super) fn kind_of(host: Host, owner: &str, name: &str) -> Option<Kind> {
    members_of(host, owner)?.get(name).filter(|(_, versions)| is_in(host, versions)).map(|(kind, _)| *kind)
}

/// Whether the real host has this member. Globals belong to `globalThis`.
pub(crate) fn has_member(host: Host, owner: &str, name: &str) -> bool {
    kind_of(host, owner, name).is_some()
}

/// Every member of `owner`, by name.
pub(crate) fn member_names(host: Host, owner: &str) -> Vec<&'static str> {
    let all = members_of(host, owner).into_iter().flatten();
    let mut names: Vec<_> =
        all.filter(|(_, (_, versions))| is_in(host, versions)).map(|(name, _)| *name).collect();
    names.sort_unstable();
    names
}
