//! The processes of one browser, and the folder that is their home.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use super::control::ANSWER_TIMEOUT;
use crate::{
    child::{Child, Usage},
    scratch::Scratch,
};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How many of the last lines of output an error quotes.
const QUOTED_LINES: usize = 3;

pub(in crate::browser) struct Processes {
    /// The browser's is the last. They are killed before their home is removed.
    children: Vec<Child>,
    home: Scratch,
    is_snap: bool,
}

impl Processes {
    pub(super) fn new(snap_folder: Option<PathBuf>) -> io::Result<Processes> {
        let home = match &snap_folder {
            Some(folder) => fs::create_dir_all(folder).and_then(|()| Scratch::new_in(folder))?,
            None => Scratch::new()?,
        };
        Ok(Processes { children: Vec::new(), home, is_snap: snap_folder.is_some() })
    }

    pub(super) fn home(&self) -> &Path {
        self.home.path()
    }

    /// A command that writes nowhere but in our folder.
    pub(super) fn command(&self, binary: impl AsRef<OsStr>) -> io::Result<Command> {
        let output = File::options().create(true).append(true).open(self.output_path())?;
        let mut command = Command::new(binary);
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        // A snap gets its folders from its launcher, which needs the user's own, and the message bus.
        if self.is_snap {
            return Ok(command);
        }
        for name in
            ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
        {
            command.env(name, self.home());
        }
        // Otherwise a message bus may be started, in a session of its own, and outlive us.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        Ok(command)
    }

    pub(in crate::browser) fn spawn(&mut self, command: &mut Command) -> io::Result<()> {
        self.children.push(Child::spawn(command)?);
        Ok(())
    }

    pub(in crate::browser) fn usage(&self) -> Option<Usage> {
        self.children.last().map(Child::usage)
    }

    /// Asks until there is an answer. Fails if a process ends first, or if it takes too long.
    pub(in crate::browser) fn wait_for<T>(
        &mut self,
        mut ask: impl FnMut(&Self) -> Option<T>,
    ) -> io::Result<T> {
        let started = Instant::now();
        while started.elapsed() < ANSWER_TIMEOUT {
            // This comes first, so that an answer printed just before the end is not missed.
            let ended = self.first_ended()?;
            match (ask(self), ended) {
                (Some(answer), _) => return Ok(answer),
                (None, Some(status)) => return Err(io::Error::other(format!("it ended ({status})"))),
                (None, None) => thread::sleep(POLL_INTERVAL),
            }
        }
        Err(io::Error::other(format!("it was not ready after {ANSWER_TIMEOUT:?}")))
    }

    fn first_ended(&mut self) -> io::Result<Option<ExitStatus>> {
        for child in &mut self.children {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
        }
        Ok(None)
    }

    /// Waits for a whole line of output that `read` accepts.
    pub(in crate::browser) fn wait_for_line<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> io::Result<T> {
        self.wait_for(|this| this.output().rsplit_once('\n')?.0.lines().find_map(&read))
    }

    /// `cause`, with the last lines that the processes printed.
    pub(in crate::browser) fn explain(&self, cause: &io::Error) -> io::Error {
        let output = self.output();
        let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
        match &lines[lines.len().saturating_sub(QUOTED_LINES)..] {
            [] => io::Error::other(cause.to_string()),
            last => io::Error::other(format!("{cause}; it last printed:\n{}", last.join("\n"))),
        }
    }

    /// Drops what has been printed so far, which would only confuse [`explain`](Self::explain).
    pub(in crate::browser) fn forget_output(&self) -> io::Result<()> {
        fs::write(self.output_path(), "")
    }

    fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.output_path()).unwrap_or_default()).into_owned()
    }

    fn output_path(&self) -> PathBuf {
        self.home().join("output")
    }
}
