//! Browsers as engines.
//!
//! A [`Page`](page::Page) is one browser with one open page, which runs each program in a fresh
//! frame. The scripts in `runner/` are that page. They take jobs and report over a [`link`], and load
//! from a [`site`], in the same way in every browser. A [`driver`] does only what a page cannot:
//! it starts the browser, clicks, types and hides the window.

mod document;
mod driver;
mod guest;
mod install;
mod job;
mod link;
mod log;
mod page;
mod pool;
mod protocol;
mod site;
mod supervise;
mod tab;
mod user;
mod watchdog;

use std::path::Path;

use loopcheck_core::{Engine, EngineInfo, Host, Observation, Outcome, Program, RunError, RunOptions};
use serde_json::{Map, Value};

use crate::{OpenError, disturb};
pub use driver::Gesture;
use driver::{Server, Target};
pub use guest::{AllowedScript, Guest};
use pool::Pool;
pub use tab::{Document, Tab, Tabs, find_chromium};

struct Browser {
    info: EngineInfo,
    pool: Pool,
    preload: Option<String>,
}

/// Opens `chromium`, `firefox` or `webkit`: the binary given, or the one found. It starts on first use.
///
/// `preload` is a script that runs in each program's window, just before the program.
pub(crate) fn open(
    id: &str,
    binary: Option<&Path>,
    preload: Option<String>,
) -> Result<Box<dyn Engine>, OpenError> {
    let target = install::find(id, binary)?;
    let version = install::version(&target).map_err(|cause| OpenError::failed(id, cause))?;
    Ok(browser(id, version, Pool::new(target), preload))
}

/// Opens a browser with these capabilities behind a WebDriver address.
pub(crate) fn remote(
    id: &str,
    url: &str,
    capabilities: Map<String, Value>,
    preload: Option<String>,
) -> Result<Box<dyn Engine>, OpenError> {
    let server = Server::new(url, capabilities).map_err(|cause| OpenError::failed(id, cause))?;
    let pool = Pool::new(Target::Remote(server));
    let page = pool.take().map_err(|cause| OpenError::failed(id, cause))?;
    let version = page.driver.name().unwrap_or("unknown").to_owned();
    drop(page);
    Ok(browser(id, version, pool, preload))
}

/// Whether [`open`] would find a binary. Starts no process.
pub(crate) fn is_installed(id: &str) -> bool {
    install::find(id, None).is_ok()
}

fn browser(id: &str, version: String, pool: Pool, preload: Option<String>) -> Box<dyn Engine> {
    Box::new(Browser { info: EngineInfo { id: id.to_owned(), version, host: Host::Browser }, pool, preload })
}

impl Browser {
    fn run_after(
        &self,
        preload: Option<&str>,
        program: &Program,
        options: &RunOptions,
    ) -> Result<Outcome, RunError> {
        if program.watch.layout && !self.pool.target().is_chromium() {
            return Err(RunError::Unsupported("watching layouts, which only Chromium counts".to_owned()));
        }
        supervise::Run { pool: &self.pool, program, options, preload }.outcome()
    }
}

impl Engine for Browser {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.run_after(self.preload.as_deref(), program, options)
    }

    fn observe_disturbed(&self, program: &Program, options: &RunOptions, _: u32) -> Option<Observation> {
        let preload = format!("{}\n;{}", self.preload.as_deref().unwrap_or_default(), disturb::STALLS);
        Some(self.run_after(Some(&preload), program, options).into())
    }
}
