//! The APIs that feed Node's loop.

mod api;
mod disk;
mod version;

use std::sync::Arc;

use boa_engine::{Context, JsResult};
use loopcheck_core::{NodeHost, SourceKind, SyntaxError};
use loopcheck_model::{
    Subject,
    node::{Command, NodeLoop},
};

use crate::{js, platform::Platform};
use disk::Disk;
use version::Version;

pub(crate) struct Node<'a> {
    subject: Subject<'a>,
    host: NodeHost,
    version: Version,
    disk: Arc<Disk>,
}

impl<'a> Node<'a> {
    pub fn new(subject: Subject<'a>, host: NodeHost) -> Self {
        Node { subject, host, version: Version::of(host.major), disk: Arc::new(Disk::of(subject.program)) }
    }

    /// The part of the program that only a browser has, if any.
    fn needs_a_page(&self) -> Option<&'static str> {
        let program = self.subject.program;
        let needs = [
            (program.kind == SourceKind::Html || !program.html.is_empty(), "a page, on Node"),
            (!program.input.is_empty(), "a user's input, on Node"),
            (program.hidden || program.watch != Default::default(), "rendering, on Node"),
            (program.kind == SourceKind::Module && !self.version.has_es_modules, "ES modules on Node 10"),
        ];
        needs.into_iter().find(|(needed, _)| *needed).map(|(_, what)| what)
    }
}

impl Platform for Node<'_> {
    type Loop = NodeLoop;

    fn subject(&self) -> Subject<'_> {
        self.subject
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

    fn install(&self, js: &mut Context) -> JsResult<()> {
        api::install(self.version, self.disk.clone(), js);
        self.needs_a_page().map_or(Ok(()), |what| Err(js::refuse(js, what)))
    }

    fn run(&self, command: &Command, js: &mut Context) -> JsResult<()> {
        api::run(*command, self.subject.program, js)
    }
}
