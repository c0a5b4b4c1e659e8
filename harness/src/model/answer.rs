//! What the pool needs to know of an answer, whatever the question.

use loopcheck_core::{Completeness, Exploration, Footprint, Judgement, RuleSet, Trace};
use loopcheck_model::{Checked, ReplayError, Schedule, Stop};
use serde::de::DeserializeOwned;

pub(super) trait Answer: DeserializeOwned {
    /// The answer when the worker died, or hit a limit.
    fn cut_short(reason: String) -> Self;

    /// The answer for a program that the executor cannot run.
    fn refused(reason: String) -> Self;

    /// Why the executor refused, if it may have.
    fn refusal(&self) -> Option<&str>;
}

pub(crate) fn no_logs(status: Completeness) -> Exploration {
    Exploration {
        status,
        coverage: None,
        search_finished: false,
        outcomes: Vec::new(),
        more_with_stalls: None,
        forks: Vec::new(),
        rules: RuleSet::default(),
        executor: String::new(),
        footprint: Footprint::default(),
    }
}

impl Answer for Exploration {
    fn cut_short(reason: String) -> Self {
        no_logs(Completeness::Incomplete(reason))
    }

    fn refused(reason: String) -> Self {
        no_logs(Completeness::Unsupported(reason))
    }

    fn refusal(&self) -> Option<&str> {
        if let Completeness::Unsupported(reason) = &self.status { Some(reason) } else { None }
    }
}

impl Answer for (Exploration, Vec<Schedule>) {
    fn cut_short(reason: String) -> Self {
        (Exploration::cut_short(reason), Vec::new())
    }

    fn refused(reason: String) -> Self {
        (Exploration::refused(reason), Vec::new())
    }

    fn refusal(&self) -> Option<&str> {
        self.0.refusal()
    }
}

impl Answer for Judgement {
    fn cut_short(reason: String) -> Self {
        Judgement::Inconclusive { reason }
    }

    fn refused(reason: String) -> Self {
        Judgement::Unsupported { reason }
    }

    fn refusal(&self) -> Option<&str> {
        if let Judgement::Unsupported { reason } = self { Some(reason) } else { None }
    }
}

impl Answer for Option<Trace> {
    fn cut_short(_: String) -> Self {
        None
    }

    fn refused(_: String) -> Self {
        None
    }

    fn refusal(&self) -> Option<&str> {
        self.is_none().then_some("no schedule was found")
    }
}

impl Answer for Checked {
    fn cut_short(reason: String) -> Self {
        Checked::untried(Completeness::Incomplete(reason))
    }

    fn refused(reason: String) -> Self {
        Checked::untried(Completeness::Unsupported(reason))
    }

    fn refusal(&self) -> Option<&str> {
        if let Completeness::Unsupported(reason) = &self.status { Some(reason) } else { None }
    }
}

/// What came of following a schedule.
impl<T: DeserializeOwned> Answer for Result<T, ReplayError> {
    fn cut_short(reason: String) -> Self {
        Err(ReplayError::Stopped(Stop::Incomplete(reason)))
    }

    fn refused(reason: String) -> Self {
        Err(ReplayError::Stopped(Stop::Unsupported(reason)))
    }

    fn refusal(&self) -> Option<&str> {
        if let Err(ReplayError::Stopped(Stop::Unsupported(reason))) = self { Some(reason) } else { None }
    }
}

/// Whether the program parses.
impl Answer for () {
    fn cut_short(_: String) {}

    fn refused(_: String) {}

    fn refusal(&self) -> Option<&str> {
        None
    }
}
