//! Makes processes in which the driver is ready and no program has run.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Seek},
    os::{
        fd::{AsFd, AsRawFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Mutex,
    time::{Duration, Instant},
};

use loopcheck_runtimes::{child::Child, plain_environment, scratch::Scratch};

use super::{process::Process, protocol::Hello};
use crate::lock;

/// The driver's files, by relative path.
const DRIVER: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/driver.rs"));
const ADDON: &str = "fork.node";

/// Node reads these only while it starts. None of them lets it write or load code of the user's.
const READ_AT_START: [&str; 4] = ["LANG", "LC_ALL", "LC_MESSAGES", "NODE_PATH"];

/// How long Node may take to start.
const PATIENCE: Duration = Duration::from_secs(30);

/// What a first process is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Launch {
    Forking,
    Plain,
    /// On this port. The inspector has a thread of its own, which a fork would lack.
    ForDebugger(u16),
}

pub(super) struct Launcher {
    binary: PathBuf,
    pub hello: Hello,
    /// The process to fork. If Node cannot fork, it serves one run.
    first: Mutex<Option<Process>>,
}

impl Launcher {
    pub fn start(binary: PathBuf, kind: Launch) -> Result<Launcher, String> {
        let (first, hello) = launch(&binary, kind)
            .map_err(|cause| format!("`{}` could not run the model's driver: {cause}", binary.display()))?;
        Ok(Launcher { binary, hello, first: Mutex::new(Some(first)) })
    }

    pub fn process(&self) -> io::Result<Process> {
        let mut first = lock(&self.first);
        if self.hello.can_fork
            && let Some(first) = first.as_mut()
        {
            return first.fork();
        }
        let unused = first.take();
        drop(first);
        match unused {
            Some(process) => Ok(process),
            None => launch(&self.binary, Launch::Plain).map(|(process, _)| process),
        }
    }
}

/// The driver's files are needed only until it has said hello.
fn launch(binary: &Path, kind: Launch) -> io::Result<(Process, Hello)> {
    let scratch = Scratch::new()?;
    let folder = scratch.path();
    write_driver(folder, kind)?;
    let mut errors = File::options().read(true).write(true).create_new(true).open(folder.join("stderr"))?;
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(binary);
    command.args(["--expose-internals", "--single-threaded", "--v8-pool-size=1", "--require"]);
    command.arg(folder.join("main.cjs")).arg(folder.join("no-entry-point"));
    command.env_clear().envs(plain_environment()).env("LOOPCHECK_CHANNEL", theirs.as_raw_fd().to_string());
    command.envs(READ_AT_START.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
    if let Launch::ForDebugger(port) = kind {
        command.env("LOOPCHECK_DEBUGGER_PORT", port.to_string());
    }
    // With files for its standard streams, Node writes to them through the `fs` binding.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.try_clone()?);
    // Whoever reads our standard error to its end thereby waits for every fork to end too.
    let our_errors = io::stderr().as_fd().try_clone_to_owned()?;
    inherit(&mut command, [theirs.as_raw_fd(), our_errors.as_raw_fd()]);
    let mut process = Process::of_child(Child::spawn(&mut command)?, ours)?;
    drop(theirs);
    let hello = wait_for_hello(&mut process, &mut errors)?;
    Ok((process, hello))
}

/// The driver forks if it finds the addon.
fn write_driver(folder: &Path, kind: Launch) -> io::Result<()> {
    for (name, bytes) in DRIVER {
        if *name == ADDON && kind != Launch::Forking {
            continue;
        }
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// `errors` is the process's standard error, which says why if it ends instead.
fn wait_for_hello(process: &mut Process, errors: &mut File) -> io::Result<Hello> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match process.receive() {
            Ok(Some(hello)) => return Ok(hello),
            Ok(None) => {}
            Err(cause) => {
                let mut text = String::new();
                errors.rewind().and_then(|()| errors.read_to_string(&mut text))?;
                return Err(if text.is_empty() { cause } else { io::Error::other(text.trim().to_owned()) });
            }
        }
    }
    Err(io::Error::other(format!("it did not start within {PATIENCE:?}")))
}

/// Leaves these descriptors open in the child, and keeps a crash there from writing a core file.
fn inherit(command: &mut Command, fds: [i32; 2]) {
    let prepare = move || {
        let no_core = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls are safe between `fork` and `exec`, and the one pointer is to a local.
        let failed = unsafe {
            libc::setrlimit(libc::RLIMIT_CORE, &raw const no_core) < 0
                || fds.iter().any(|fd| libc::fcntl(*fd, libc::F_SETFD, 0) < 0)
        };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: `prepare` allocates nothing and takes no lock.
    unsafe { command.pre_exec(prepare) };
}
