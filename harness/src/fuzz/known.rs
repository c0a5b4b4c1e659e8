//! Telling whether a baseline already lists a finding's bug.
//!
//! A listed case was written by hand, so it holds more than a shrunk program does: it often watches
//! how the process ends, or spins on the clock. And its author may name another rule than the model.
//! So a finding is known if it uses the same APIs apart from those, and either breaks a rule of the
//! case or goes wrong as the case's recorded log does.

use std::{collections::BTreeSet, sync::OnceLock};

use loopcheck_core::{Divergence, EngineInfo, Host, Judgement, Outcome, Program, Rule};

use super::cause::{Cause, Words};
use crate::{Baselines, Entry, ModelPool};

/// What a case may use only to set the scene, or to see the result.
const INCIDENTAL_WORDS: [&str; 4] = ["beforeExit", "exit", "now", "ref"];

/// A case that a baseline lists, as far as findings can be compared with it.
#[derive(Debug, Clone)]
pub struct KnownCause {
    /// The case's id.
    pub case: String,
    rules: Vec<Rule>,
    words: Words,
    program: Program,
    host: Host,
    wrong_logs: Vec<Outcome>,
    /// Those of `wrong_logs`. The model is asked only about the cases that a finding is like.
    symptoms: OnceLock<Vec<Symptom>>,
}

/// What comes where a log leaves the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Symptom {
    EarlyEnd,
    LineThatNoRunPrints,
    /// A line from the kind of callback that this rule places.
    EarlyLine(Rule),
}

impl Symptom {
    fn of(divergence: &Divergence) -> Self {
        match (&divergence.found, &divergence.found_cause) {
            (None, _) => Self::EarlyEnd,
            (Some(_), None) => Self::LineThatNoRunPrints,
            (Some(_), Some(cause)) => Self::EarlyLine(cause.rule),
        }
    }
}

impl KnownCause {
    /// Those of `entries` that `baselines` list for `engine`.
    pub fn all(baselines: &Baselines, entries: &[Entry], engine: &EngineInfo) -> Vec<KnownCause> {
        let known = |entry: &Entry| {
            let failures = baselines.listed(&engine.id, &engine.version, entry);
            let named = failures.iter().filter_map(|failure| failure.rule);
            Some(KnownCause {
                case: failures.first()?.case.clone(),
                rules: entry.case.rules.iter().copied().chain(named).collect(),
                words: Words::of(&entry.case.program, engine.host),
                program: entry.case.program.clone(),
                host: engine.host,
                wrong_logs: failures.iter().flat_map(|failure| failure.wrong_logs()).cloned().collect(),
                symptoms: OnceLock::new(),
            })
        };
        entries.iter().filter_map(known).collect()
    }

    /// Whether a finding with `cause` uses this case's APIs and breaks one of its rules.
    pub fn covers(&self, cause: &Cause) -> bool {
        self.uses_the_same(&cause.needs) && self.rules.contains(&cause.rule)
    }

    /// Whether it uses this case's APIs, and its log goes wrong as a recorded one does.
    pub(super) fn resembles(&self, cause: &Cause, divergence: &Divergence, model: &ModelPool) -> bool {
        let symptom =
            |wrong: &Outcome| match model.allows(&self.program, self.host, &wrong.log, Some(wrong.end)) {
                Ok(Judgement::Forbidden(divergence)) => Some(Symptom::of(&divergence)),
                _ => None,
            };
        let symptoms = || self.symptoms.get_or_init(|| self.wrong_logs.iter().filter_map(symptom).collect());
        self.uses_the_same(&cause.needs) && symptoms().contains(&Symptom::of(divergence))
    }

    fn uses_the_same(&self, needs: &BTreeSet<&'static str>) -> bool {
        let Words { telling, plain } = &self.words;
        let rest_is_incidental = telling.difference(needs).all(|word| INCIDENTAL_WORDS.contains(word));
        rest_is_incidental && (needs == plain || !needs.is_empty() && needs.is_subset(telling))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(case: &str, rule: Rule, finding: &str) -> bool {
        let (program, host) = (Program::script(case), Host::NEWEST_NODE);
        let known = KnownCause {
            case: "a".into(),
            rules: vec![Rule::TimerHandles],
            words: Words::of(&program, host),
            program,
            host,
            wrong_logs: Vec::new(),
            symptoms: OnceLock::new(),
        };
        known.covers(&Cause::new(rule, &Program::script(finding), host))
    }

    #[test]
    fn a_known_case_does_not_cover_another_bug_of_its_rule() {
        let refresh = "setTimeout(f).refresh();";
        assert!(covers(refresh, Rule::TimerHandles, refresh));
        assert!(!covers(refresh, Rule::TimerHandles, "setTimeout(f).unref();"));
        assert!(!covers(refresh, Rule::TimerHandles, "setTimeout(f).unref().refresh();"));
        assert!(!covers("setTimeout(f).unref().refresh();", Rule::TimerHandles, refresh));
        assert!(!covers(refresh, Rule::TimerHandles, "setTimeout(f);"));
        assert!(!covers(refresh, Rule::TimerLists, refresh));
    }

    #[test]
    fn a_known_case_may_also_watch_the_exit_and_the_clock() {
        let watching = "process.on('exit', g); while (Date.now() < end);";
        for finding in ["setTimeout(f).refresh();", "setTimeout(f); setImmediate(g);"] {
            assert!(covers(&format!("{finding} {watching}"), Rule::TimerHandles, finding));
            assert!(!covers(finding, Rule::TimerHandles, &format!("{finding} {watching}")));
        }
    }
}
