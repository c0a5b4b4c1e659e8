//! The record of child processes and temporary folders, none of which may outlive us.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{self, Command, Stdio},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard},
    thread,
    time::Duration,
};

/// How the names of this process's temporary folders start. It has only 40 random bits, since browsers put
/// sockets there, and the path of a socket must be short.
pub(crate) static FOLDER_PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("loopcheck-{:010x}-", crate::secret() >> 88));

/// Held for reading while something starts, so that [`shutdown`] waits until it is on record.
static SHUT_DOWN: RwLock<bool> = RwLock::new(false);

static RECORD: Mutex<Record> =
    Mutex::new(Record { groups: BTreeSet::new(), folders: BTreeSet::new(), janitor: None });

pub(crate) struct Record {
    groups: BTreeSet<u32>,
    pub(crate) folders: BTreeSet<PathBuf>,
    /// A shell that cleans up if we are killed outright.
    janitor: Option<process::Child>,
}

impl Record {
    pub(crate) fn add_group(&mut self, group: u32) {
        self.groups.insert(group);
        self.tell_janitor();
    }

    /// Kills a group, unless [`shutdown`] already has.
    pub(crate) fn end_group(&mut self, group: u32) {
        if self.groups.remove(&group) {
            kill_group(group);
            self.tell_janitor();
        }
    }

    fn tell_janitor(&mut self) {
        let line: String = self.groups.iter().map(|group| format!("{group} ")).chain(["\n".into()]).collect();
        if let Some(pipe) = self.janitor.as_mut().and_then(|janitor| janitor.stdin.as_mut()) {
            // Without the janitor, everything is still removed on every other way out.
            let _ = pipe.write_all(line.as_bytes());
        }
    }
}

pub(crate) fn record() -> MutexGuard<'static, Record> {
    crate::lock(&RECORD)
}

/// Leave to start a process or make a folder; hold it until that is on record.
pub(crate) fn permit() -> io::Result<RwLockReadGuard<'static, bool>> {
    let shut_down = SHUT_DOWN.read().unwrap_or_else(PoisonError::into_inner);
    if *shut_down {
        return Err(io::Error::other("loopcheck is shutting down"));
    }
    let mut record = record();
    if record.janitor.is_none() {
        record.janitor = start_janitor().ok();
    }
    Ok(shut_down)
}

fn start_janitor() -> io::Result<process::Child> {
    Command::new("/bin/sh")
        .args(["-c", include_str!("janitor.sh"), "loopcheck-janitor"])
        .arg(std::env::temp_dir().join(&*FOLDER_PREFIX))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .process_group(0)
        .spawn()
}

fn kill_group(group: u32) {
    // SAFETY: `killpg` takes no pointers. The leader is not yet reaped, so the id is still ours.
    unsafe { libc::killpg(group.cast_signed(), libc::SIGKILL) };
}

/// Removes a folder, trying again while a process that was just killed may still be writing to it.
pub(crate) fn remove_folder(folder: &Path) {
    const TRIES: u32 = 40;
    const BETWEEN_TRIES: Duration = Duration::from_millis(25);
    for _ in 0..TRIES {
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() == io::ErrorKind::DirectoryNotEmpty => {
                thread::sleep(BETWEEN_TRIES);
            }
            _ => return,
        }
    }
}

/// Kills every child process and removes every temporary folder. Nothing starts afterwards.
///
/// Any thread may call it, at any time, and more than once. Runs in progress then fail.
pub fn shutdown() {
    *SHUT_DOWN.write().unwrap_or_else(PoisonError::into_inner) = true;
    let mut record = record();
    for group in std::mem::take(&mut record.groups) {
        kill_group(group);
    }
    record.tell_janitor();
    for folder in std::mem::take(&mut record.folders) {
        remove_folder(&folder);
    }
    if let Some(mut janitor) = record.janitor.take() {
        // Waiting closes its input, at which it clears what is left and ends.
        let _ = janitor.wait();
    }
}
