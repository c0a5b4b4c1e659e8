//! Chromium, for a [`Guest`] that speaks a protocol of its own over the link.

use std::{
    io,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use loopcheck_core::Program;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    document,
    driver::{Gesture, Target},
    guest::{AllowedScript, Guest},
    install,
    pool::{Loan, Pool},
};
use crate::child::Usage;

/// An installed Chromium: `binary`, or the one in its usual places. Also gives its version.
pub fn find_chromium(binary: Option<&Path>) -> Option<(PathBuf, String)> {
    let target = install::find("chromium", binary).ok()?;
    let version = install::version(&target).ok()?;
    let Target::Chromium(binary) = target else { return None };
    Some((binary, version))
}

/// As many browsers as are in use at once. Each starts on first use, and ends when this is dropped.
pub struct Tabs(Pool);

/// The guest's page in one browser. The browser is ended with it, unless it is [given back](Tab::give_back).
pub struct Tab<'a> {
    page: Loan<'a>,
    has_moved_mouse: bool,
}

/// The page of a program.
pub struct Document {
    /// Its path on the site.
    pub address: String,
    /// The source of a whole page keeps its line numbers in it.
    pub markup: String,
}

impl Tabs {
    /// Starts no process.
    pub fn new(binary: PathBuf, guest: &'static Guest) -> Tabs {
        Tabs(Pool::for_guest(Target::Chromium(binary), guest))
    }

    /// A page that has said `ready`.
    pub fn take(&self) -> io::Result<Tab<'_>> {
        let mut page = self.0.take()?;
        page.is_broken = true;
        Ok(Tab { page, has_moved_mouse: false })
    }
}

impl Tab<'_> {
    /// Has the site serve the files of `program`. It keeps every script back until that is
    /// [allowed](Tab::allow_script). What the browser has cached is dropped when `edition` changes.
    pub fn publish(&mut self, program: &Program, edition: u64) -> io::Result<Document> {
        let last_edition = self.page.edition.replace(edition);
        if last_edition.is_some_and(|last| last != edition) {
            self.page.driver.clear_cache()?;
        }
        Ok(Document {
            address: self.page.site.publish(program, false),
            markup: document::without_runner(program),
        })
    }

    /// Has the site serve this script, and keep the others back.
    pub fn allow_script(&self, script: Option<AllowedScript>) {
        self.page.site.allow_script(script);
    }

    /// Sends the guest a message.
    pub fn send(&mut self, order: &impl Serialize) -> io::Result<()> {
        self.page.link.send(order)
    }

    /// The guest's next message, or `None` if none comes in time.
    pub fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> io::Result<Option<T>> {
        let message = self.page.link.receive(patience);
        self.page.site.note_received(self.page.link.received());
        message.map_err(|cause| self.page.processes.explain(&cause))
    }

    /// Starts a gesture. Its result comes once the page has handled it, which a listener may never let happen.
    pub fn start_gesture(&mut self, gesture: Gesture) -> io::Result<mpsc::Receiver<io::Result<()>>> {
        self.has_moved_mouse |= matches!(gesture, Gesture::MouseDown(..));
        let (sender, receiver) = mpsc::channel();
        let driver = self.page.driver.clone();
        thread::Builder::new().spawn(move || sender.send(driver.make(&gesture)))?;
        Ok(receiver)
    }

    /// What the browser's processes use now.
    pub fn usage(&self) -> Option<Usage> {
        self.page.processes.usage()
    }

    /// Keeps the browser for another program, if the guest answers `order` with `ready`.
    pub fn give_back(mut self, order: &impl Serialize) -> io::Result<()> {
        self.page.send_work(order)?;
        self.page.wait_until_ready()?;
        if self.has_moved_mouse {
            // This takes the mouse off the place of the next program. A move would wait for a frame.
            self.page.driver.make(&Gesture::MouseUp(0, 0))?;
        }
        self.page.is_broken = false;
        Ok(())
    }
}
