//! The executor on a real Chromium.
//!
//! The modules of `page` run in a page that stays open, in place of the browser adapter's runner.
//! They give each schedule a fresh frame, hold its sources of tasks, and run the task that the loop names.

mod edits;
mod executor;
mod interests;
mod observer;
mod protocol;
mod recorder;

use std::{path::PathBuf, sync::atomic::AtomicU64};

use loopcheck_model::{Model, Subject};
use loopcheck_runtimes::{Guest, Tabs};

pub use executor::Purpose;
use executor::{Browser, ChromiumExecutor};
pub use observer::SeesArguments;

static GUEST: Guest = Guest {
    modules: include!(concat!(env!("OUT_DIR"), "/page.rs")),
    flags: &[
        // The first would put other tasks off after an input, until the next real frame. The others
        // would compile a script in every run, where V8 has it from the last.
        "--disable-features=DeferRendererTasksAfterInput,ScriptStreaming,InlineScriptStreaming",
        "--disable-smooth-scrolling",
    ],
};

/// A Chromium that is ready to run pages for the model.
pub struct Chromium(Browser);

impl Chromium {
    /// Starts `binary`. A search on several threads starts it once more for each.
    pub fn start(binary: PathBuf, sees_arguments: SeesArguments) -> Result<Chromium, String> {
        let tabs = Tabs::new(binary, &GUEST);
        tabs.take()
            .and_then(|tab| tab.give_back(&protocol::Order::End))
            .map_err(|cause| cause.to_string())?;
        Ok(Chromium(Browser { tabs, sees_arguments, editions: AtomicU64::new(0) }))
    }

    /// Puts `question` to the model of a program. It may be put more than once.
    pub fn ask<T>(&self, subject: Subject, purpose: Purpose, question: impl Fn(Model) -> T) -> T {
        let mut executor = ChromiumExecutor::new(&self.0, subject, purpose);
        loop {
            let answer = question(Model::Browser(&executor));
            match executor.interests.widened() {
                Some(interests) => executor.assume(interests),
                None => return answer,
            }
        }
    }
}
