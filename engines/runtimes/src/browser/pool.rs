//! The pages of one engine. Each runs one program at a time.

use std::{
    io,
    ops::{Deref, DerefMut},
    sync::{Condvar, Mutex, PoisonError},
    time::Instant,
};

use super::{
    driver::{ANSWER_TIMEOUT, Target},
    guest::Guest,
    page::Page,
};
use crate::lock;

/// Each page is a whole browser, with its memory.
const MOST_PAGES: usize = 8;
/// After this many failed starts in a row, the rest of the run is spared the wait.
const MOST_FAILED_STARTS: u32 = 3;

pub(super) struct Pool {
    target: Target,
    guest: Option<&'static Guest>,
    state: Mutex<State>,
    returned: Condvar,
}

#[derive(Default)]
struct State {
    idle: Vec<Page>,
    lent: usize,
    has_ever_started: bool,
    failed_starts: u32,
    last_failure: String,
}

/// A page on loan. It goes back to the pool unless it is broken.
pub(super) struct Loan<'a> {
    pool: &'a Pool,
    page: Option<Page>,
}

impl Pool {
    pub(super) fn new(target: Target) -> Pool {
        Pool { target, guest: None, state: Mutex::default(), returned: Condvar::new() }
    }

    /// The same, with `guest` in the place of the runner.
    pub(super) fn for_guest(target: Target, guest: &'static Guest) -> Pool {
        Pool { guest: Some(guest), ..Pool::new(target) }
    }

    pub(super) fn target(&self) -> &Target {
        &self.target
    }

    /// A page that is ready for a program, in a new browser if need be.
    pub(super) fn take(&self) -> io::Result<Loan<'_>> {
        // Safari, for one, has a single session.
        let most = if matches!(self.target, Target::Remote(_)) { 1 } else { MOST_PAGES };
        let state = self.returned.wait_while(lock(&self.state), |state| state.lent >= most);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.lent += 1;
        let mut loan = Loan { pool: self, page: state.idle.pop() };
        drop(state);

        // A browser that died while it was idle costs no case an error.
        if let Some(page) = &mut loan.page
            && page.wait_until_ready().is_err()
        {
            loan.page = None;
        }
        if loan.page.is_none() {
            loan.page = Some(self.start()?);
        }
        Ok(loan)
    }

    /// Tries again after a failed start: WebKit's driver now and then never hears from its browser.
    fn start(&self) -> io::Result<Page> {
        loop {
            let state = lock(&self.state);
            if state.failed_starts >= MOST_FAILED_STARTS {
                return Err(io::Error::other(state.last_failure.clone()));
            }
            drop(state);
            let started = self.start_once();
            // Someone else's server may hold a session from the failed start.
            if started.is_ok() || matches!(self.target, Target::Remote(_)) {
                return started;
            }
        }
    }

    fn start_once(&self) -> io::Result<Page> {
        let begun = Instant::now();
        let started = Page::start(&self.target, self.guest);
        let mut state = lock(&self.state);
        match started {
            Ok(page) => {
                (state.has_ever_started, state.failed_starts) = (true, 0);
                Ok(page)
            }
            Err(cause) => {
                let only_hangs = !state.has_ever_started && begun.elapsed() >= ANSWER_TIMEOUT;
                // Such a browser gets two tries, since each is a long wait.
                state.failed_starts += if only_hangs { MOST_FAILED_STARTS - 1 } else { 1 };
                state.last_failure = format!("`{}` did not start: {cause}", self.target);
                Err(io::Error::other(state.last_failure.clone()))
            }
        }
    }
}

impl Deref for Loan<'_> {
    type Target = Page;

    fn deref(&self) -> &Page {
        self.page.as_ref().expect("a loan that is handed out has a page")
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Page {
        self.page.as_mut().expect("a loan that is handed out has a page")
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let page = self.page.take().filter(|page| !page.is_broken);
        let mut state = lock(&self.pool.state);
        state.idle.extend(page);
        state.lent -= 1;
        self.pool.returned.notify_one();
    }
}
