//! One browser, with the runner's page open in it.

use std::{io, sync::Arc, time::Duration};

use super::{
    driver::{Driver, Processes, Target},
    guest::Guest,
    link::{Link, Listener},
    protocol::Report,
    site::Site,
};

/// How long a page that has finished a program may take to clear up after it.
const CLEARING_UP: Duration = Duration::from_secs(5);

pub(super) struct Page {
    /// Set when the page must not be used again.
    pub(super) is_broken: bool,
    pub(super) link: Link,
    pub(super) driver: Arc<dyn Driver>,
    pub(super) processes: Processes,
    pub(super) site: Site,
    /// For a guest: which files the browser's cache is of.
    pub(super) edition: Option<u64>,
    is_hidden: bool,
    expects_dialogs: bool,
    /// Whether the page has said `ready` since its last job.
    is_ready: bool,
}

impl Page {
    pub(super) fn start(target: &Target, guest: Option<&'static Guest>) -> io::Result<Page> {
        let listener = Listener::new()?;
        let site = Site::start(listener.port()?, guest)?;
        let mut processes = target.processes()?;
        let connect = |processes: &mut Processes| {
            let driver = target.start(processes, &site)?;
            let accepted = processes.wait_for(|_| listener.accept(&site.host_path()));
            Ok((accepted.inspect_err(|_| driver.close())?, driver))
        };
        let (link, driver) = connect(&mut processes).map_err(|cause| processes.explain(&cause))?;
        let mut page = Page {
            is_broken: false,
            link,
            driver,
            processes,
            site,
            edition: None,
            is_hidden: false,
            expects_dialogs: false,
            is_ready: false,
        };
        page.wait_until_ready()?;
        page.processes.forget_output()?;
        Ok(page)
    }

    pub(super) fn set_hidden(&mut self, hidden: bool) -> io::Result<()> {
        if hidden != self.is_hidden {
            self.driver.set_hidden(hidden)?;
            self.is_hidden = hidden;
        }
        Ok(())
    }

    pub(super) fn expect_dialogs(&mut self, expected: bool) -> io::Result<()> {
        if expected != self.expects_dialogs {
            self.driver.expect_dialogs(expected)?;
            self.expects_dialogs = expected;
        }
        Ok(())
    }

    /// Sends a message that the page follows with `ready`: a job, or the end of a guest's program.
    pub(super) fn send_work(&mut self, message: &impl serde::Serialize) -> io::Result<()> {
        self.is_ready = false;
        self.link.send(message)
    }

    /// Fails unless the page is alive, and done with its last program.
    pub(super) fn wait_until_ready(&mut self) -> io::Result<()> {
        while !self.is_ready {
            self.site.note_received(self.link.received());
            match self.link.receive(CLEARING_UP)? {
                Some(Report::Ready) => self.is_ready = true,
                Some(Report::Tainted) | None => return Err(io::Error::other("its page does not answer")),
                Some(_) => {}
            }
        }
        self.link.check_open()
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.driver.close();
    }
}
