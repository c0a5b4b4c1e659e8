//! The user's clicks and keys during one run, and the closing of its dialogs.

use std::{
    io,
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::driver::{Action, Driver};

/// A driver does not return while a listener hangs, so the actions run on threads, one after another.
pub(super) struct User {
    driver: Arc<dyn Driver>,
    action: Option<JoinHandle<io::Result<()>>>,
    closing: Option<JoinHandle<io::Result<()>>>,
    has_clicked: bool,
}

impl User {
    pub(super) fn new(driver: Arc<dyn Driver>) -> User {
        User { driver, action: None, closing: None, has_clicked: false }
    }

    pub(super) fn start(&mut self, action: Action) -> io::Result<()> {
        self.has_clicked |= matches!(action, Action::Click(..));
        let (driver, previous) = (self.driver.clone(), self.action.take());
        let thread = thread::Builder::new().spawn(move || {
            join(previous)?;
            driver.act(action)
        })?;
        self.action = Some(thread);
        Ok(())
    }

    /// Tries to close a dialog, which may not have opened yet. The action that opened it may be
    /// waiting for that, so this does not wait for the action.
    pub(super) fn close_dialog(&mut self) -> io::Result<()> {
        join(self.closing.take_if(|closing| closing.is_finished()))?;
        if self.closing.is_none() {
            let driver = self.driver.clone();
            self.closing = Some(thread::Builder::new().spawn(move || driver.close_dialog())?);
        }
        Ok(())
    }

    /// Fails if an action has.
    pub(super) fn check(&mut self) -> io::Result<()> {
        join(self.action.take_if(|action| action.is_finished()))
    }

    /// Waits for the last action, and moves the mouse off the place of the next program.
    pub(super) fn finish(mut self) -> io::Result<()> {
        join(self.closing.take())?;
        join(self.action.take())?;
        if self.has_clicked { self.driver.act(Action::Move(0, 0)) } else { Ok(()) }
    }
}

fn join(action: Option<JoinHandle<io::Result<()>>>) -> io::Result<()> {
    match action {
        Some(action) => action.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        None => Ok(()),
    }
}
