//! A reference model of the browser's and Node's event loops.

mod browser;
mod event_loop;
mod js;
mod node;
mod platform;
mod search;
mod time;
mod turn;
mod waitlist;

use loopcheck_core::{End, Exploration, Host, Judgement, Limits, MaxStall, Program, SyntaxError, Trace};

use platform::{Platform, Subject};
use search::Wanted;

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

/// Evaluates `$body` with `$platform` bound to the platform for the model's host.
macro_rules! on_platform {
    ($model:expr, |$platform:ident| $body:expr) => {{
        let subject = Subject { program: $model.program, host: $model.host, limits: $model.limits };
        match $model.host {
            Host::Node(host) => {
                let $platform = &node::Node::new(subject, host);
                $platform.check_syntax().map(|()| $body)
            }
            Host::Browser => {
                browser::Browser::ask(subject, |$platform| $platform.check_syntax().map(|()| $body))
            }
        }
    }};
}

impl Model<'_> {
    /// Parses the program without running it.
    pub fn check_syntax(&self) -> Result<(), SyntaxError> {
        on_platform!(self, |_platform| ())
    }

    /// Every permitted log.
    pub fn explore(&self, options: ExploreOptions) -> Result<Exploration, SyntaxError> {
        on_platform!(self, |platform| search::explore(platform, options))
    }

    /// Whether this whole log is permitted. With no `end`, any end will do.
    pub fn allows(&self, log: &[String], end: Option<End>) -> Result<Judgement, SyntaxError> {
        on_platform!(self, |platform| search::allows(platform, Wanted { log, end }))
    }

    /// A schedule with the least stall that gives this log, if one is found.
    pub fn trace(&self, log: &[String], end: Option<End>) -> Result<Option<Trace>, SyntaxError> {
        on_platform!(self, |platform| search::trace(platform, Wanted { log, end }))
    }
}
