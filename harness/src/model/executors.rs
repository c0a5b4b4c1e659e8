//! Which executor runs a program's JavaScript.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock, OnceLock},
};

use loopcheck_core::{Host, Program};
use loopcheck_hosted::node::{Installed, MAJORS};

/// The name of the embedded executor in an answer.
pub(crate) const EMBEDDED: &str = "embedded";

/// What `--executor` says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Executor {
    /// The installed Node if there is one; for a page, the embedded engine, and Chromium for what that refuses
    #[default]
    Auto,
    /// The engine inside loopcheck, which needs nothing installed and knows only the core APIs
    Embedded,
    /// The installed Node or Chromium, or an error
    Real,
    /// The embedded engine, and the installed runtime for what that refuses
    #[value(skip)]
    EmbeddedFirst,
}

/// A command that may be a Node. It is looked at only when one is wanted.
#[derive(Debug)]
struct Candidate {
    command: PathBuf,
    node: OnceLock<Option<Installed>>,
}

impl Candidate {
    fn new(command: PathBuf) -> Arc<Candidate> {
        Arc::new(Candidate { command, node: OnceLock::new() })
    }

    fn node(&self) -> Option<&Installed> {
        self.node.get_or_init(|| Installed::behind(&self.command)).as_ref()
    }
}

static ON_PATH: LazyLock<Vec<Arc<Candidate>>> =
    LazyLock::new(|| Installed::commands_on_path().into_iter().map(Candidate::new).collect());

/// The host of the Node that the user has, or else of the newest.
pub(crate) fn users_node() -> Host {
    let own = ON_PATH.first().and_then(|candidate| candidate.node()?.host());
    own.unwrap_or(Host::NEWEST_NODE)
}

/// The Nodes that are named as engines. They come after the user's own, and before the rest of `PATH`.
#[derive(Debug, Clone, Default)]
pub(super) struct Nodes(Vec<Arc<Candidate>>);

impl Nodes {
    /// Takes in the specs of the form `node=PATH`.
    pub(super) fn name(&mut self, specs: &[String]) {
        let commands = specs.iter().filter_map(|spec| spec.strip_prefix("node="));
        self.0.splice(..0, commands.map(|command| Candidate::new(command.into())));
    }

    fn usable(&self) -> impl Iterator<Item = &Installed> {
        let candidates = ON_PATH.iter().take(1).chain(&self.0).chain(ON_PATH.iter().skip(1));
        candidates.filter_map(|candidate| candidate.node()).filter(|node| node.can_execute())
    }

    /// A Node of the host's version. A built-in case is written for the minor version that the model
    /// was checked against, unless the host names one, so an older one will not do for it.
    pub(super) fn of(&self, host: Host, program: &Program) -> Option<&Installed> {
        let Host::Node(host) = host else { return None };
        if !MAJORS.contains(&host.major) {
            return None;
        }
        let fits = |minor: u32| match host.minor {
            Some(wanted) => minor == wanted,
            None => !program.is_built_in || minor >= host.release().1,
        };
        self.usable().find(|node| node.major == host.major && fits(node.minor))
    }

    /// What to do to get a real executor, for a Node host that has none.
    pub(super) fn advice(&self, host: Host, program: &Program) -> Option<String> {
        let Host::Node(host) = host else { return None };
        let (major, minor) = host.release();
        let install = if !MAJORS.contains(&major) {
            format!("Node {} or later on PATH, and that host", MAJORS.start())
        } else if host.minor.is_some() {
            format!("Node {major}.{minor} on PATH")
        } else if program.is_built_in {
            format!("Node {major} ({major}.{minor} or later) on PATH")
        } else {
            format!("Node {major} on PATH")
        };
        let mut installed = self.usable().filter_map(|node| Some(node.host()?.major_only()));
        Some(match installed.find(|other| self.of(*other, program).is_some()) {
            Some(other) => format!("{install}, or --host {other}"),
            None => install,
        })
    }
}

impl Executor {
    /// The one that an answer names.
    pub(crate) fn named(name: &str) -> Executor {
        if name == EMBEDDED { Executor::Embedded } else { Executor::Real }
    }

    /// What this means for one program.
    pub(super) fn of(self, program: &Program) -> Executor {
        if self == Executor::Auto && program.is_built_in { Executor::EmbeddedFirst } else { self }
    }
}
