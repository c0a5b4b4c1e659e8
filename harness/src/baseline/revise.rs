//! What the entries of one case become after a run.

use loopcheck_core::Outcome;
use loopcheck_reports::CaseResult;

use super::{KnownFailure, record::symptoms, versions::Versions};
use crate::Entry;

/// How one version of an engine did on a case.
#[derive(Clone, Copy)]
pub(super) struct VersionResult<'a> {
    pub(super) version: &'a str,
    pub(super) result: &'a CaseResult,
}

struct Revision {
    /// The entry before the update, unless it is new. This decides what it is about.
    before: Option<KnownFailure>,
    after: KnownFailure,
    /// It has lost every version. It stays at hand, as another version may need its reason.
    is_dropped: bool,
}

pub(super) fn revise(
    listed: Vec<KnownFailure>,
    entry: &Entry,
    runs: &[VersionResult<'_>],
) -> Vec<KnownFailure> {
    let unchanged =
        |known: KnownFailure| Revision { before: Some(known.clone()), after: known, is_dropped: false };
    let mut revisions: Vec<_> = listed.into_iter().map(unchanged).collect();
    let failed: Vec<_> = runs.iter().filter(|run| run.result.verdict.is_deviation()).collect();
    // The model can pass a case on one host and fail it on another.
    let is_fixed = |run: &&VersionResult<'_>| {
        run.result.is_stale() && failed.iter().all(|other| other.version != run.version)
    };
    for run in runs.iter().filter(is_fixed) {
        for revision in &mut revisions {
            revision.remove_version(run.version);
        }
    }
    for run in failed {
        for wrong in symptoms(run.result) {
            let index = place_for(&revisions, wrong, entry, run).unwrap_or(revisions.len());
            if index == revisions.len() {
                let after = KnownFailure::draft(entry, run.version, run.result);
                revisions.push(Revision { before: None, after, is_dropped: false });
            }
            revisions[index].add_version(run.version);
            revisions[index].after.excuses.add(wrong, run.result);
        }
    }
    revisions.into_iter().filter(|revision| !revision.is_dropped).map(|revision| revision.after).collect()
}

/// The entry that a wrong log belongs in. A reason that someone wrote never takes in a log that is new to it.
fn place_for(
    revisions: &[Revision],
    wrong: Option<&Outcome>,
    entry: &Entry,
    run: &VersionResult<'_>,
) -> Option<usize> {
    let excuses_it = |revision: &Revision| match &revision.before {
        Some(before) => before.covers(wrong, entry, run.result),
        None => revision.after.excuses.holds(wrong),
    };
    let is_open_draft = |Revision { after, .. }: &Revision| {
        let lists_logs = after.has_record() && !after.excuses.holds(None);
        wrong.is_some() && lists_logs && !after.is_explained()
    };
    let first = |fits: &dyn Fn(&Revision) -> bool| revisions.iter().position(fits);
    first(&|revision| revision.holds_for(run.version) && excuses_it(revision))
        .or_else(|| first(&excuses_it))
        .or_else(|| first(&|revision| revision.holds_for(run.version) && is_open_draft(revision)))
}

impl Revision {
    fn holds_for(&self, version: &str) -> bool {
        !self.is_dropped && self.after.versions.contains(version)
    }

    fn remove_version(&mut self, version: &str) {
        if self.holds_for(version) && !self.after.sometimes {
            self.is_dropped = !self.after.versions.remove(version);
        }
    }

    fn add_version(&mut self, version: &str) {
        if self.is_dropped {
            self.after.versions = Versions::like(version);
            self.is_dropped = false;
        } else if !self.holds_for(version) {
            self.after.versions.add(version);
        }
    }
}
