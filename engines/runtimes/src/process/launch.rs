//! Command lines, and the environment that they run in.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use super::{
    running::{LogStream, Running},
    stage::Stage,
    stderr::error_suffix,
};
use crate::{OpenError, scratch::Scratch, stop::LOOK_INTERVAL};

/// All that a runtime inherits. `NODE_OPTIONS`, `FORCE_COLOR` and their like would change the run.
const INHERITED: [&str; 6] = ["PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "TZ", "TZDIR"];

/// All that a wrapper does not inherit: what changes how a runtime schedules or prints.
const WITHHELD: [&str; 6] =
    ["NODE_OPTIONS", "NODE_DEBUG", "BUN_OPTIONS", "DENO_V8_FLAGS", "UV_THREADPOOL_SIZE", "FORCE_COLOR"];

/// Stands in an argument for the program's file.
const FILE: &str = "{file}";
/// Stands in an argument for an HTML page with the program in it.
const PAGE: &str = "{page}";

/// How long a runtime may take to say who it is.
const VERSION_TIMEOUT: Duration = Duration::from_secs(10);

/// How to start a runtime.
#[derive(Debug, Clone)]
pub(crate) struct Launch {
    pub(crate) binary: PathBuf,
    /// Without a placeholder among these, the program's file follows them.
    pub(crate) args: Vec<OsString>,
    pub(crate) env: BTreeMap<String, String>,
    /// Set if `binary` is not the runtime, but starts it.
    pub(crate) wrapper: Option<Wrapper>,
    pub(crate) log: LogStream,
    /// Whether its processes are paused at random.
    pub(crate) is_paused: bool,
}

/// A script or a version manager's shim. It may depend on the user's environment and folder, so it gets both.
#[derive(Debug, Clone)]
pub(crate) struct Wrapper {
    /// The arguments with which the runtime moves to the program's folder by itself.
    /// Without them, the wrapper has to start there.
    pub(super) enter_folder: Option<[OsString; 2]>,
}

/// The environment of a runtime under test, but for its `TMPDIR`.
pub fn plain_environment() -> impl Iterator<Item = (OsString, OsString)> {
    let inherited = INHERITED.into_iter().filter_map(|name| Some((name.into(), env::var_os(name)?)));
    inherited.chain([("NO_COLOR".into(), "1".into())])
}

/// The absolute path of a binary, which is looked for on `PATH` if it is a bare name.
pub(crate) fn find(id: &str, binary: &Path) -> Result<PathBuf, OpenError> {
    which::which(binary).ok().and_then(|found| path::absolute(found).ok()).ok_or_else(|| {
        let place = if binary.components().count() == 1 { "on PATH" } else { "an executable file" };
        OpenError::NotFound { id: id.to_owned(), hint: format!("`{}` is not {place}", binary.display()) }
    })
}

impl Launch {
    /// A binary with no arguments yet, which prints its log on standard output.
    pub(crate) fn new(binary: PathBuf, env: BTreeMap<String, String>) -> Launch {
        Launch { binary, args: Vec::new(), env, wrapper: None, log: LogStream::Stdout, is_paused: false }
    }

    /// This with a CommonJS script that runs ahead of the program.
    pub(super) fn requiring(&self, script: PathBuf) -> Launch {
        self.with(["--require".into(), script])
    }

    /// This with more arguments.
    pub(crate) fn with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        let mut launch = self.clone();
        launch.args.extend(args.into_iter().map(Into::into));
        launch
    }

    pub(super) fn takes_page(&self) -> bool {
        self.mentions(PAGE)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.args.iter().filter_map(|arg| arg.to_str()).any(|arg| arg.contains(placeholder))
    }

    /// The command that runs a staged program.
    pub(super) fn command(&self, stage: &Stage) -> Command {
        let mut command = self.in_users_environment();
        if self.wrapper.is_none() {
            command.env_clear().envs(plain_environment()).env("TMPDIR", stage.scratch.path());
        }
        command.env("NO_COLOR", "1").envs(&self.env);
        let path = stage.entry.to_string_lossy();
        for arg in &self.args {
            match arg.to_str() {
                Some(arg) => command.arg(arg.replace(PAGE, FILE).replace(FILE, &path)),
                None => command.arg(arg),
            };
        }
        if let Some(folder) = &stage.folder {
            match self.wrapper.as_ref().and_then(|wrapper| wrapper.enter_folder.as_ref()) {
                Some(args) => command.args(args),
                None => command.current_dir(folder),
            };
        }
        if !self.mentions(FILE) && !self.takes_page() {
            command.arg(&stage.entry);
        }
        command
    }

    fn in_users_environment(&self) -> Command {
        let mut command = Command::new(&self.binary);
        for name in WITHHELD {
            command.env_remove(name);
        }
        command
    }

    /// Runs the command with no program, and gives what it printed.
    ///
    /// It keeps the user's folder and environment, from which a version manager's shim picks a binary.
    pub(crate) fn ask(&self) -> Result<String, String> {
        let mut command = self.in_users_environment();
        command.args(&self.args).env("NO_COLOR", "1").envs(&self.env);
        let explain = |what: String| format!("`{}` {what}", self.binary.display());
        let unusable = |cause| explain(format!("did not run: {cause}"));
        let scratch = Scratch::new().map_err(unusable)?;
        let mut running = Running::start(&mut command, &scratch, self.log).map_err(unusable)?;
        let started = Instant::now();
        while started.elapsed() < VERSION_TIMEOUT && !running.has_printed_too_much() {
            match running.wait(LOOK_INTERVAL).map_err(unusable)? {
                Some(status) if status.success() => {
                    return Ok(running.first_lines(usize::MAX).map_err(unusable)?.join("\n"));
                }
                Some(status) => {
                    return Err(explain(format!("failed ({status}){}", error_suffix(&running.errors()))));
                }
                None => {}
            }
        }
        Err(explain(format!("did not give its version within {VERSION_TIMEOUT:?}")))
    }
}
