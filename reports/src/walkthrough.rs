//! The steps of a right order, up to where an engine's log parts from it.

use loopcheck_core::{Outcome, Queue, Rule, Trace};
use serde::{Deserialize, Serialize};

use crate::shared_lines;

/// The steps that are kept, counting back from the parting. This bounds the size of results and reports.
const MOST_STEPS: usize = 100;

/// The items that are kept of each queue.
const MOST_WAITING: usize = 6;

/// How the model reaches a permitted log, as far as the first line that a failing engine got wrong.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walkthrough {
    /// The whole permitted log.
    pub right: Outcome,
    /// How many steps are left out before the first of `steps`.
    pub skipped: usize,
    /// The last one prints the first line that differs, or ends the run.
    pub steps: Vec<WalkthroughStep>,
}

/// One thing that happens, with the state just after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkthroughStep {
    /// One plain sentence.
    pub say: String,
    /// The rule by which it happens.
    pub rule: Rule,
    /// The current line of the program, from 1.
    pub line: Option<u32>,
    /// How many lines have been printed so far.
    pub printed: usize,
    /// The name and the items of each queue that is not empty.
    pub waiting: Vec<(String, Vec<String>)>,
}

impl Walkthrough {
    /// The part of `trace` that leads to its first difference from `wrong`.
    pub fn new(trace: Trace, wrong: &Outcome) -> Self {
        let right = trace.result.outcome;
        let shared = shared_lines(&right, wrong);
        let (mut steps, mut printed) = (Vec::new(), 0);
        for step in trace.steps {
            printed += step.printed.len();
            let waiting = step.queues.into_iter().filter(|queue| !queue.items.is_empty()).map(shorten);
            steps.push(WalkthroughStep {
                say: step.say,
                rule: step.rule,
                line: step.line,
                printed,
                waiting: waiting.collect(),
            });
            if printed > shared {
                break;
            }
        }
        let skipped = steps.len().saturating_sub(MOST_STEPS);
        Self { right, skipped, steps: steps.split_off(skipped) }
    }
}

fn shorten(Queue { name, mut items, .. }: Queue) -> (String, Vec<String>) {
    if items.len() > MOST_WAITING {
        let rest = items.split_off(MOST_WAITING - 1);
        items.push(format!("and {} more", rest.len()));
    }
    (name, items)
}
