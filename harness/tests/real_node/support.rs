//! One Node, as a runtime and as the model's executor.

use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use loopcheck::{Executor, Host, Limits, ModelPool, Program};
use loopcheck_core::{Completeness, Exploration};
use loopcheck_hosted::node::Installed;

use crate::common::sandbox::{Finished, Sandbox};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_loopcheck");

/// Patient, so that a loaded machine changes no answer.
pub fn patient() -> Limits {
    Limits { timeout: Duration::from_secs(600), ..Limits::default() }
}

pub struct Node {
    pub installed: Installed,
    pub host: Host,
    pub model: ModelPool,
    /// The test's own folder, in which commands run.
    pub folder: Sandbox,
}

impl Node {
    pub fn new(installed: Installed) -> Node {
        let host = installed.host().expect("tests use the modelled majors");
        let model = pool(&installed, Executor::Real, patient());
        let folder = Sandbox::new();
        fs::create_dir(folder.path("bin")).unwrap();
        symlink(&installed.binary, folder.path("bin/node")).unwrap();
        Node { installed, host, model, folder }
    }

    pub fn pool(&self, executor: Executor, limits: Limits) -> ModelPool {
        pool(&self.installed, executor, limits)
    }

    pub fn explore(&self, source: &str) -> Exploration {
        self.model.ordinary_logs(&Program::script(source), self.host, 1).unwrap()
    }

    /// The ordinary logs, each with its lines joined by commas. The answer must be whole.
    #[track_caller]
    pub fn logs(&self, source: &str) -> BTreeSet<String> {
        let exploration = self.explore(source);
        assert_eq!(exploration.status, Completeness::Complete, "{source}");
        exploration.outcomes.iter().map(|permitted| permitted.outcome.log.join(",")).collect()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        self.folder.write(name, text).path(name)
    }

    /// `loopcheck`, with this Node as the only one on `PATH`.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(EXECUTABLE);
        command
            .args(arguments)
            .current_dir(self.path(""))
            .env("PATH", self.path("bin"))
            .env_remove("LOOPCHECK_ENGINES");
        command
    }

    pub fn loopcheck(&self, arguments: &[&str]) -> Finished {
        Finished::of(self.command(arguments).arg("--timeout=120"))
    }

    /// Runs a program on Node alone.
    pub fn run_plainly(&self, program: &Path) -> Finished {
        Finished::of(Command::new(&self.installed.binary).arg(program).current_dir(self.path("")))
    }

    /// What `allows` says of the log and status of a plain run.
    pub fn allows_plain_run(&self, program: &Path) -> Finished {
        let plain = self.run_plainly(program);
        self.write("log.txt", &plain.stdout);
        let code = plain.code.unwrap().to_string();
        self.loopcheck(&[
            "allows",
            program.to_str().unwrap(),
            "--host",
            &self.host.to_string(),
            "--log=log.txt",
            "--exit-code",
            &code,
        ])
    }
}

fn pool(node: &Installed, executor: Executor, limits: Limits) -> ModelPool {
    let spec = format!("node={}", node.binary.display());
    ModelPool::with_executable(EXECUTABLE, limits).executor(executor).with_engines(&[spec])
}

/// The files of a folder of these tests, in order.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub fn set_of(logs: &[&str]) -> BTreeSet<String> {
    logs.iter().map(|log| (*log).to_owned()).collect()
}
