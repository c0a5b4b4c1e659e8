//! The APIs that feed the browser's loop.
//!
//! Imports go one way. Each of these knows only those before it: `page` and `interests`, `bindings`,
//! `events`, `dom`, `api`.

mod api;
mod bindings;
mod dom;
mod events;
mod interests;
mod page;

use std::{path::Path, sync::Arc};

use boa_engine::{Context, JsResult};
use loopcheck_core::SyntaxError;
use loopcheck_model::{
    Subject,
    browser::{BrowserLoop, Command},
};

use crate::{
    js::{HostHooks, refuse_left_out},
    platform::Platform,
};
use bindings::realm::BrowserState;
use interests::Interests;
use page::Page;

/// A program in a page.
pub(crate) struct Browser<'a> {
    subject: Subject<'a>,
    page: Arc<Page>,
    interests: Interests,
}

impl<'a> Browser<'a> {
    /// Puts `question` until its runs have noticed nothing that was left out. See [`interests`].
    pub fn ask<T>(subject: Subject<'a>, question: impl Fn(&Browser<'a>) -> T) -> T {
        let mut browser = Browser {
            subject,
            page: Arc::new(Page::new(subject.program, dom::data::tags::unmodelled)),
            interests: Interests::default(),
        };
        loop {
            let answer = question(&browser);
            match browser.interests.widened() {
                Some(interests) => browser.interests = interests,
                None => return answer,
            }
        }
    }
}

impl Platform for Browser<'_> {
    type Loop = BrowserLoop;
    type State = BrowserState;

    const HOOKS: HostHooks = api::HOOKS;

    fn subject(&self) -> Subject<'_> {
        self.subject
    }

    fn entry(&self) -> &Path {
        Path::new(self.subject.program.file_name())
    }

    fn check_syntax(&self) -> Result<(), SyntaxError> {
        self.page.check_syntax()
    }

    fn loops(&self) -> Vec<BrowserLoop> {
        vec![BrowserLoop::new(self.subject.program)]
    }

    fn new_state(&self) -> BrowserState {
        api::new_state(self.page.clone(), self.interests.clone())
    }

    fn install(&self, js: &mut Context) -> JsResult<()> {
        api::install(js)
    }

    fn run(&self, command: &Command, js: &mut Context) -> JsResult<()> {
        if self.subject.host.is_subset()
            && let Some(part) = self.subject.program.part_for_a_page()
        {
            return Err(refuse_left_out(js, part));
        }
        api::run(command, js)
    }
}
