//! The runs that an exported test accepts. It has no model to ask, so they are all worked out beforehand.

use loopcheck_core::{Completeness, End, Exploration, Host, ORDINARY_STALL_MS, Outcome, Permitted, Rule};
use serde::Serialize;

use crate::{Case, Expectation, ModelError, ModelPool};

/// A file with more logs than this is no longer one that people would keep in their repository.
const MOST_LOGS: usize = 1000;

/// `verdict.mjs` describes the fields.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accepted {
    logs: Vec<AcceptedRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<Orders>,
    stalled: Vec<AcceptedRun>,
    waits_ms: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AcceptedRun {
    log: Vec<String>,
    status: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    stall_ms: Option<u32>,
}

#[derive(Serialize)]
struct Orders {
    before: Vec<(String, String)>,
    status: i32,
}

impl Accepted {
    /// What `case` may print on `host`, or why that cannot be written down.
    pub(super) fn of(case: &Case, host: Host, model: &ModelPool) -> Result<Result<Self, String>, ModelError> {
        let expectation = case.expect.on(host).unwrap_or(&Expectation::AnyPermitted);
        let mut accepted = match Self::stated(expectation, case.web_standard.as_ref()) {
            Ok(accepted) => accepted,
            Err(reason) => return Ok(Err(reason)),
        };
        let exploration = model.all_logs(&case.program, host, 1)?;
        Ok(accepted.add_permitted(exploration, expectation).map(|()| accepted))
    }

    fn stated(expectation: &Expectation, web_standard: Option<&Outcome>) -> Result<Self, String> {
        let mut accepted = Self::default();
        match expectation {
            Expectation::AnyOf(outcomes) => {
                accepted.logs = outcomes.iter().map(AcceptedRun::of).collect::<Result<_, _>>()?;
            }
            Expectation::Before { pairs, end } => {
                accepted.orders = Some(Orders { before: pairs.clone(), status: status_of(*end)? });
            }
            Expectation::AnyPermitted => {}
        }
        accepted.logs.extend(web_standard.map(AcceptedRun::of).transpose()?);
        Ok(accepted)
    }

    /// Adds what the rules permit beyond the case's own word.
    fn add_permitted(&mut self, exploration: Exploration, expectation: &Expectation) -> Result<(), String> {
        let is_stated = *expectation != Expectation::AnyPermitted;
        match &exploration.status {
            Completeness::Complete => {}
            // As in `run`, such a case judges by its expectation alone.
            Completeness::Unsupported(_) if is_stated => return Ok(()),
            Completeness::Incomplete(_) if is_stated && exploration.search_finished => {}
            Completeness::Incomplete(reason) | Completeness::Unsupported(reason) => {
                return Err(format!("the model cannot list every permitted log: {reason}"));
            }
        }
        if exploration.rules.contains(Rule::Dialogs) {
            return Err("it opens a dialog, which only a user can close".to_owned());
        }
        if exploration.footprint.stays_open {
            return Err("an open port can keep its process alive".to_owned());
        }
        self.waits_ms = exploration.footprint.waits_ms;
        for Permitted { outcome, stall_ms, .. } in &exploration.outcomes {
            if expectation.accepts(outcome) {
                continue;
            }
            if *stall_ms > ORDINARY_STALL_MS {
                // With made-up readings of a clock, a lesser stall may give the log too.
                let least = if exploration.status == Completeness::Complete { *stall_ms } else { 0 };
                self.stalled.push(AcceptedRun { stall_ms: Some(least), ..AcceptedRun::of(outcome)? });
            } else if is_stated {
                return Err("the rules permit an ordinary log that the case does not expect".to_owned());
            } else {
                self.logs.push(AcceptedRun::of(outcome)?);
            }
        }
        if self.logs.len() + self.stalled.len() > MOST_LOGS {
            return Err(format!("it may print more than {MOST_LOGS} logs"));
        }
        Ok(())
    }
}

impl AcceptedRun {
    fn of(outcome: &Outcome) -> Result<Self, String> {
        Ok(Self { log: outcome.log.clone(), status: status_of(outcome.end)?, stall_ms: None })
    }
}

fn status_of(end: End) -> Result<i32, String> {
    match end {
        End::Idle => Ok(0),
        End::Exit { code } => Ok(code),
        End::Starved | End::Hung | End::Endless => Err(format!("it does not end by itself: it is {end}")),
    }
}
