//! Looking for a schedule that fails, and saying what makes it fail.

mod ending;
mod find;
mod race;
mod shrink;
mod steer;

use loopcheck_core::{Completeness, Limits, MaxStall};

use super::{
    budget::Budget,
    history::Witness,
    traversal::{Plan, Strategy},
    walk::{Scope, record},
};
use crate::{
    checked::{CheckOptions, Checked, Diagnosis, Failure},
    event_loop::{Command, EventLoop, LoopStep},
    executor::{Executor, Stop},
    recording::Recording,
    sampling::{SampleKind, Variant},
    schedule::Schedule,
};
use ending::Ending;
use find::Finder;
use steer::{Steered, Steering};

/// Stands for no bound. Under a bound lateness is counted, which tells what the usual schedule is.
const ANY_STALL: MaxStall = MaxStall::Ms(u32::MAX);

/// Schedules spent on each step of explaining a failure.
const SCHEDULES_TO_EXPLAIN: usize = 400;

/// `on_schedule` is called for each schedule that is tried.
pub(crate) fn check<L: EventLoop>(
    executor: &dyn Executor<L>,
    options: CheckOptions,
    on_schedule: &(dyn Fn() + Sync),
) -> Checked {
    let max_stall = options.max_stall.min(ANY_STALL);
    let plan = Plan {
        threads: options.threads,
        max_departures: options.max_departures,
        shard: options.shard,
        ..Plan::new(Scope::within(max_stall), Strategy::Nearest)
    };
    let limits = Limits { timeout: options.timeout, ..executor.subject().limits };
    let finder = Finder { executor, options, on_schedule };
    let found = finder.find(plan, &Budget::new(limits), &|ending| ending.fails(options));
    let status = match found.stop {
        Some(Stop::Unsupported(what)) if found.witness.is_none() => Completeness::Unsupported(what),
        Some(Stop::Incomplete(reason)) if found.witness.is_none() => Completeness::Incomplete(reason),
        _ => Completeness::Complete,
    };
    let failure =
        found.witness.map(|witness| explain(&finder, Plan { shard: None, ..plan }, limits, witness));
    Checked { status, coverage: found.coverage, samples: found.samples, tests: found.tests, failure }
}

fn explain<L: EventLoop>(finder: &Finder<L>, plan: Plan, limits: Limits, witness: Witness<L>) -> Failure {
    let (executor, budget) = (finder.executor, Budget::new(limits));
    let wanted = Ending::of(&witness);
    let fails_alike = |ending: &Ending| *ending == wanted;
    let aside = || budget.aside(SCHEDULES_TO_EXPLAIN);

    let (witness, may_need_less) = shrink::stall(finder, plan, &aside(), witness, &fails_alike);
    let steering = Steering { executor, scope: Scope { variant: witness.variant, ..plan.scope } };
    let failing = shrink::departures(steering, &aside(), witness, &fails_alike);
    let failing = shrink::clock_lateness(steering, &aside(), failing, &fails_alike);
    let recording = record(executor, &failing.witness);
    let (diagnosis, passing_variant) = diagnose(finder, plan, &budget, &failing, &recording);

    let witness = &failing.witness;
    let other_variant = passing_variant.filter(|variant| *variant != witness.variant);
    let usual = Some(Variant::default()).filter(|usual| *usual != witness.variant);
    Failure {
        schedule: Schedule { labels: labels(witness, &recording), ..witness.schedule() },
        result: witness.result(),
        stderr: witness.history.items().iter().map(|entry| entry.ran.stderr.as_str()).collect(),
        may_need_less,
        departures: failing.departures().len(),
        needs: other_variant.or(usual).map(|other| needs(witness, other)),
        diagnosis,
    }
}

fn labels<L: EventLoop>(witness: &Witness<L>, recording: &Recording) -> Vec<String> {
    let label = |command: &L::Command| {
        if command.is_continuation() {
            String::new()
        } else {
            recording.rival(&LoopStep::Run(command.clone()))
        }
    };
    witness.history.items().iter().map(|entry| label(&entry.command)).collect()
}

/// Also gives the values under which a schedule passed.
fn diagnose<L: EventLoop>(
    finder: &Finder<L>,
    plan: Plan,
    budget: &Budget,
    failing: &Steered<L>,
    recording: &Recording,
) -> (Diagnosis, Option<Variant>) {
    let variant = failing.witness.variant;
    let passes = |ending: &Ending| ending.passes(finder.options);
    let steering = Steering { executor: finder.executor, scope: Scope { variant, ..plan.scope } };
    if let Some(passing) =
        race::nearest_passing(steering, &budget.aside(SCHEDULES_TO_EXPLAIN), failing, &passes)
    {
        return (race::between(finder.executor, &failing.witness, recording, &passing), Some(variant));
    }
    let found = finder.find(Plan { max_departures: None, ..plan }, &budget.part(2), &passes);
    match found.witness {
        Some(passing) if passing.variant == variant => {
            (race::between(finder.executor, &failing.witness, recording, &passing), Some(variant))
        }
        Some(passing) => (Diagnosis::Values, Some(passing.variant)),
        None if found.is_whole => (Diagnosis::Broken, None),
        None => (Diagnosis::NonePassed { schedules: found.coverage.schedules }, None),
    }
}

/// In what the values of a failing schedule differ from `other`.
fn needs<L: EventLoop>(failing: &Witness<L>, other: Variant) -> String {
    let variant = failing.variant;
    let kind = if variant.chance == other.chance { SampleKind::Clock } else { SampleKind::Chance };
    let entries = failing.history.items();
    let place = entries.iter().find_map(|entry| entry.ran.sampled.get(kind)?.at.as_ref());
    let place = place.map_or(String::new(), |at| format!(" (first at {at})"));
    match kind {
        SampleKind::Chance => format!("random numbers that start with {}{place}", variant.chance.0),
        _ if variant.late_ms > 0 => {
            format!("each timer and each reading of the clock to come {} ms late{place}", variant.late_ms)
        }
        _ if variant.early_ms > 0 => {
            format!("a clock by which timers seem {} ms early, or its time of day{place}", variant.early_ms)
        }
        _ => format!("a punctual clock, or its time of day{place}"),
    }
}
