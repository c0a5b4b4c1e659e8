//! Ctrl-C, SIGTERM and SIGHUP.

use std::{
    io, process,
    sync::atomic::{AtomicBool, AtomicU8, Ordering},
    thread,
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
};

/// The exit status that the signal calls for, or 0.
static STATUS: AtomicU8 = AtomicU8::new(0);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// From now on a signal ends every child, removes every temporary folder, and exits.
pub(crate) fn watch() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let status = 128 + signal;
            let is_repeated = STATUS.swap(status as u8, Ordering::SeqCst) != 0;
            clean_up();
            if is_repeated || !IS_DEFERRED.load(Ordering::SeqCst) {
                process::exit(status);
            }
        }
    });
    Ok(())
}

/// Leaves the exit to the command, so that it can save its results. A second signal still exits.
///
/// Whatever was running at the signal fails, so discard any result after which [`is_requested`] holds.
pub(crate) fn defer() {
    IS_DEFERRED.store(true, Ordering::SeqCst);
}

/// Whether a signal has come.
pub(crate) fn is_requested() -> bool {
    status().is_some()
}

/// The exit status for the signal that came.
pub(crate) fn status() -> Option<u8> {
    Some(STATUS.load(Ordering::SeqCst)).filter(|status| *status != 0)
}

/// Ends every child and removes every temporary folder.
pub(crate) fn clean_up() {
    crate::model::end_all_workers();
    loopcheck_runtimes::shutdown();
}
