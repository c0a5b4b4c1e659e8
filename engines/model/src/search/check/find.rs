//! Searching for one schedule of a kind, under each set of values that the clock and chance may give.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
};

use loopcheck_core::{Coverage, End};

use super::ending::{Ending, Predicate};
use crate::{
    checked::CheckOptions,
    event_loop::EventLoop,
    executor::{DeclaredTest, Executor, Stop},
    sampling::{Sample, SampleKind, Sampled, Variant},
    search::{
        budget::{Budget, limit_reached},
        history::Witness,
        traversal::{Plan, Visitor, traverse},
        variance::first_open_sample,
        walk::{Scope, Walker},
    },
};

pub(super) struct Finder<'a, L: EventLoop> {
    pub executor: &'a dyn Executor<L>,
    pub options: CheckOptions,
    pub on_schedule: &'a (dyn Fn() + Sync),
}

pub(super) struct Found<L: EventLoop> {
    pub witness: Option<Witness<L>>,
    /// Why there may be one that was not found.
    pub stop: Option<Stop>,
    /// Whether every schedule ran, under every set of values that was to be tried.
    pub is_whole: bool,
    pub coverage: Coverage,
    /// How many sets of values were tried.
    pub samples: usize,
    sampled: Sampled,
    /// A sample of which a runtime has more values than can be tried.
    open: Option<Sample>,
    /// Those of the first schedule.
    pub tests: Vec<DeclaredTest>,
    /// A hash of all the schedules and their delays, whatever order they were tried in.
    digest: u64,
}

impl<L: EventLoop> Default for Found<L> {
    fn default() -> Self {
        Found {
            witness: None,
            stop: None,
            is_whole: true,
            coverage: Coverage::default(),
            samples: 1,
            sampled: Sampled::default(),
            open: None,
            tests: Vec::new(),
            digest: 0,
        }
    }
}

/// Ends a traversal at the first schedule that is wanted.
struct Matcher<'a, L: EventLoop> {
    finder: &'a Finder<'a, L>,
    is_wanted: Predicate<'a>,
    found: Mutex<Found<L>>,
}

impl<L: EventLoop> Finder<'_, L> {
    /// Looks under the plan's own values alone.
    pub fn find_as_planned(&self, plan: Plan, budget: &Budget, is_wanted: Predicate) -> Found<L> {
        let matcher = Matcher { finder: self, is_wanted, found: Mutex::default() };
        let traversed = traverse(self.executor, plan, budget, &matcher);
        let found = std::mem::take(&mut *matcher.found());
        Found {
            is_whole: traversed.stop.is_none(),
            stop: traversed.stop,
            coverage: traversed.coverage,
            ..found
        }
    }

    /// Looks under the usual values, and then under others of each kind that the program took.
    pub fn find(&self, plan: Plan, budget: &Budget, is_wanted: Predicate) -> Found<L> {
        // One schedule tells whether time has to be kept for other values.
        let first =
            self.find_as_planned(Plan { max_departures: Some(0), ..plan }, &budget.part(1), is_wanted);
        if first.witness.is_some() {
            return first;
        }
        let parts = if self.variants(&first.sampled).is_empty() { 1 } else { 2 };
        let mut found = self.find_as_planned(plan, &budget.part(parts), is_wanted);
        budget.count(found.coverage.schedules);

        let mut changed_by = None;
        let mut tried = Vec::new();
        while found.witness.is_none() {
            let mut untried = self.variants(&found.sampled);
            untried.retain(|(variant, _)| !tried.contains(variant));
            let Some(&(variant, kind)) = untried.first() else { break };
            let plan = Plan { scope: Scope { variant, ..plan.scope }, ..plan };
            let other = self.find_as_planned(plan, &budget.part(untried.len()), is_wanted);
            budget.count(other.coverage.schedules);
            if other.digest != found.digest {
                changed_by.get_or_insert(kind);
            }
            found.merge(other);
            tried.push(variant);
        }

        let open = changed_by.and_then(|kind| found.sampled.get(kind)).or(found.open.as_ref());
        if let Some(sample) = open.filter(|_| self.options.max_samples.is_none()) {
            let samples = found.samples;
            found.stop.get_or_insert(Stop::Incomplete(format!(
                "it takes {sample}, and only {samples} sets of values were tried (--max-samples {samples} accepts that)"
            )));
        }
        found
    }

    /// The values to try besides the usual ones.
    fn variants(&self, sampled: &Sampled) -> Vec<(Variant, SampleKind)> {
        let kinds = sampled.iter().map(|sample| sample.kind);
        let kinds = kinds.filter(|kind| matches!(kind, SampleKind::Clock | SampleKind::Chance));
        let of_kind = |kind| {
            Variant::others(kind, self.options.max_stall)
                .into_iter()
                .map(move |variant| (storable(variant), kind))
        };
        // The usual values count as one set.
        let most = self.options.max_samples.map_or(usize::MAX, |most| most.saturating_sub(1));
        kinds.flat_map(of_kind).take(most).collect()
    }
}

/// The same, with so few digits that any JSON parser reads them back exactly.
fn storable(variant: Variant) -> Variant {
    if variant.chance == Variant::default().chance {
        return variant;
    }
    let shortened = |number: f64| (number * 1e12).floor() / 1e12;
    Variant { chance: (shortened(variant.chance.0), shortened(variant.chance.1)), ..variant }
}

impl<L: EventLoop> Found<L> {
    /// Takes in a search under other values.
    fn merge(&mut self, other: Found<L>) {
        self.coverage.schedules += other.coverage.schedules;
        if !other.is_whole {
            let within = other.coverage.whole_within;
            self.coverage.whole_within =
                if self.is_whole { within } else { within.min(self.coverage.whole_within) };
        }
        self.is_whole &= other.is_whole;
        self.samples += 1;
        self.stop = self.stop.take().or(other.stop);
        self.open = self.open.take().or(other.open);
        self.witness = other.witness;
        self.sampled.merge(&other.sampled);
    }
}

impl<L: EventLoop> Matcher<'_, L> {
    fn found(&self) -> MutexGuard<'_, Found<L>> {
        self.found.lock().expect("no thread panics while it holds the lock")
    }
}

impl<L: EventLoop> Visitor<L> for Matcher<'_, L> {
    fn visit(&self, walker: &mut Walker<L>, end: End) -> Result<ControlFlow<()>, Stop> {
        if !(self.is_wanted)(&Ending::new(&walker.history, end, walker.stays_open)) {
            return match limit_reached(end, walker.executor.subject().limits) {
                Some(reason) => Err(Stop::Incomplete(reason)),
                None => Ok(ControlFlow::Continue(())),
            };
        }
        let Some(witness) = walker.witness(end)? else { return Ok(ControlFlow::Continue(())) };
        self.found().witness.get_or_insert(witness);
        Ok(ControlFlow::Break(()))
    }

    fn leave(&self, walker: &Walker<L>) {
        (self.finder.on_schedule)();
        let mut found = self.found();
        if found.tests.is_empty() {
            found.tests = walker.history.items().iter().flat_map(|entry| &entry.ran.tests).cloned().collect();
        }
        found.open = found.open.take().or_else(|| first_open_sample(&walker.history));
        let mut hasher = DefaultHasher::new();
        for entry in walker.history.items() {
            found.sampled.merge(&entry.ran.sampled);
            entry.command.hash(&mut hasher);
            for effect in entry.ran.effects() {
                L::delay_in(effect).hash(&mut hasher);
            }
        }
        found.digest = found.digest.wrapping_add(hasher.finish());
    }

    fn goes_on_after(&self, _stop: &Stop) -> bool {
        true
    }
}
