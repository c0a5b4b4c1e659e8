//! What every driver can be asked to do.

use std::{io, time::Duration};

use super::keys::Key;

/// How long a browser may take to start, or to answer a command.
pub(in crate::browser) const ANSWER_TIMEOUT: Duration = Duration::from_secs(40);

/// Something that the user does.
pub(in crate::browser) enum Action {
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
pub(in crate::browser) trait Driver: Send + Sync {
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
