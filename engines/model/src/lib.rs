//! A reference model of the browser's and Node's event loops.

use loopcheck_core::{
    Completeness, End, Exploration, Host, Judgement, Limits, MaxStall, Program, RuleSet, SyntaxError, Trace,
};

/// A program on a host, ready for questions.
///
/// It runs in this process, and a hostile program can abort that: use a child process for
/// programs that you do not trust.
#[derive(Debug, Clone, Copy)]
pub struct Model<'a> {
    /// What runs.
    pub program: &'a Program,
    /// By whose rules.
    pub host: Host,
    /// When to give up.
    pub limits: Limits,
}

/// What [`Model::explore`] is to find.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct ExploreOptions {
    /// List the logs that need at most this stall.
    pub max_stall: MaxStall,
    /// Also find where logs part ways, and whether longer stalls give more.
    pub explain: bool,
    /// How many threads may share the search.
    pub threads: usize,
}

const PENDING: &str = "the loops are not built yet";

impl Model<'_> {
    /// Parses the program without running it.
    pub fn check_syntax(&self) -> Result<(), SyntaxError> {
        Ok(())
    }

    /// Every permitted log.
    pub fn explore(&self, _options: ExploreOptions) -> Result<Exploration, SyntaxError> {
        Ok(Exploration {
            status: Completeness::Unsupported(PENDING.into()),
            outcomes: Vec::new(),
            more_with_stalls: None,
            forks: Vec::new(),
            rules: RuleSet::default(),
        })
    }

    /// Whether this whole log is permitted. With no `end`, any end will do.
    pub fn allows(&self, _log: &[String], _end: Option<End>) -> Result<Judgement, SyntaxError> {
        Ok(Judgement::Unsupported { reason: PENDING.into() })
    }

    /// A schedule with the least stall that gives this log, if one is found.
    pub fn trace(&self, _log: &[String], _end: Option<End>) -> Result<Option<Trace>, SyntaxError> {
        Ok(None)
    }
}
