//! One run of one program, judged by the model.

use loopcheck_core::{Divergence, Engine, Judgement, Outcome, Program, RuleSet, RunError, RunOptions};

use crate::ModelPool;

#[derive(Debug, Clone)]
pub(super) enum Trial {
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

impl Trial {
    pub fn run(engine: &dyn Engine, model: &ModelPool, program: &Program, options: RunOptions) -> Trial {
        let outcome = match engine.run(program, &options) {
            Ok(outcome) => outcome,
            Err(RunError::Unsupported(reason)) => return Trial::Unsupported(reason),
            Err(RunError::Limit { reason, .. }) => return Trial::Inconclusive(reason),
            Err(RunError::Failed(reason)) => return Trial::Error(reason),
        };
        match model.allows(program, engine.info().host, &outcome.log, Some(outcome.end)) {
            Ok(Judgement::Permitted { rules, .. }) => Trial::Permitted { outcome, rules },
            Ok(Judgement::Forbidden(divergence)) => Trial::Forbidden { outcome, divergence },
            Ok(Judgement::Unsupported { reason }) => Trial::Unmodelled(reason),
            Ok(Judgement::Inconclusive { reason }) => Trial::Inconclusive(reason),
            Err(error) => Trial::Error(error.to_string()),
        }
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        match self {
            Trial::Forbidden { divergence, .. } => Some(divergence),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Trial::Permitted { outcome, .. } | Trial::Forbidden { outcome, .. } => Some(outcome),
            _ => None,
        }
    }
}
