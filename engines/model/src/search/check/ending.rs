//! Whether a run has failed, and what tells one failure from another.

use loopcheck_core::{End, Location};

use crate::{
    checked::CheckOptions,
    event_loop::EventLoop,
    search::history::{History, Witness},
};

#[derive(PartialEq)]
pub(super) struct Ending {
    end: End,
    /// Where its error was made, if it had one. The message may hold values that differ.
    error: Option<Option<Location>>,
    stays_open: bool,
}

/// Whether a run is of the kind that is looked for.
pub(super) type Predicate<'a> = &'a (dyn Fn(&Ending) -> bool + Sync);

impl Ending {
    pub fn new<L: EventLoop>(history: &History<L>, end: End, stays_open: bool) -> Ending {
        Ending { end, error: history.error().map(|error| error.at), stays_open }
    }

    pub fn of<L: EventLoop>(witness: &Witness<L>) -> Ending {
        Ending::new(&witness.history, witness.end, witness.stays_open)
    }

    pub fn fails(&self, options: CheckOptions) -> bool {
        self.error.is_some()
            || matches!(self.end, End::Exit { code } if code != 0)
            || (self.stays_open && options.must_exit)
    }

    /// A run that was stopped at a limit has neither failed nor passed.
    pub fn passes(&self, options: CheckOptions) -> bool {
        !self.end.is_runaway() && !self.fails(options)
    }
}
