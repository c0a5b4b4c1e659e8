//! One run of one program, judged by the model.

use loopcheck_core::{Divergence, Engine, Judgement, Outcome, Program, RuleSet, RunError, RunOptions};

use crate::ModelPool;

#[derive(Debug, Clone)]
pub(super) enum JudgedRun {
    Permitted {
        outcome: Outcome,
        rules: RuleSet,
    },
    Forbidden {
        outcome: Outcome,
        divergence: Divergence,
    },
    /// The engine lacks something.
    Unsupported(String),
    /// The model does.
    Unmodelled(String),
    Inconclusive(String),
    Error(String),
}

impl JudgedRun {
    pub fn run(engine: &dyn Engine, model: &ModelPool, program: &Program, options: RunOptions) -> JudgedRun {
        let outcome = match engine.run(program, &options) {
            Ok(outcome) => outcome,
            Err(RunError::Unsupported(reason)) => return JudgedRun::Unsupported(reason),
            Err(RunError::Limit { reason, .. }) => return JudgedRun::Inconclusive(reason),
            Err(RunError::Failed(reason)) => return JudgedRun::Error(reason),
        };
        match model.allows(program, engine.info().host, &outcome.log, Some(outcome.end)) {
            Ok(Judgement::Permitted { rules, .. }) => JudgedRun::Permitted { outcome, rules },
            Ok(Judgement::Forbidden(divergence)) => JudgedRun::Forbidden { outcome, divergence },
            Ok(Judgement::Unsupported { reason }) => JudgedRun::Unmodelled(reason),
            Ok(Judgement::Inconclusive { reason }) => JudgedRun::Inconclusive(reason),
            Err(error) => JudgedRun::Error(error.to_string()),
        }
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        match self {
            JudgedRun::Forbidden { divergence, .. } => Some(divergence),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            JudgedRun::Permitted { outcome, .. } | JudgedRun::Forbidden { outcome, .. } => Some(outcome),
            _ => None,
        }
    }
}
