//! A case's expectation, worked out by the model.

use loopcheck_core::{Completeness, Exploration, Host, RuleSet};

use super::{Expect, Expectation, HostKey};
use crate::model::{EMBEDDED, users_node};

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
        mut explore: impl FnMut(Host) -> Result<Exploration, E>,
    ) -> Result<Option<String>, E> {
        let host = match key {
            HostKey::Only(host) => host,
            _ if key.covers(users_node()) && Self::key_for(users_node()) == HostKey::Node => {
                users_node().major_only()
            }
            _ => Host::NEWEST_NODE,
        };
        let exploration = explore(host)?;
        if let Completeness::Incomplete(reason) | Completeness::Unsupported(reason) = &exploration.status
            && !exploration.search_finished
        {
            return Ok(Some(reason.clone()));
        }
        self.rules.merge(exploration.rules);
        let is_from_a_runtime = exploration.executor != EMBEDDED;
        let usual = expectation(exploration);
        let mut answered = vec![(host, usual.clone())];
        let mut is_for_all = true;
        for other in HostKey::current_nodes().filter(|other| key.covers(*other) && *other != host) {
            let exploration = explore(other)?;
            if exploration.search_finished {
                answered.push((other, expectation(exploration)));
            } else if is_from_a_runtime {
                // What one Node's library does is no promise about another's.
                is_for_all = false;
            }
        }
        if is_for_all {
            answered.retain(|(_, own)| *own != usual);
            self.expect.0.insert(key, usual);
        }
        self.expect.0.extend(answered.into_iter().map(|(host, own)| (HostKey::Only(host), own)));
        Ok(None)
    }

    /// The widest key whose expectation is checked on `host`.
    pub(crate) fn key_for(host: Host) -> HostKey {
        let host = host.major_only();
        if HostKey::current_nodes().any(|node| node == host) { HostKey::Node } else { HostKey::Only(host) }
    }
}

fn expectation(exploration: Exploration) -> Expectation {
    let mut outcomes: Vec<_> = exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect();
    outcomes.sort();
    Expectation::AnyOf(outcomes)
}
