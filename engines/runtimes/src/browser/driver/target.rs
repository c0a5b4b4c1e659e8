//! Which browser to start, and with which driver.

use std::{fmt, io, path::PathBuf, process::Command, sync::Arc};

use super::{
    chromium, control::Driver, firefox, processes::Processes, server::Server, snap, webdriver, webkit,
};
use crate::browser::site::Site;

/// A browser that can be started.
pub(in crate::browser) enum Target {
    Chromium(PathBuf),
    Firefox(PathBuf),
    WebKit {
        driver: PathBuf,
        browser: PathBuf,
        display_server: PathBuf,
    },
    /// Someone else's WebDriver server.
    Remote(Server),
}

impl Target {
    /// A home for its processes, none of which has started yet.
    pub(in crate::browser) fn processes(&self) -> io::Result<Processes> {
        match self {
            Target::Chromium(binary) | Target::Firefox(binary) => Processes::new(snap::shared_folder(binary)),
            Target::WebKit { .. } | Target::Remote(_) => Processes::new(None),
        }
    }

    /// Starts the browser, and sends it to the runner's page.
    pub(in crate::browser) fn start(
        &self,
        processes: &mut Processes,
        site: &Site,
    ) -> io::Result<Arc<dyn Driver>> {
        Ok(match self {
            Target::Chromium(binary) => Arc::new(chromium::start(binary, processes, site)?),
            Target::Firefox(binary) => Arc::new(firefox::start(binary, processes, site)?),
            Target::WebKit { driver, browser, display_server } => {
                Arc::new(webkit::start(driver, browser, display_server, processes, site)?)
            }
            Target::Remote(server) => Arc::new(webdriver::start_remote(server, site)?),
        })
    }

    /// The browser's binary, with what it needs to answer `--version`.
    pub(in crate::browser) fn version_command(&self, processes: &mut Processes) -> io::Result<Command> {
        match self {
            Target::Chromium(binary) | Target::Firefox(binary) => processes.command(binary),
            Target::WebKit { browser, display_server, .. } => {
                webkit::on_display(browser, display_server, processes)
            }
            Target::Remote(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    pub(in crate::browser) fn is_chromium(&self) -> bool {
        matches!(self, Target::Chromium(_))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Chromium(binary) | Target::Firefox(binary) | Target::WebKit { browser: binary, .. } => {
                binary.display().fmt(f)
            }
            Target::Remote(server) => server.fmt(f),
        }
    }
}
