//! Which of Node's rules decides between two kinds of callback.

use loopcheck_core::{End, Rule, RuleScope};

fn is_timer(rule: Rule) -> bool {
    matches!(rule, Rule::TimerLists | Rule::IntervalRestart)
}

fn is_microtask(rule: Rule) -> bool {
    rule.scope() == RuleScope::Language && rule != Rule::RunToCompletion
}

fn is_drained(rule: Rule) -> bool {
    is_microtask(rule) || rule == Rule::TickDrain
}

pub(super) fn rule_of_end(end: End) -> Rule {
    match end {
        End::Idle | End::Exit { .. } => Rule::ProcessExit,
        End::Starved => Rule::TickDrain,
        End::Hung => Rule::RunToCompletion,
        End::Endless => Rule::LoopPhases,
    }
}

pub(super) fn rule_that_permits(rivals: &[Rule]) -> Rule {
    if rivals.contains(&Rule::ThreadPool) {
        Rule::ThreadPool
    } else if rivals.len() > 1 && rivals.iter().all(|rule| *rule == Rule::SocketPolling) {
        Rule::SocketPolling
    } else if rivals.len() > 1 && rivals.iter().copied().all(is_timer) {
        Rule::TimerClock
    } else {
        Rule::LoopPhases
    }
}

pub(super) fn rule_that_forbids(due: Option<Rule>, found: Option<Rule>) -> Rule {
    match (due, found) {
        (None, found) => found.filter(|rule| !is_drained(*rule)).unwrap_or(Rule::ProcessExit),
        (Some(Rule::EntryPoint), _) => Rule::RunToCompletion,
        (Some(due), None) => due,
        (Some(due), Some(found)) if due == found => due,
        // What was overtaken is likelier to have been late than the other to have been early.
        (Some(due), Some(found)) if is_microtask(due) && is_microtask(found) => due,
        (Some(due), Some(found)) if is_drained(due) && is_timer(found) => Rule::TimerDrain,
        (Some(due), Some(_)) if is_drained(due) => Rule::TickDrain,
        (Some(due), Some(found)) if is_timer(due) && is_timer(found) => Rule::IntervalRestart,
        (Some(due), Some(found)) => {
            let special = [
                Rule::UnhandledRejections,
                Rule::UncaughtExceptions,
                Rule::ProcessExit,
                Rule::CloseCallbacks,
                Rule::PendingCallbacks,
            ];
            let plain = if is_drained(found) { due } else { Rule::LoopPhases };
            special.into_iter().find(|rule| [due, found].contains(rule)).unwrap_or(plain)
        }
    }
}
