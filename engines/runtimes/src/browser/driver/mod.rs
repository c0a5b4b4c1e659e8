//! What a page cannot do for itself, in each browser's own protocol.

mod chromium;
mod firefox;
mod keys;
mod processes;
mod rpc;
mod server;
mod snap;
mod webdriver;
mod webkit;

use std::{fmt, io, path::PathBuf, process::Command, sync::Arc, time::Duration};

use keys::Key;
pub(super) use processes::Processes;
pub(super) use server::Server;

use super::site::Site;

/// How long a browser may take to start, or to answer a command.
pub(super) const PATIENCE: Duration = Duration::from_secs(40);

/// A browser that can be started.
pub(super) enum Target {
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

/// Something that the user does.
pub(super) enum Action {
    /// Moves the mouse to this point.
    Move(i64, i64),
    /// Moves the mouse, then presses and releases its main button.
    Click(i64, i64),
    /// Presses and releases a key.
    Press(Key),
}

/// A part of a click or of a key's stroke, after which a page may run other tasks.
#[derive(Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    /// Presses the main button at this point.
    MouseDown(i64, i64),
    /// Releases it there.
    MouseUp(i64, i64),
    /// Presses this key, named as in `KeyboardEvent.key`.
    KeyDown(String),
    /// Types its text.
    KeyText(String),
    /// Releases it.
    KeyUp(String),
}

impl Gesture {
    /// What keeps it from being made, if anything does.
    pub fn lack(&self) -> Option<String> {
        match self {
            Gesture::KeyDown(name) | Gesture::KeyText(name) | Gesture::KeyUp(name) => {
                name.parse::<Key>().err()
            }
            Gesture::MouseDown(..) | Gesture::MouseUp(..) => None,
        }
    }
}

/// Control of a browser that shows the runner's page.
pub(super) trait Driver: Send + Sync {
    fn act(&self, action: Action) -> io::Result<()>;

    /// Returns once the page has handled it.
    fn make(&self, _gesture: &Gesture) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn clear_cache(&self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn set_hidden(&self, hidden: bool) -> io::Result<()>;

    /// Says whether the next programs may open dialogs.
    fn expect_dialogs(&self, _expected: bool) -> io::Result<()> {
        Ok(())
    }

    /// Accepts the dialog that is open, if there is one and the browser does not do so by itself.
    fn close_dialog(&self) -> io::Result<()> {
        Ok(())
    }

    /// The count of layouts at each of the runner's time stamps since the last call.
    fn take_layout_counts(&self) -> io::Result<Vec<u64>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Whether a page from `document.write` is known to behave like one from a server.
    fn parses_written_pages(&self) -> bool {
        false
    }

    /// What the browser calls itself, if it said.
    fn name(&self) -> Option<&str> {
        None
    }

    /// Ends a browser that is not among our processes.
    fn close(&self) {}
}

impl Target {
    /// A home for its processes, none of which has started yet.
    pub(super) fn processes(&self) -> io::Result<Processes> {
        match self {
            Target::Chromium(binary) | Target::Firefox(binary) => Processes::new(snap::shared_folder(binary)),
            Target::WebKit { .. } | Target::Remote(_) => Processes::new(None),
        }
    }

    /// Starts the browser, and sends it to the runner's page.
    pub(super) fn start(&self, processes: &mut Processes, site: &Site) -> io::Result<Arc<dyn Driver>> {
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
    pub(super) fn version_command(&self, processes: &mut Processes) -> io::Result<Command> {
        match self {
            Target::Chromium(binary) | Target::Firefox(binary) => processes.command(binary),
            Target::WebKit { browser, display_server, .. } => {
                webkit::on_display(browser, display_server, processes)
            }
            Target::Remote(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    pub(super) fn is_chromium(&self) -> bool {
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
