//! Results as the HTML report holds them. Engines repeat each other's results, and walkthroughs
//! each other's steps, so each is written once and then numbered.

use loopcheck_core::{Basis, Outcome, Rule};
use serde::Serialize;

use crate::{
    CaseResult, DiffLine, Observed, Verdict, WalkthroughStep, longest_agreeing, pool::Pool, shared_lines,
};

#[derive(Serialize, Default)]
pub(super) struct Pools<'a> {
    details: Pool<Detail<'a>>,
    logs: Pool<&'a Outcome>,
    steps: Pool<Step>,
    sentences: Pool<&'a str>,
    queues: Pool<&'a (String, Vec<String>)>,
}

/// What is left of a result without its case, engine and host. Logs are numbers.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Detail<'a> {
    verdict: Verdict,
    basis: Option<Basis>,
    expected: Vec<usize>,
    observed: Vec<Seen<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    before: &'a [(String, String)],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unmodelled: bool,
    /// Left out of a plain pass, which most results are.
    #[serde(skip_serializing_if = "Option::is_none")]
    finding: Option<Finding<'a>>,
}

#[derive(Serialize, PartialEq, Eq, Hash)]
struct Finding<'a> {
    summary: Option<String>,
    rule: Option<Rule>,
    baseline: Option<&'a str>,
    diff: Vec<DiffLine>,
    stderr: Option<&'a str>,
    command: Option<String>,
    parting: Option<Parting<'a>>,
}

/// A right log and a wrong one, and the steps up to where they part, if those were recorded.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Parting<'a> {
    right: usize,
    wrong: usize,
    shared_lines: usize,
    /// The callback that prints the first wrong line when its turn does come.
    printed_by: Option<&'a str>,
    skipped: usize,
    steps: Vec<usize>,
}

/// A log, its count, whether it is unexpected, its stall, and how it ended if that needs words.
type Seen<'a> = (usize, u32, bool, Option<u32>, Option<&'a str>);

/// A sentence, its rule, the program's line, how many lines are printed, and the queues.
type Step = (usize, Rule, Option<u32>, usize, Vec<usize>);

impl<'a> Pools<'a> {
    /// The number of the result's detail. `tested` are its case's rules, and `command` reruns it.
    pub fn add_detail(&mut self, result: &'a CaseResult, tested: &[Rule], command: Option<String>) -> usize {
        let is_plain_pass = result.verdict == Verdict::Pass && !result.is_stale();
        let detail = Detail {
            verdict: result.verdict,
            basis: result.basis,
            expected: result.expected.any_of.iter().map(|log| self.logs.add(log)).collect(),
            observed: result.observed.iter().map(|seen| self.seen(seen)).collect(),
            before: &result.expected.before,
            unmodelled: result.unmodelled,
            finding: if is_plain_pass { None } else { Some(self.finding(result, tested, command)) },
        };
        self.details.add(detail)
    }

    fn seen(&mut self, seen: &'a Observed) -> Seen<'a> {
        let ending = if seen.stopped { Some("stopped at a limit") } else { seen.error.as_deref() };
        (self.logs.add(&seen.outcome), seen.count, seen.unexpected, seen.stall_ms, ending)
    }

    fn finding(&mut self, result: &'a CaseResult, tested: &[Rule], command: Option<String>) -> Finding<'a> {
        Finding {
            summary: result.summary(),
            rule: result.broken_rule(tested),
            baseline: result.baseline.as_deref(),
            diff: result.diff(),
            stderr: result.stderr.as_deref(),
            command,
            parting: self.parting(result),
        }
    }

    fn parting(&mut self, result: &'a CaseResult) -> Option<Parting<'a>> {
        let wrong = result.wrong_log()?;
        let (right, skipped, steps) = match &result.walkthrough {
            Some(walkthrough) => (&walkthrough.right, walkthrough.skipped, &walkthrough.steps[..]),
            None => (longest_agreeing(wrong, &result.expected.any_of)?, 0, &[][..]),
        };
        let shared_lines = shared_lines(right, wrong);
        let printed_by = (result.divergence.as_ref())
            .filter(|divergence| divergence.found.as_ref() == wrong.log.get(shared_lines))
            .and_then(|divergence| divergence.found_cause.as_ref());
        Some(Parting {
            right: self.logs.add(right),
            wrong: self.logs.add(wrong),
            shared_lines,
            printed_by: printed_by.map(|cause| cause.label.as_str()),
            skipped,
            steps: steps.iter().map(|step| self.step(step)).collect(),
        })
    }

    fn step(&mut self, step: &'a WalkthroughStep) -> usize {
        let queues = step.waiting.iter().map(|queue| self.queues.add(queue)).collect();
        self.steps.add((self.sentences.add(&step.say), step.rule, step.line, step.printed, queues))
    }
}
