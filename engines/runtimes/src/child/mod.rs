//! Child processes that do not outlive us.

mod usage;

use std::{
    io,
    os::unix::process::CommandExt,
    process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
    sync::mpsc::{self, Receiver},
    thread,
};

pub use usage::Usage;
pub(crate) use usage::members;

use crate::cleanup;

/// A process in a group of its own. The whole group is killed on drop, at
/// [`shutdown`](crate::shutdown), and when we are killed.
#[derive(Debug)]
pub struct Child {
    /// Its standard input, if piped.
    pub stdin: Option<ChildStdin>,
    /// Its standard output, if piped.
    pub stdout: Option<ChildStdout>,
    /// Its standard error, if piped.
    pub stderr: Option<ChildStderr>,
    process: process::Child,
    status: Option<ExitStatus>,
}

impl Child {
    /// Starts `command`. The child may outlive the calling thread.
    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let _permit = cleanup::permit()?;
        let mut process = command.process_group(0).spawn()?;
        cleanup::record().add_group(process.id());
        let (stdin, stdout, stderr) = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        Ok(Child { stdin, stdout, stderr, process, status: None })
    }

    /// The id of the process, and of its group.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// How the process ended, if it has. What is left of its group is then killed.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_some() || has_ended(self.id(), libc::WNOHANG)? {
            self.kill().map(Some)
        } else {
            Ok(None)
        }
    }

    /// Kills the group, and tells how the process ended.
    pub fn kill(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        cleanup::record().end_group(self.id());
        // The process may have left its group.
        self.process.kill()?;
        let status = self.process.wait()?;
        self.status = Some(status);
        Ok(status)
    }

    /// What the group uses now. This reads the table of processes, so ask a few times a second at most.
    pub fn usage(&self) -> Usage {
        Usage::of_group(self.id())
    }

    /// A channel that closes when the process ends, for waiting with a deadline.
    pub fn on_end(&self) -> io::Result<Receiver<()>> {
        let (sender, receiver) = mpsc::channel();
        let id = self.id();
        thread::Builder::new().spawn(move || {
            while has_ended(id, 0).is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
            drop(sender);
        })?;
        Ok(receiver)
    }
}

/// Looks without reaping, so that the group's id cannot be given to another before we kill it.
fn has_ended(id: u32, flags: libc::c_int) -> io::Result<bool> {
    // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` writes only to that.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        match libc::waitid(libc::P_PID, id, &raw mut info, libc::WEXITED | libc::WNOWAIT | flags) {
            0 => Ok(info.si_signo != 0),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}
