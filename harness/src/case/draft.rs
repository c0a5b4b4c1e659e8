//! A case's expectation, worked out by the model.

use loopcheck_core::{Completeness, Exploration, Host, RuleSet};

use super::{Expect, Expectation, HostKey};

#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) expect: Expect,
    /// The rules that the program reaches.
    pub(crate) rules: RuleSet,
}

impl Draft {
    /// Adds the expectation for `key`, or says why the model has none.
    pub(crate) fn add<E>(
        &mut self,
        key: HostKey,
        explore: impl Fn(Host) -> Result<Exploration, E>,
    ) -> Result<Option<String>, E> {
        let host = if let HostKey::Only(host) = key { host } else { Host::NEWEST_NODE };
        let exploration = explore(host)?;
        if let Completeness::Incomplete(reason) | Completeness::Unsupported(reason) = exploration.status {
            return Ok(Some(reason));
        }
        self.rules.merge(exploration.rules);
        self.expect.0.insert(key, expectation(exploration));
        if !matches!(key, HostKey::Only(_)) {
            for older in HostKey::current_nodes().filter(|older| key.covers(*older) && *older != host) {
                let exploration = explore(older)?;
                let is_whole = exploration.status == Completeness::Complete;
                let own = expectation(exploration);
                if is_whole && self.expect.on(older) != Some(&own) {
                    self.expect.0.insert(HostKey::Only(older), own);
                }
            }
        }
        Ok(None)
    }

    /// The widest key whose expectation is checked on `host`.
    pub(crate) fn key_for(host: Host) -> HostKey {
        let host = host.without_libuv();
        if HostKey::current_nodes().any(|node| node == host) { HostKey::Node } else { HostKey::Only(host) }
    }
}

fn expectation(exploration: Exploration) -> Expectation {
    let mut outcomes: Vec<_> = exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect();
    outcomes.sort();
    Expectation::AnyOf(outcomes)
}
