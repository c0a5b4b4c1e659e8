//! A process whose output goes to files.
//!
//! Files, because a full pipe makes Node's writes asynchronous: lines would be lost at
//! `process.exit` and in a starved program, and a slow reader would keep the loop alive.

use std::{
    fs::File,
    io::{self, Write},
    os::unix::fs::FileExt,
    process::{Command, ExitStatus, Stdio},
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use loopcheck_core::{Limits, Timing};
use serde::Deserialize;

use super::stopwatch::Stopwatch;
use crate::{
    child::{Child, Usage},
    scratch::Scratch,
    stop::{MOST_OUTPUT_BYTES, Stop},
};

/// How much of the end of standard error is kept.
const ERROR_BYTES: u64 = 16 << 10;

/// More than a file system keeps inside a file's own entry, so that writing it needs a free block.
const PROBE_BYTES: usize = 16 << 10;

/// Where a command prints its log.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogStream {
    Stdout,
    Stderr,
}

pub(super) struct Running {
    child: Child,
    ended: Receiver<()>,
    stopwatch: Stopwatch,
    stdout: File,
    stderr: File,
    log: LogStream,
}

impl Running {
    pub(super) fn start(command: &mut Command, scratch: &Scratch, log: LogStream) -> io::Result<Running> {
        let create =
            |name| File::options().read(true).append(true).create_new(true).open(scratch.path().join(name));
        let (stdout, stderr) = (create("stdout")?, create("stderr")?);
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let started = Instant::now();
        let child = Child::spawn(command)?;
        let stopwatch = Stopwatch::new(child.id(), started);
        Ok(Running { ended: child.on_end()?, child, stopwatch, stdout, stderr, log })
    }

    /// Returns the moment that the process ends, or else after `timeout`.
    pub(super) fn wait(&mut self, timeout: Duration) -> io::Result<Option<ExitStatus>> {
        let deadline = Instant::now() + timeout;
        loop {
            let interval = self.stopwatch.interval().min(deadline.saturating_duration_since(Instant::now()));
            if self.ended.recv_timeout(interval) != Err(RecvTimeoutError::Timeout) {
                self.stopwatch.note_end();
                return self.child.kill().map(Some);
            }
            self.stopwatch.sample(interval);
            if Instant::now() >= deadline {
                return Ok(None);
            }
        }
    }

    pub(super) fn timing(&self) -> Timing {
        self.stopwatch.timing()
    }

    pub(super) fn kill(&mut self) -> io::Result<()> {
        self.child.kill().map(drop)
    }

    /// Stops the process, or its whole group, for a while.
    pub(super) fn pause(&self, whole_group: bool, duration: Duration) {
        let id = self.child.id().cast_signed();
        let target = if whole_group { -id } else { id };
        // SAFETY: `kill` takes no pointers. The child is not reaped yet, so the id is still its own.
        unsafe { libc::kill(target, libc::SIGSTOP) };
        std::thread::sleep(duration);
        // SAFETY: as above.
        unsafe { libc::kill(target, libc::SIGCONT) };
    }

    pub(super) fn usage(&self) -> Usage {
        self.child.usage()
    }

    /// How many bytes the log has.
    pub(super) fn printed(&self) -> u64 {
        size(self.log_file())
    }

    fn log_file(&self) -> &File {
        match self.log {
            LogStream::Stdout => &self.stdout,
            LogStream::Stderr => &self.stderr,
        }
    }

    pub(super) fn has_printed_too_much(&self) -> bool {
        self.output_bytes() > MOST_OUTPUT_BYTES
    }

    /// The lines so far, and the limit that the output has passed, if any.
    pub(super) fn log(&self, limits: &Limits) -> io::Result<(Vec<String>, Option<Stop>)> {
        let lines = self.first_lines(limits.lines.saturating_add(1))?;
        let excess = Stop::for_output(lines.len(), self.output_bytes(), limits);
        Ok((lines, excess))
    }

    fn output_bytes(&self) -> u64 {
        size(&self.stdout) + size(&self.stderr)
    }

    pub(super) fn first_lines(&self, most: usize) -> io::Result<Vec<String>> {
        let text = read(self.log_file(), 0, self.printed().min(MOST_OUTPUT_BYTES))?;
        Ok(text.split_terminator('\n').take(most).map(String::from).collect())
    }

    /// The end of standard error.
    pub(super) fn errors(&self) -> String {
        let size = size(&self.stderr);
        read(&self.stderr, size.saturating_sub(ERROR_BYTES), size).unwrap_or_default()
    }
}

/// Fails if the disk under `scratch` has no room left, so that output may have been lost.
pub(super) fn check_room(scratch: &Scratch) -> io::Result<()> {
    let written =
        tempfile::tempfile_in(scratch.path()).and_then(|mut probe| probe.write_all(&[1; PROBE_BYTES]));
    match written {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
            let folder = std::env::temp_dir();
            Err(io::Error::other(format!("{} is full ({cause}); make room, or set TMPDIR", folder.display())))
        }
        _ => Ok(()),
    }
}

fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn read(file: &File, start: u64, end: u64) -> io::Result<String> {
    let mut bytes = vec![0; (end - start) as usize];
    file.read_exact_at(&mut bytes, start)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
