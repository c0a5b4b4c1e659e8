//! The loop in words: its queues, its turns, and the rules behind a fork or a forbidden line.

use loopcheck_core::{Rule, RuleScope};

use super::next::Next;
use crate::browser::protocol::Source;

pub(super) const WAITING: &str = "waiting";
pub(super) const TIMERS: &str = "timers";
pub(super) const SCHEDULER: &str = "scheduler";
pub(super) const IDLE: &str = "idle callbacks";
pub(super) const FRAMES: &str = "animation frames";

pub(super) const SOURCE_NAMES: [&str; 8] = [
    "parser",
    "page events",
    "window messages",
    "port messages",
    "broadcasts",
    "network",
    "intersections",
    "user input",
];

/// The queue under which a trace shows a source.
pub(super) fn queue_name(source: Source) -> &'static str {
    source_in_words(source).0
}

fn source_in_words(source: Source) -> (&'static str, Rule, &'static str) {
    let [parser, page, window, ports, broadcasts, network, intersections, input] = SOURCE_NAMES;
    match source {
        Source::Parser(_) => (parser, Rule::ScriptOrder, "The parser goes on."),
        Source::DomManipulation => {
            (page, Rule::TaskSources, "The loop picks the oldest of the page's events.")
        }
        Source::PostedMessage => (window, Rule::MessageOrder, "The loop picks the window's oldest message."),
        Source::Port(_) => (ports, Rule::MessageOrder, "The loop picks a port's oldest message."),
        Source::Broadcast => (broadcasts, Rule::MessageOrder, "The oldest broadcast arrives."),
        Source::Network(_) => (network, Rule::FetchTasks, "Something arrives from the network."),
        Source::OrderedScripts => {
            (network, Rule::ScriptOrder, "The next of the inserted scripts has arrived.")
        }
        Source::IntersectionObserver => (
            intersections,
            Rule::IntersectionObservers,
            "The loop picks the task that a frame queued for intersections.",
        ),
        Source::UserInteraction => (input, Rule::UserInput, "The user acts."),
    }
}

/// The phase, the rule and the sentence of one turn.
pub(super) fn turn(next: Next) -> (&'static str, Rule, &'static str) {
    match next {
        Next::Task(source, _) => source_in_words(source),
        Next::Scheduler => (
            SCHEDULER,
            Rule::SchedulerPriority,
            "The loop picks the oldest scheduler task of the highest priority.",
        ),
        Next::Timer(_) => {
            (TIMERS, Rule::TimerOrder, "A timer has waited its delay, and the loop picks its task.")
        }
        Next::Frame => (
            "rendering",
            Rule::RenderingOrder,
            "The screen is ready for a frame, and the loop picks that task.",
        ),
        Next::Layout => {
            ("rendering", Rule::ForcedLayout, "The browser needs geometry itself, and lays the page out.")
        }
        Next::IdleCallback => {
            (IDLE, Rule::IdleCallbacks, "The loop picks the next callback of the idle period.")
        }
        Next::IdleTimeout => (
            IDLE,
            Rule::IdleCallbacks,
            "The timeout of an idle callback has passed, so it need not wait for idleness.",
        ),
        Next::IdlePeriod => (IDLE, Rule::IdleCallbacks, "No task is runnable, so an idle period starts."),
    }
}

pub(super) fn rule_that_permits(rivals: &[Rule]) -> Rule {
    let any = |rule| rivals.contains(&rule);
    let only = |allowed: &[Rule]| !rivals.is_empty() && rivals.iter().all(|rule| allowed.contains(rule));
    // These rules state a freedom within their own kind of work.
    let own = [
        Rule::TimerOrder,
        Rule::FetchTasks,
        Rule::IdleCallbacks,
        Rule::ScriptOrder,
        Rule::IntersectionObservers,
    ];
    if let Some(rule) = own.into_iter().find(|rule| only(&[*rule])) {
        rule
    } else if any(Rule::IntervalRearm) && only(&[Rule::IntervalRearm, Rule::TimerOrder]) {
        Rule::IntervalRearm
    } else {
        // These state that their work races the rest.
        [Rule::UserInput, Rule::RenderingOrder, Rule::IdleCallbacks]
            .into_iter()
            .find(|rule| any(*rule))
            .unwrap_or(Rule::TaskSources)
    }
}

/// The kind of work that a rule places.
#[derive(Clone, Copy, PartialEq)]
enum WorkKind {
    /// Inside the code that caused it.
    Nested,
    Microtask,
    Frame,
    Timer,
    Task,
}

fn work_kind(rule: Rule) -> WorkKind {
    match rule {
        Rule::RunToCompletion
        | Rule::ModuleEvaluation
        | Rule::EventDispatch
        | Rule::ErrorReporting
        | Rule::AbortSignals
        | Rule::Dialogs
        | Rule::ForcedLayout => WorkKind::Nested,
        Rule::MutationObservers => WorkKind::Microtask,
        _ if rule.scope() == RuleScope::Language => WorkKind::Microtask,
        Rule::RenderingOrder | Rule::AnimationFrames | Rule::ResizeObservers | Rule::Paint => WorkKind::Frame,
        Rule::TimerOrder | Rule::TimerNesting | Rule::IntervalRearm => WorkKind::Timer,
        _ => WorkKind::Task,
    }
}

pub(super) fn rule_that_forbids(due: Option<Rule>, found: Option<Rule>) -> Rule {
    let (Some(due), Some(found)) = (due, found) else {
        return due.or(found).unwrap_or(Rule::RunToCompletion);
    };
    let either = |rule| due == rule || found == rule;
    let first_of = |rules: &[Rule]| rules.iter().copied().find(|rule| either(*rule));
    match (work_kind(due), work_kind(found)) {
        _ if due == found => due,
        (WorkKind::Microtask, WorkKind::Microtask) => due,
        (WorkKind::Nested, _) | (_, WorkKind::Nested) => first_of(&[
            Rule::Dialogs,
            Rule::ErrorReporting,
            Rule::ForcedLayout,
            Rule::AbortSignals,
            Rule::EventDispatch,
            Rule::ModuleEvaluation,
        ])
        .unwrap_or(Rule::RunToCompletion),
        (WorkKind::Microtask, _) => Rule::MicrotaskCheckpoint,
        // The microtask belongs to the end of the callback that was due.
        (_, WorkKind::Microtask) => due,
        (WorkKind::Frame, _) => Rule::RenderingOrder,
        (WorkKind::Timer, WorkKind::Timer) => {
            first_of(&[Rule::TimerNesting, Rule::IntervalRearm]).unwrap_or(Rule::TimerOrder)
        }
        (_, WorkKind::Frame) if due == Rule::IntersectionObservers => due,
        // Tasks of different sources race, so what was found must have had a condition to wait for.
        _ => found,
    }
}
