//! The model's word on which logs the reference may print.

use std::{collections::HashMap, time::Duration};

use loopcheck_core::{Judgement, ORDINARY_STALL_MS, Outcome, Program};

use super::{
    sample::{Sample, Seen},
    verdict::{Log, Standing},
};
use crate::ModelPool;

/// Asks about one program, as the reference's host.
pub(super) struct ModelJudge<'a> {
    model: &'a ModelPool,
    program: &'a Program,
    answers: HashMap<Outcome, Judgement>,
}

impl<'a> ModelJudge<'a> {
    pub(super) fn new(model: &'a ModelPool, program: &'a Program) -> Self {
        Self { model, program, answers: HashMap::new() }
    }

    /// The logs of `other` with their standings, or why the model cannot give them all.
    pub(super) fn judge(&mut self, reference: &Sample<'_>, other: &Sample<'_>) -> Result<Vec<Log>, String> {
        // The model can stand in for the reference only if that keeps to its rules.
        for seen in &reference.seen {
            if let Judgement::Forbidden(_) = self.ask(reference, seen)? {
                return Err("the reference itself prints a log that the model does not give".into());
            }
        }
        let mut logs = Vec::new();
        for seen in &other.seen {
            let (standing, divergence) = match self.ask(reference, seen)? {
                _ if reference.seen.iter().any(|own| own.outcome == seen.outcome) => (Standing::Shared, None),
                Judgement::Permitted { stall_ms, may_need_less, .. }
                    if may_need_less || could_stall(seen, stall_ms) =>
                {
                    (Standing::Permitted, None)
                }
                Judgement::Forbidden(divergence)
                    if !divergence
                        .unexplored_stall_ms
                        .is_some_and(|stall_ms| could_stall(seen, stall_ms)) =>
                {
                    self.check_files_are_unchanged(reference)?;
                    (Standing::Different, Some(divergence))
                }
                _ => return Err("only a long stall can give one of the logs".into()),
            };
            logs.push(Log { standing: Some(standing), divergence, ..seen.clone().into() });
        }
        Ok(logs)
    }

    /// Either `Permitted` or `Forbidden`.
    fn ask(
        &mut self,
        reference: &Sample<'_>,
        Seen { outcome, limit, .. }: &Seen,
    ) -> Result<Judgement, String> {
        if limit.is_some() {
            return Err("a run was stopped at a limit".into());
        }
        if !self.answers.contains_key(outcome) {
            let host = reference.engine.info().host;
            let answer = self.model.allows(self.program, host, &outcome.log, Some(outcome.end));
            self.answers.insert(outcome.clone(), answer.map_err(|error| error.to_string())?);
        }
        match self.answers[outcome].clone() {
            Judgement::Unsupported { reason } | Judgement::Inconclusive { reason } => Err(reason),
            judgement => Ok(judgement),
        }
    }

    /// The model reads a bare program's files as they are now, not as each run found them.
    fn check_files_are_unchanged(&self, reference: &Sample<'_>) -> Result<(), String> {
        let host = reference.engine.info().host;
        let may_write = self.program.path.is_some() && host.is_node();
        if may_write
            && self.model.first_footprint(self.program, host).map_err(|error| error.to_string())?.writes_files
        {
            return Err("the program changes files, so its runs start from different ones".into());
        }
        Ok(())
    }
}

/// Whether a run that printed this log was long enough to hold such a stall.
fn could_stall(seen: &Seen, stall_ms: u32) -> bool {
    stall_ms <= ORDINARY_STALL_MS || Duration::from_millis(stall_ms.into()) <= seen.longest
}
