//! The APIs that feed Node's loop.

mod api;
mod disk;
mod exports;
mod loader;
mod resolution;
mod version;

use std::{path::Path, sync::Arc};

use boa_engine::{Context, JsResult};
use loopcheck_core::{NodeHost, SourceKind, SyntaxError};
use loopcheck_model::{
    Subject,
    node::{Command, NodeLoop},
};

use crate::{js, platform::Platform};
use disk::Disk;
use loader::Loader;
use resolution::Resolver;
use version::Version;

pub(crate) struct Node<'a> {
    subject: Subject<'a>,
    host: NodeHost,
    version: Version,
    disk: Arc<Disk>,
    loader: Arc<Loader>,
}

impl<'a> Node<'a> {
    pub fn new(subject: Subject<'a>, host: NodeHost) -> Self {
        let (version, disk) = (Version::of(host), Arc::new(Disk::of(subject.program)));
        let loader = Arc::new(Loader::new(Resolver::new(disk.files.clone(), version)));
        Node { subject, host, version, disk, loader }
    }

    /// What the program has that this host cannot run at all.
    fn lack(&self) -> Option<String> {
        let program = self.subject.program;
        if program.kind == SourceKind::Module && !self.version.has_es_modules {
            return Some("ES modules on Node 10".to_owned());
        }
        program.part_for_a_page().map(|part| format!("{part}, on Node"))
    }
}

impl Platform for Node<'_> {
    type Loop = NodeLoop;
    type State = api::NodeState;

    const HOOKS: js::HostHooks = api::HOOKS;

    fn subject(&self) -> Subject<'_> {
        self.subject
    }

    fn entry(&self) -> &Path {
        &self.disk.entry
    }

    fn check_syntax(&self) -> Result<(), SyntaxError> {
        let program = self.subject.program;
        match program.kind {
            SourceKind::Script => api::check_commonjs(&program.source),
            SourceKind::Module => js::check_module(&program.source),
            SourceKind::Html => Ok(()),
        }
    }

    fn loops(&self) -> Vec<NodeLoop> {
        let is_module = self.subject.program.kind == SourceKind::Module;
        NodeLoop::all_of(self.host, is_module)
    }

    fn new_state(&self) -> api::NodeState {
        api::new_state(self.version, self.disk.clone(), self.loader.clone())
    }

    fn install(&self, js: &mut Context) -> JsResult<()> {
        self.lack().map_or(Ok(()), |what| Err(js::refuse(js, what)))
    }

    fn run(&self, command: &Command, js: &mut Context) -> JsResult<()> {
        api::run(*command, self.subject.program, js)
    }
}
