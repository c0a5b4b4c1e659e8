//! Which rules a forbidden log may have broken.
//!
//! A log shows only that one line came before another, or never came. Any rule behind either line
//! may be at fault, so all are listed. The narrower a rule is, the likelier it is to be the one: a
//! runtime that broke a broad rule would get nearly every program wrong.

use indexmap::IndexSet;
use loopcheck_core::{Rule, RuleSet};

use crate::recording::Recording;

/// The rules about one API or one kind of callback. Each comes before those that it is built on.
const NARROWEST_FIRST: &[Rule] = &[
    Rule::HiddenPages,
    Rule::CallbackWrappers,
    Rule::PromiseTimers,
    Rule::EventEmitter,
    Rule::AsyncIteration,
    Rule::AsyncGenerators,
    Rule::PromiseCombinators,
    Rule::PromiseFinally,
    Rule::FetchTasks,
    Rule::SchedulerPriority,
    Rule::TimerDrain,
    Rule::TimerConversion,
    Rule::TimerDelay,
    Rule::TimerNesting,
    Rule::ForcedLayout,
    Rule::IntersectionObservers,
    Rule::ResizeObservers,
    Rule::IdleCallbacks,
    Rule::MutationObservers,
    Rule::RejectionEvents,
    Rule::UnhandledRejections,
    Rule::CloseCallbacks,
    Rule::PortDelivery,
    Rule::ThreadPool,
    Rule::IntervalRestart,
    Rule::IntervalRearm,
    Rule::TimerHandles,
    Rule::AnimationFrames,
    Rule::ErrorReporting,
    Rule::AbortSignals,
    Rule::EventTarget,
    Rule::ProcessExit,
    Rule::UncaughtExceptions,
    Rule::ModuleLoading,
    Rule::MessageOrder,
    Rule::EventDispatch,
    Rule::ScriptOrder,
    Rule::UserInput,
    Rule::PromiseResolution,
];

/// Calls under these rules move a timer, or cancel it, from anywhere in the program.
const ACTING_ON_TIMERS: [Rule; 4] =
    [Rule::TimerHandles, Rule::TimerDelay, Rule::TimerConversion, Rule::IntervalRearm];

/// Calls under these rules make a promise, which may be waited for anywhere in the program.
const MAKING_PROMISES: [Rule; 7] = [
    Rule::CallbackWrappers,
    Rule::PromiseTimers,
    Rule::EventEmitter,
    Rule::AsyncIteration,
    Rule::AsyncGenerators,
    Rule::PromiseCombinators,
    Rule::PromiseFinally,
];

/// Every run reaches these, whatever it calls.
const IN_EVERY_RUN: [Rule; 5] =
    [Rule::RunToCompletion, Rule::EntryPoint, Rule::TickDrain, Rule::MicrotaskCheckpoint, Rule::MinimumDelay];

/// A run, and the place in its log of a line that is in question. That may be the log's end.
pub(super) struct RecordedLine {
    pub recording: Recording,
    pub index: usize,
}

impl RecordedLine {
    /// The label of what printed it, of what queued that, and so on.
    fn ancestry(&self) -> IndexSet<usize> {
        let mut labels = IndexSet::new();
        let mut next = self.recording.lines.get(self.index).map(|(_, running)| *running);
        while let Some(label) = next
            && labels.insert(label)
        {
            next = self.recording.made_by.get(&label).copied();
        }
        // An executor may not know what queued what.
        labels.extend(self.recording.lines.get(self.index).map(|(task, _)| *task));
        labels
    }

    fn own_rule(&self) -> Option<Rule> {
        self.ancestry().first().map(|label| self.recording.labels[*label].rule)
    }

    fn is_from_a_timer(&self) -> bool {
        let timers = [Rule::TimerLists, Rule::IntervalRestart, Rule::TimerOrder, Rule::IntervalRearm];
        self.own_rule().is_some_and(|rule| timers.contains(&rule))
    }

    /// The rules that placed its ancestors, and those of the calls that they came from.
    fn rules_behind(&self) -> RuleSet {
        let (ancestry, labels) = (self.ancestry(), &self.recording.labels);
        let mut rules: Vec<Rule> = ancestry.iter().map(|label| labels[*label].rule).collect();
        rules.retain(|rule| !matches!(rule, Rule::EntryPoint | Rule::RunToCompletion));
        for call in self.recording.uses.iter().filter(|call| !IN_EVERY_RUN.contains(&call.rule)) {
            let shares_a_line =
                call.line.is_some() && ancestry.iter().any(|label| labels[*label].line == call.line);
            if shares_a_line || ancestry.first() == Some(&call.by) {
                rules.push(call.rule);
            }
        }
        rules.into()
    }

    fn rules_used(&self) -> RuleSet {
        let rules = self.recording.uses.iter().map(|call| call.rule);
        rules.filter(|rule| !IN_EVERY_RUN.contains(rule)).collect()
    }

    fn rules_of_callbacks(&self) -> RuleSet {
        let rules = self.recording.labels.iter().map(|label| label.rule);
        rules.filter(|rule| !matches!(rule, Rule::EntryPoint | Rule::RunToCompletion)).collect()
    }
}

/// The rules that may be broken when `found` comes in place of the lines that are `due`, likeliest first.
/// `found` is `None` if no run prints it. `between` is the loop's rule for those kinds of callback.
pub(super) fn rank(
    due: &[RecordedLine],
    found: Option<&RecordedLine>,
    between: Rule,
    is_hidden: bool,
) -> IndexSet<Rule> {
    let lines = || due.iter().chain(found);
    // Without two callbacks to compare, anything in the run may have made the difference.
    let is_unplaced = found.is_none_or(|found| {
        due.iter()
            .any(|line| line.ancestry().is_empty() || line.ancestry().first() == found.ancestry().first())
    });
    // `near` has the rules behind these lines, and `far` those that their runs reached anywhere.
    let (mut near, mut far) = (RuleSet::default(), RuleSet::default());
    near.insert(between);
    for line in lines() {
        near.merge(line.rules_behind());
        far.merge(line.rules_used());
        if is_unplaced {
            far.merge(line.rules_of_callbacks());
        }
    }
    let used =
        |rules: &[Rule]| -> RuleSet { rules.iter().copied().filter(|rule| far.contains(*rule)).collect() };
    if found.is_none() {
        near.merge(far);
        if is_hidden {
            near.insert(Rule::HiddenPages);
        }
    } else if lines().any(RecordedLine::is_from_a_timer) {
        near.merge(used(&ACTING_ON_TIMERS));
    } else if matches!(between, Rule::PromiseJobs | Rule::PromiseResolution | Rule::Await) {
        near.merge(used(&MAKING_PROMISES));
    }

    let narrow = |rules: RuleSet| NARROWEST_FIRST.iter().copied().filter(move |rule| rules.contains(*rule));
    let mut ranked: IndexSet<Rule> = narrow(near).collect();
    // Lines that change places within one callback point to something that it calls.
    if between != Rule::RunToCompletion || !is_unplaced {
        ranked.insert(between);
    }
    ranked.extend(narrow(far));
    ranked.extend(near.iter().chain(far.iter()).filter(|rule| *rule != Rule::RunToCompletion));
    ranked.insert(between);
    // An executor that does not say what queued what may hide any rule behind a callback.
    if lines().any(|line| line.recording.made_by.is_empty()) {
        ranked.extend(lines().flat_map(|line| line.rules_of_callbacks().iter()));
        ranked.extend([Rule::PromiseJobs, Rule::RunToCompletion]);
    }
    ranked
}
