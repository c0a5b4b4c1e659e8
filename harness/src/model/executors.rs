//! Which executor runs a program's JavaScript.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock, OnceLock},
};

use loopcheck_core::{Host, Program};
use loopcheck_hosted::node::{Installed, MAJORS};

/// What `--executor` says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Executor {
    /// The installed runtime of that version if there is one, and otherwise the embedded engine
    #[default]
    Auto,
    /// The engine inside loopcheck, which needs nothing installed and knows only the core APIs
    Embedded,
    /// The installed runtime, or an error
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
    let own = ON_PATH.first().and_then(|candidate| Host::node(candidate.node()?.major, None));
    own.unwrap_or(Host::NEWEST_NODE)
}

/// The Nodes that are named as engines. They come before those on `PATH`.
#[derive(Debug, Clone, Default)]
pub(super) struct Nodes(Vec<Arc<Candidate>>);

impl Nodes {
    /// Takes in the specs of the form `node=PATH`.
    pub(super) fn name(&mut self, specs: &[String]) {
        let commands = specs.iter().filter_map(|spec| spec.strip_prefix("node="));
        self.0.splice(..0, commands.map(|command| Candidate::new(command.into())));
    }

    fn usable(&self) -> impl Iterator<Item = &Installed> {
        let candidates = self.0.iter().chain(ON_PATH.iter());
        candidates.filter_map(|candidate| candidate.node()).filter(|node| node.can_execute())
    }

    pub(super) fn of(&self, host: Host) -> Option<&Installed> {
        let Host::Node(host) = host else { return None };
        if !MAJORS.contains(&host.major) {
            return None;
        }
        self.usable().find(|node| node.major == host.major)
    }

    /// What to do to get a real executor, for a Node host that has none.
    pub(super) fn advice(&self, host: Host) -> Option<String> {
        let Host::Node(host) = host else { return None };
        let install = match MAJORS.contains(&host.major) {
            true => format!("Node {} on PATH", host.major),
            false => format!("Node {} or later on PATH, and that host", MAJORS.start()),
        };
        Some(match self.usable().find(|node| Host::node(node.major, None).is_some()) {
            Some(node) => format!("{install}, or --host node@{}", node.major),
            None => install,
        })
    }
}

impl Executor {
    /// What this means for one program.
    pub(super) fn of(self, program: &Program) -> Executor {
        if self == Executor::Auto && program.is_built_in { Executor::EmbeddedFirst } else { self }
    }
}
