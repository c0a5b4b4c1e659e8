//! A program's logs on one host, each with a schedule to step through.

use std::time::Instant;

use loopcheck_core::{Completeness, Host, MaxStall, ORDINARY_STALL_MS, Program, Trace};
use loopcheck_hosted::node::Invocation;
use loopcheck_model::{ExploreOptions, TraceOptions};
use loopcheck_reports::HostLogs;
use rayon::prelude::*;

use crate::{Executor, ModelError, ModelPool};

/// The ordinary logs and, if they can all be found too, those that need a stall. The first
/// `most_traces` get a trace, but none is started once they have taken the time for one answer.
pub fn traced_logs(
    model: &ModelPool,
    program: &Program,
    host: Host,
    most_traces: usize,
) -> Result<HostLogs, ModelError> {
    // One thread finds the same schedules every time, so a link to a step outlasts its page.
    let explore = |max_stall| {
        let options = ExploreOptions { max_stall, explain: false, threads: 1 };
        model.explore_schedules(program, host, options, most_traces)
    };
    let (mut exploration, mut schedules) = explore(MaxStall::ORDINARY)?;
    let mut with_every_stall = exploration.more_with_stalls == Some(false);
    if !with_every_stall && exploration.status == Completeness::Complete {
        let with_stalls = explore(MaxStall::Any)?;
        if with_stalls.0.status == Completeness::Complete {
            (exploration, schedules) = with_stalls;
            with_every_stall = true;
        }
    }

    let longest_stall_ms =
        exploration.outcomes.iter().map(|log| log.stall_ms).fold(ORDINARY_STALL_MS, u32::max);
    let has_several = exploration.outcomes.len() > 1;
    let options = TraceOptions { try_choices_within_ms: has_several.then_some(longest_stall_ms) };
    let executor = Executor::named(&exploration.executor);
    let start = Instant::now();
    let traces = schedules.par_iter().zip(&exploration.outcomes).map(|(schedule, log)| {
        if start.elapsed() > model.limits().timeout {
            return Ok(None);
        }
        let traced =
            model.trace_schedule(program, host, executor, &Invocation::default(), schedule, options)?;
        // A program that reads the machine's state may not do the same again.
        Ok(traced.ok().filter(|trace| trace.result.outcome == log.outcome))
    });
    let traces: Vec<_> = traces.collect::<Result<_, ModelError>>()?;
    let traces = traces.into_iter().flatten().collect();
    Ok(with_traces(HostLogs { with_every_stall, ..HostLogs::new(host, exploration) }, traces, executor))
}

/// Adds the traces that `executor` made.
pub(crate) fn with_traces(logs: HostLogs, traces: Vec<Trace>, executor: Executor) -> HostLogs {
    let is_on_chromium = executor == Executor::Real && !logs.host.is_node();
    HostLogs { traces, shows_every_await: !is_on_chromium, ..logs }
}
