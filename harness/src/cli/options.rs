//! Flags that several commands share.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::LazyLock,
    time::Duration,
};

use loopcheck_core::Limits;
use loopcheck_runtimes::Config;

use crate::{Executor, ModelPool, error::Error};

/// `--format`, where the choice is only for people or for programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum TextOrJson {
    Text,
    Json,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Time for one answer of the model, or one run on a runtime
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value_t = Limits::default().timeout.as_secs_f64())]
    timeout: f64,
    /// Memory for the process that runs a program
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(32..1 << 30), default_value_t = Limits::default().memory_mb)]
    memory: u64,
    /// Lines in one log
    #[arg(long, value_name = "N", default_value_t = Limits::default().lines)]
    max_lines: usize,
    /// Orders of callbacks that the model tries
    #[arg(long, value_name = "N", default_value_t = Limits::default().schedules)]
    max_schedules: usize,
    /// Callbacks in one schedule, past which the model says `endless`
    #[arg(long, value_name = "N", default_value_t = Limits::default().tasks)]
    max_tasks: usize,
    /// Microtasks and ticks in a row, past which the model says `starved`
    #[arg(long, value_name = "N", default_value_t = Limits::default().microtasks)]
    max_microtasks: usize,
    /// Turns of the loops in one function call, in the model
    #[arg(long, value_name = "N", default_value_t = Limits::default().iterations)]
    max_iterations: u64,
}

impl LimitArgs {
    pub(super) fn limits(&self) -> Limits {
        Limits {
            timeout: Duration::from_secs_f64(self.timeout),
            memory_mb: self.memory,
            lines: self.max_lines,
            schedules: self.max_schedules,
            tasks: self.max_tasks,
            microtasks: self.max_microtasks,
            iterations: self.max_iterations,
        }
    }

    /// The flags that differ from the defaults, for a command that repeats this one.
    pub(super) fn flags(&self) -> Vec<String> {
        let values = |limits: Limits| {
            [
                format!("--timeout={}", limits.timeout.as_secs_f64()),
                format!("--memory={}", limits.memory_mb),
                format!("--max-lines={}", limits.lines),
                format!("--max-schedules={}", limits.schedules),
                format!("--max-tasks={}", limits.tasks),
                format!("--max-microtasks={}", limits.microtasks),
                format!("--max-iterations={}", limits.iterations),
            ]
        };
        let usual = values(Limits::default());
        values(self.limits()).into_iter().filter(|flag| !usual.contains(flag)).collect()
    }
}

/// `path` as a word of a command, where it must not look like a flag.
pub(super) fn path_argument(path: &Path) -> String {
    let path = path.display().to_string();
    if path.starts_with('-') { format!("./{path}") } else { path }
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds.filter(|seconds| (0.001..=1e6).contains(seconds)).ok_or("expected seconds, from 0.001 to 1000000")
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct ExecutorArg {
    /// What runs the JavaScript under the model's loop
    #[arg(long, value_name = "WHICH", default_value = "auto", env = "LOOPCHECK_EXECUTOR")]
    pub(super) executor: Executor,
}

impl ExecutorArg {
    pub(super) fn pool(&self, limits: Limits) -> ModelPool {
        ModelPool::new(limits).executor(self.executor)
    }

    /// The flag, unless it has its default, for a command that repeats this one.
    pub(super) fn flag(&self) -> Option<String> {
        match self.executor {
            Executor::Embedded => Some("--executor=embedded".to_owned()),
            Executor::Real => Some("--executor=real".to_owned()),
            Executor::Auto | Executor::EmbeddedFirst => None,
        }
    }
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct ConfigArg {
    /// A file that describes further engines
    #[arg(long = "config", id = "config", value_name = "FILE", env = "LOOPCHECK_CONFIG")]
    pub(super) path: Option<PathBuf>,
}

impl ConfigArg {
    pub(super) fn load(&self) -> Result<Config, Error> {
        crate::roster::config(self.path.as_deref())
    }

    /// The flag, if it was given, for a command that repeats this one.
    pub(super) fn flags(&self) -> Vec<String> {
        self.path.iter().flat_map(|path| ["--config".to_owned(), path_argument(path)]).collect()
    }
}

#[derive(Debug, Clone, clap::Args)]
pub(super) struct JobsArg {
    /// How many programs run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsArg {
    /// Sizes rayon's global pool, and gives that size.
    pub(super) fn apply(&self) -> Result<usize, Error> {
        let jobs = self.jobs.map_or_else(cores, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
        Ok(jobs)
    }
}

fn cores() -> usize {
    // Asking reads several files.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// The threads that the model may use for each of `programs`: only cores that would be idle.
pub(super) fn threads_each(programs: usize) -> usize {
    (rayon::current_num_threads().min(cores()) / programs.max(1)).max(1)
}
