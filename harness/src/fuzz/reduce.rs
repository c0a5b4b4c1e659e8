//! From a forbidden log to a small program that shows it.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use loopcheck_core::{Engine, Program, Rule, RunOptions};

use super::{judged_run::JudgedRun, tree::Tree};
use crate::ModelPool;

/// The most runs that a program gets to show a bug that comes only now and then.
const MOST_RUNS: u32 = 12;

/// While shrinking, a runtime that never ends is given up on this soon. The result gets the full time.
pub(super) const SHRINKING_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Reducer<'a> {
    engine: &'a dyn Engine,
    model: &'a ModelPool,
    /// What shrinking has tried. Different findings pass through the same small programs.
    tried: Mutex<HashMap<String, Tried>>,
}

#[derive(Clone, Copy, Default)]
struct Tried {
    runs: u32,
    broken: Option<Rule>,
}

/// A program, and its runs, of which the last is forbidden.
pub(super) struct Reproduction {
    pub tree: Tree,
    pub judged_runs: Vec<JudgedRun>,
    /// Whether shrinking ran to its end.
    pub is_shrunk: bool,
}

impl<'a> Reducer<'a> {
    pub fn new(engine: &'a dyn Engine, model: &'a ModelPool) -> Self {
        Self { engine, model, tried: Mutex::default() }
    }

    pub fn run(&self, program: &Program, attempt: u32) -> JudgedRun {
        JudgedRun::run(self.engine, self.model, program, RunOptions { attempt, limits: self.model.limits() })
    }

    /// Runs `tree` until its log is forbidden, if it ever is.
    fn confirm(&self, tree: &Tree) -> Option<Reproduction> {
        let program = tree.program();
        let mut judged_runs = Vec::new();
        for attempt in 0..MOST_RUNS {
            let run = self.run(&program, attempt);
            let (is_forbidden, has_log) = (run.divergence().is_some(), run.outcome().is_some());
            judged_runs.push(run);
            if is_forbidden {
                return Some(Reproduction { tree: tree.clone(), judged_runs, is_shrunk: false });
            }
            if !has_log {
                break;
            }
        }
        None
    }

    /// Shrinks the program, unless its log is no longer forbidden when it is run again.
    pub fn shrink(&self, reproduction: Reproduction, is_over: impl Fn() -> bool) -> Reproduction {
        match self.smallest(&reproduction.tree, &is_over).and_then(|tree| self.confirm(&tree)) {
            Some(shrunk) => Reproduction { is_shrunk: !is_over(), ..shrunk },
            None => reproduction,
        }
    }

    fn smallest(&self, tree: &Tree, is_over: impl Fn() -> bool) -> Option<Tree> {
        let (rule, runs) = self.reproduce(&tree.program())?;
        let broken = |tree: &Tree| if is_over() { None } else { self.broken_rule(&tree.program(), runs) };
        // Holding to the rule keeps a rare bug from slipping into a common one. Once the program is
        // small, letting go of it brings the variants of one bug to the same program.
        let tree = tree.clone().shrink(|smaller| broken(smaller) == Some(rule));
        Some(tree.shrink(|smaller| broken(smaller).is_some()))
    }

    /// The rule that `program` breaks, and how many runs it takes to be fairly sure of seeing that.
    fn reproduce(&self, program: &Program) -> Option<(Rule, u32)> {
        const SIGHTINGS: usize = 3;
        let sighting = |attempt| Some((self.quick_run(program, attempt)?, attempt + 1));
        let sightings: Vec<_> = (0..MOST_RUNS).filter_map(sighting).take(SIGHTINGS).collect();
        let &(rule, runs) = sightings.last()?;
        Some(match sightings.len() {
            SIGHTINGS if runs as usize == SIGHTINGS => (rule, 1),
            SIGHTINGS => (rule, runs),
            _ => (rule, MOST_RUNS),
        })
    }

    fn broken_rule(&self, program: &Program, runs: u32) -> Option<Rule> {
        let key = format!("{program:?}");
        let all_tried = || self.tried.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tried = all_tried().get(&key).copied().unwrap_or_default();
        while tried.broken.is_none() && tried.runs < runs {
            tried = Tried { broken: self.quick_run(program, tried.runs), runs: tried.runs + 1 };
        }
        all_tried().insert(key, tried);
        tried.broken
    }

    fn quick_run(&self, program: &Program, attempt: u32) -> Option<Rule> {
        let mut limits = self.model.limits();
        // A hidden page's timers come once a second.
        if !program.hidden {
            limits.timeout = limits.timeout.min(SHRINKING_TIMEOUT);
        }
        let run = JudgedRun::run(self.engine, self.model, program, RunOptions { attempt, limits });
        run.divergence().map(|divergence| divergence.rule)
    }
}
