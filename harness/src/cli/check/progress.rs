//! How far a check has come: a bar on a terminal, and otherwise a line now and then.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use crate::{cli::output, text::count};

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(3);

pub(super) struct Progress {
    bar: ProgressBar,
    /// The schedules so far, and when a line last told of them.
    tried: Mutex<(usize, Instant)>,
}

impl Progress {
    pub fn new(targets: usize) -> Progress {
        Progress { bar: output::progress(targets), tried: Mutex::new((0, Instant::now())) }
    }

    pub fn expect_more(&self, targets: usize) {
        self.bar.inc_length(targets as u64);
    }

    /// Does the work of one target.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = work();
        self.bar.inc(1);
        self.add_schedules(0);
        result
    }

    pub fn add_schedules(&self, more: usize) {
        let (schedules, last_line) = &mut *self.tried.lock().expect("counting does not panic");
        *schedules += more;
        let message = format!("{} tried", count(*schedules, "schedule"));
        if !self.bar.is_hidden() {
            self.bar.set_message(message);
        } else if last_line.elapsed() > TIME_BETWEEN_LINES {
            *last_line = Instant::now();
            let all = self.bar.length().unwrap_or_default();
            output::note(&format!("{} of {all} files and tests done, {message}", self.bar.position()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
