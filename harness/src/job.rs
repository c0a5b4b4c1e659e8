//! What a run has to do.

use loopcheck_core::Host;

use crate::{Entry, HostKey, Suite, roster::Member};

/// One case on one engine, as one host.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) member: &'a Member,
    pub(crate) host: Host,
}

/// The jobs of a run, an engine at a time, so that few browsers are busy at once.
pub(crate) fn plan<'a>(suite: &'a Suite, members: &'a [Member], hosts: &[HostKey]) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for member in members {
        for entry in &suite.entries {
            jobs.extend(member.hosts_for(entry, hosts).into_iter().map(|host| Job { entry, member, host }));
        }
    }
    jobs
}
