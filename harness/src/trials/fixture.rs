//! The tests of an engine that is there, and what each makes of its verdict.

use std::{
    collections::{BTreeMap, BTreeSet},
    slice,
    sync::{Arc, Mutex, PoisonError},
};

use libtest_mimic::{Completion, Failed, Trial};
use loopcheck_core::Host;
use loopcheck_reports::{Tally, Verdict};

use crate::{
    Baselines, Entry, HostKey, Judge, ModelPool,
    job::Job,
    roster::Member,
    runner::{Runner, note_silence},
    text,
};

/// The verdicts so far, by engine.
pub(super) type Tallies = Arc<Mutex<BTreeMap<String, Tally>>>;

/// What all the tests share.
pub(super) struct Fixture {
    pub model: ModelPool,
    pub baselines: Baselines,
    pub repeat: u32,
    pub strict: bool,
    /// If thorough, the tests that the model may refuse.
    pub refusable: Option<Vec<String>>,
    /// Those that it may refuse only on a host with no real executor.
    pub hosted: Vec<String>,
    pub tallies: Tallies,
}

impl Fixture {
    pub fn trials(self: &Arc<Self>, member: &Arc<Member>, entry: &Arc<Entry>) -> Vec<Trial> {
        let is_model = member.runtime.is_none();
        let named: BTreeSet<_> = member.hosts_for(entry, &[]).into_iter().collect();
        let mut hosts = named.clone();
        hosts.retain(|host| !entry.reaches_outside(*host, &self.model));
        if is_model && self.refusable.is_some() {
            hosts.extend(HostKey::current_nodes().filter(|host| entry.runs_on(*host, &[])));
            let ranges =
                entry.host_keys().into_iter().filter(|key| matches!(key, HostKey::NodeMinors { .. }));
            hosts.extend(HostKey::representatives(ranges));
        }
        let trial = |host: Host| {
            let suffix = if is_model { format!("::{host}") } else { String::new() };
            let name = format!("{}::{}{suffix}", member.id, entry.id);
            let is_listed = |patterns: &[String]| patterns.iter().any(|pattern| fits(&name, pattern));
            let is_required = self.refusable.as_ref().is_some_and(|refusable| !is_listed(refusable));
            let can_answer = match is_listed(&self.hosted) {
                true => self.model.has_real_executor(host, &entry.case.program),
                false => named.contains(&host),
            };
            let needs_answer = is_model && is_required && can_answer;
            let (fixture, member, entry) = (self.clone(), member.clone(), entry.clone());
            Trial::ignorable_test(name, move || {
                fixture.test(Job { entry: &entry, member: &member, host }, needs_answer)
            })
        };
        hosts.into_iter().map(trial).collect()
    }

    fn test(&self, job: Job<'_>, needs_answer: bool) -> Result<Completion, Failed> {
        let judge = Judge { repeat: self.repeat, ..Judge::new(&self.model) };
        let runner = Runner { judge, baselines: &self.baselines, fail_fast: false, strict: self.strict };
        let mut result = runner.run_one(job);
        note_silence(job.member, slice::from_mut(&mut result));
        let mut tallies = self.tallies.lock().unwrap_or_else(PoisonError::into_inner);
        tallies.entry(result.engine.clone()).or_default().add(result.verdict);
        let ignored = |label: &str, reason: &Option<String>| {
            let reason =
                loopcheck_reports::visible(reason.as_deref().unwrap_or_default().trim()).into_owned();
            Ok(Completion::ignored_with(format!("{label}: {reason}")))
        };
        match result.verdict {
            Verdict::Pass if result.is_stale() => {
                ignored("passes, though a baseline lists it", &result.baseline)
            }
            Verdict::Pass => Ok(Completion::Completed),
            Verdict::Known => ignored("known", &result.baseline),
            Verdict::Unsupported | Verdict::Inconclusive if !needs_answer => {
                ignored(result.verdict.name(), &result.reason)
            }
            _ => Err(text::plain(&text::failure(job.entry, &result, None)).into()),
        }
    }
}

/// Whether `name` is `pattern`, in which one `*` may stand for any text.
fn fits(name: &str, pattern: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => name == pattern,
    }
}
