//! The rules of the hosts that are a part of `browser`.

use super::catalogue::Rule;

/// Those that ECMA-262 itself lays down.
pub(super) const ECMASCRIPT: &[Rule] = &[
    Rule::RunToCompletion,
    Rule::PromiseJobs,
    Rule::Await,
    Rule::PromiseResolution,
    Rule::PromiseFinally,
    Rule::PromiseCombinators,
    Rule::AsyncGenerators,
    Rule::AsyncIteration,
    Rule::ModuleEvaluation,
];

/// Those that the [minimum common web API](https://min-common-api.proposal.wintertc.org/) adds. It
/// takes each of its APIs as the web standard defines it, and with them the rules of their order.
pub(super) const WINTERTC: &[Rule] = &[
    Rule::AbortSignals,
    Rule::MinimumDelay,
    Rule::WebStreamReads,
    Rule::WebStreamWrites,
    Rule::WebStreamPipes,
    Rule::TaskSources,
    Rule::MicrotaskCheckpoint,
    Rule::RejectionEvents,
    Rule::ErrorReporting,
    Rule::EventDispatch,
    Rule::MessageOrder,
    Rule::TimerConversion,
    Rule::TimerNesting,
    Rule::TimerOrder,
    Rule::IntervalRearm,
    Rule::FetchTasks,
];
