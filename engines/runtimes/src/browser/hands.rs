//! The user's clicks and keys during one run.

use std::{
    io,
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::driver::{Action, Driver};

/// A driver does not return while a listener hangs, so its actions run on threads, one after another.
pub(super) struct Hands {
    driver: Arc<dyn Driver>,
    action: Option<JoinHandle<io::Result<()>>>,
    have_clicked: bool,
}

impl Hands {
    pub(super) fn new(driver: Arc<dyn Driver>) -> Hands {
        Hands { driver, action: None, have_clicked: false }
    }

    pub(super) fn start(&mut self, action: Action) -> io::Result<()> {
        self.have_clicked |= matches!(action, Action::Click(..));
        let (driver, previous) = (self.driver.clone(), self.action.take());
        self.action =
            Some(thread::Builder::new().spawn(move || join(previous).and_then(|()| driver.act(action)))?);
        Ok(())
    }

    /// Fails if an action has.
    pub(super) fn check(&mut self) -> io::Result<()> {
        join(self.action.take_if(|action| action.is_finished()))
    }

    /// Waits for the last action, and moves the mouse off the place of the next program.
    pub(super) fn rest(mut self) -> io::Result<()> {
        join(self.action.take())?;
        if self.have_clicked { self.driver.act(Action::Move(0, 0)) } else { Ok(()) }
    }
}

fn join(action: Option<JoinHandle<io::Result<()>>>) -> io::Result<()> {
    action.map_or(Ok(()), |action| action.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
