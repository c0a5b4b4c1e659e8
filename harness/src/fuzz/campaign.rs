//! Many programs, in parallel, and what came of them.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use loopcheck_core::{Divergence, Engine, Program, RuleSet};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{
    cause::Cause,
    compared::{self, Pair},
    finding::{self, Finding, Reference},
    generate::Generator,
    judged_run::JudgedRun,
    known::KnownCause,
    reduce::{Reducer, Reproduction},
    tree::Tree,
    variant,
};
use crate::{
    Case, ModelPool,
    diff::{DiffVerdict, Standing},
    interrupt,
};

/// How often a finding is run, to say how often it shows.
const MEASURED_RUNS: u32 = 10;

/// Each run of a program that never ends takes the whole timeout.
const MEASURED_RUNS_OF_A_RUNAWAY: u32 = 2;

/// An engine that fails this often, with no log in between, is not going to work.
const MOST_ERRORS_IN_A_ROW: u32 = 5;

/// A search for the bugs of one engine.
pub struct Fuzzer<'a> {
    /// What is tested.
    pub engine: &'a dyn Engine,
    /// A runtime that is taken to be right. It judges the programs that the model cannot run, and
    /// runs each finding too, for the note.
    pub reference: Option<&'a dyn Engine>,
    /// What judges its logs.
    pub model: &'a ModelPool,
    /// What makes the programs, for the engine's host.
    pub generator: Generator,
    /// Which series of programs.
    pub seed: u64,
    /// Which programs of that series.
    pub indices: Range<u64>,
    /// When to stop, even with programs left.
    pub deadline: Option<Instant>,
    /// What to set aside.
    pub known: Vec<KnownCause>,
}

/// What came of the programs so far. Each counts in one place.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    /// How many ran.
    pub programs: u64,
    /// How many of them the reference judged, in place of the model. These count below as well.
    pub compared: u64,
    /// Those whose log was permitted.
    pub permitted: u64,
    /// Those whose log was forbidden, by cause, in the order found.
    pub groups: Vec<Group>,
    /// Those whose log was forbidden for a known cause, by the id of the case that shows it.
    pub known: BTreeMap<String, u64>,
    /// Those that the engine or the model lacks something for, by reason.
    pub unsupported: BTreeMap<String, u64>,
    /// Those that hit a bound, by reason.
    pub inconclusive: BTreeMap<String, u64>,
    /// Those that the engine could not run, by reason.
    pub errors: BTreeMap<String, u64>,
    /// The rules that the permitted logs reached.
    pub rules: RuleSet,
    errors_in_a_row: u32,
}

/// The programs that share a cause.
#[derive(Debug, Clone)]
pub struct Group {
    /// The first of them.
    pub finding: Finding,
    /// How many there are.
    pub programs: u64,
    /// The number of an earlier group that is likely the same bug, reached another way.
    pub variant_of: Option<usize>,
}

/// What one program adds to the summary.
enum Contribution {
    Permitted(RuleSet),
    Unsupported(String),
    Inconclusive(String),
    Error(String),
    Known(String),
    Repeat(Cause),
    New(Box<Finding>),
}

impl Fuzzer<'_> {
    /// Runs the programs on rayon's threads, and shows `progress` the summary after each.
    pub fn run(&self, progress: impl FnMut(&Summary) + Send) -> Summary {
        let campaign = Campaign {
            fuzzer: self,
            reducer: Reducer::new(self.engine, self.model),
            summary: Mutex::default(),
        };
        let progress = Mutex::new(progress);
        self.indices.clone().take_while(|_| !campaign.is_over()).par_bridge().for_each(|index| {
            let contribution = campaign.examine(index);
            // Whatever was running at a signal was cut short.
            if !interrupt::is_requested() {
                let mut summary = campaign.summary();
                summary.add(contribution);
                progress.lock().unwrap_or_else(PoisonError::into_inner)(&summary);
            }
        });
        campaign.summary.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Campaign<'a> {
    fuzzer: &'a Fuzzer<'a>,
    reducer: Reducer<'a>,
    summary: Mutex<Summary>,
}

impl Campaign<'_> {
    fn summary(&self) -> MutexGuard<'_, Summary> {
        self.summary.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_over(&self) -> bool {
        interrupt::is_requested()
            || self.fuzzer.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.summary().errors_in_a_row >= MOST_ERRORS_IN_A_ROW
    }

    fn examine(&self, index: u64) -> Contribution {
        let tree = self.fuzzer.generator.tree(self.fuzzer.seed, index);
        // Engines vary how they start from one attempt to the next.
        match self.reducer.run(&tree.program(), index as u32) {
            run @ JudgedRun::Forbidden { .. } => {
                let reproduction = Reproduction { tree, judged_runs: vec![run], is_shrunk: false };
                self.classify(index, self.reducer.shrink(reproduction, || self.is_over()))
            }
            JudgedRun::Permitted { mut rules, .. } => {
                rules.merge(tree.language_rules());
                Contribution::Permitted(rules)
            }
            JudgedRun::Unsupported(reason) => Contribution::Unsupported(reason),
            JudgedRun::Unmodelled(reason) => match self.fuzzer.reference {
                Some(reference) if compared::library_rule(&tree.program(), tree.host).is_some() => {
                    let contribution = self.compare(index, &tree, reference);
                    if !interrupt::is_requested() {
                        self.summary().compared += 1;
                    }
                    contribution
                }
                _ => Contribution::Unsupported(format!("the model: {reason}")),
            },
            JudgedRun::Inconclusive(reason) => Contribution::Inconclusive(reason),
            JudgedRun::Error(reason) => Contribution::Error(reason),
        }
    }

    fn classify(
        &self,
        index: u64,
        Reproduction { tree, mut judged_runs, is_shrunk }: Reproduction,
    ) -> Contribution {
        let (program, engine) = (tree.program(), self.fuzzer.engine.info().clone());
        let divergence = judged_runs
            .last()
            .and_then(JudgedRun::divergence)
            .expect("a reproduction ends in a forbidden log")
            .clone();
        let cause = Cause::new(divergence.rule, &program, engine.host);
        if let Some(contribution) = self.recognise(&cause, &divergence) {
            return contribution;
        }
        let ends = judged_runs.iter().filter_map(JudgedRun::outcome).all(|outcome| !outcome.end.is_runaway());
        let runs = if ends { MEASURED_RUNS } else { MEASURED_RUNS_OF_A_RUNAWAY };
        let attempts = judged_runs.len() as u32..runs;
        judged_runs.extend(attempts.map(|attempt| self.reducer.run(&program, attempt)));
        let reference = self.fuzzer.reference.and_then(|reference| self.run_on(reference, &program));
        let case = Case {
            title: finding::claim(&divergence),
            rules: vec![cause.rule],
            ..finding::case_of(program, engine.host, self.fuzzer.model)
        };
        let observed = finding::tally(&judged_runs);
        Contribution::New(Box::new(Finding {
            index,
            engine,
            cause,
            case,
            observed,
            reference,
            disturbed_runs: None,
            divergence,
            is_shrunk,
        }))
    }

    /// What a finding adds, if a baseline lists its cause or an earlier finding has it.
    fn recognise(&self, cause: &Cause, divergence: &Divergence) -> Option<Contribution> {
        let Fuzzer { known, model, .. } = self.fuzzer;
        let resembling = || known.iter().find(|known| known.resembles(cause, divergence, model));
        if let Some(known) = known.iter().find(|known| known.covers(cause)).or_else(resembling) {
            return Some(Contribution::Known(known.case.clone()));
        }
        let is_repeat = self.summary().groups.iter().any(|group| group.finding.cause == *cause);
        is_repeat.then(|| Contribution::Repeat(cause.clone()))
    }

    /// Judges a program by what the reference prints.
    fn compare(&self, index: u64, tree: &Tree, reference: &dyn Engine) -> Contribution {
        let pair = Pair { engine: self.fuzzer.engine, reference, limits: self.fuzzer.model.limits() };
        let screening = pair.screen(&tree.program());
        let own = &screening.engines[0];
        let reason = own.reason.clone().unwrap_or_default();
        match screening.verdict() {
            DiffVerdict::Alike if own.logs.iter().all(|log| log.standing == Some(Standing::Shared)) => {
                Contribution::Permitted(tree.language_rules())
            }
            DiffVerdict::Alike => {
                Contribution::Inconclusive("a log came too seldom to tell it from chance".into())
            }
            DiffVerdict::Unsupported => Contribution::Unsupported(reason),
            DiffVerdict::Inconclusive => Contribution::Inconclusive(reason),
            DiffVerdict::Error => Contribution::Error(reason),
            DiffVerdict::Differs => {
                let shrunk = pair.shrink(tree, || self.is_over());
                // Shrinking takes few runs, and can slip from a bug into a mere race.
                self.confirm(index, shrunk, !self.is_over(), pair)
                    .or_else(|| self.confirm(index, tree.clone(), false, pair))
                    .unwrap_or_else(|| {
                        Contribution::Inconclusive(
                            "a log seemed to differ, but more runs did not confirm that".into(),
                        )
                    })
            }
        }
    }

    /// The finding that `tree` shows, if it shows one.
    fn confirm(&self, index: u64, tree: Tree, is_shrunk: bool, pair: Pair<'_>) -> Option<Contribution> {
        let (program, host) = (tree.program(), tree.host);
        // What is left of the program may be within the model's reach.
        match self.reducer.run(&program, 0) {
            run @ JudgedRun::Forbidden { .. } => {
                return Some(self.classify(index, Reproduction { tree, judged_runs: vec![run], is_shrunk }));
            }
            JudgedRun::Unmodelled(_) => {}
            _ => return None,
        }
        let rule = compared::library_rule(&program, host)?;
        let comparison = pair.compare(&program);
        let divergence = compared::divergence(&comparison, rule)?;
        if let Some(contribution) = self.recognise(&Cause::new(rule, &program, host), &divergence) {
            return Some(contribution);
        }
        Some(match pair.finding(index, program, &comparison, divergence, is_shrunk) {
            Ok(finding) => Contribution::New(Box::new(finding)),
            Err(reason) => Contribution::Inconclusive(reason),
        })
    }

    fn run_on(&self, reference: &dyn Engine, program: &Program) -> Option<Reference> {
        let reducer = Reducer::new(reference, self.fuzzer.model);
        let judged_runs = (0..MEASURED_RUNS).map(|attempt| reducer.run(program, attempt));
        let observed =
            finding::tally(&judged_runs.take_while(|run| run.outcome().is_some()).collect::<Vec<_>>());
        (!observed.is_empty()).then(|| Reference { engine: reference.info().clone(), observed })
    }
}

impl Summary {
    /// The groups that are no variant of another, with their numbers.
    pub fn originals(&self) -> impl Iterator<Item = (usize, &Group)> {
        self.groups.iter().enumerate().filter(|(_, group)| group.variant_of.is_none())
    }

    fn add(&mut self, contribution: Contribution) {
        let count = |counts: &mut BTreeMap<String, u64>, key| *counts.entry(key).or_default() += 1;
        self.programs += 1;
        let is_error = matches!(contribution, Contribution::Error(_));
        self.errors_in_a_row = if is_error { self.errors_in_a_row + 1 } else { 0 };
        match contribution {
            Contribution::Permitted(rules) => {
                self.permitted += 1;
                self.rules.merge(rules);
            }
            Contribution::Unsupported(reason) => count(&mut self.unsupported, reason),
            Contribution::Inconclusive(reason) => count(&mut self.inconclusive, reason),
            Contribution::Error(reason) => count(&mut self.errors, reason),
            Contribution::Known(case) => count(&mut self.known, case),
            Contribution::Repeat(cause) => {
                if let Some(group) = self.group_with(&cause) {
                    group.programs += 1;
                }
            }
            Contribution::New(finding) => match self.group_with(&finding.cause) {
                // Another thread has found the same cause meanwhile.
                Some(group) => group.programs += 1,
                None => {
                    let originals = self.originals().map(|(number, group)| (number, &group.finding));
                    let variant_of = variant::original_of(&finding, originals);
                    self.groups.push(Group { finding: *finding, programs: 1, variant_of });
                }
            },
        }
    }

    fn group_with(&mut self, cause: &Cause) -> Option<&mut Group> {
        self.groups.iter_mut().find(|group| group.finding.cause == *cause)
    }
}
