//! A folder in which to run the binary.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub const RACE: &str =
    "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));\n";
pub const TICK: &str = "process.nextTick(() => console.log('b'));\nconsole.log('a');\n";

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes a shell script that can be run. Another process makes the file: if this one did, a fork on
    /// another thread could hold it open for writing, and running it would fail as "text file busy".
    pub fn script(&self, name: &str, text: &str) -> &Self {
        let draft = format!("{name}.draft");
        self.write(&draft, format!("#!/bin/sh\n{text}\n"));
        Finished::of(Command::new("install").arg(self.path(&draft)).arg(self.path(name))).exits_with(0);
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a case for Node.
    pub fn case(&self, name: &str, source: &str, expect: &str) -> &Self {
        let source = source.trim_end().replace('\n', "\n  ");
        self.write(name, format!("source: |\n  {source}\nexpect:\n  node: {expect}\n"))
    }

    /// Sets up the engine `fake`: a shell script that gets the program's file as `$1`.
    pub fn fake(&self, version: &str, script: &str) -> &Self {
        self.write("fake.sh", script).write(
            "engines.yaml",
            format!("engines:\n  fake: {{command: [sh, ./fake.sh], host: node@24, version: '{version}'}}"),
        )
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopcheck"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env("TMPDIR", self.path("tmp"));
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "LOOPCHECK_CONFIG"] {
            command.env_remove(variable);
        }
        if self.path("engines.yaml").exists() {
            command.env("LOOPCHECK_CONFIG", "engines.yaml");
        }
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs the binary, and checks its exit status.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Finished {
        self.feed("", arguments, code)
    }

    #[track_caller]
    pub fn feed(&self, stdin: &str, arguments: &str, code: i32) -> Finished {
        let stdin = fs::File::open(self.write(".stdin", stdin).path(".stdin")).unwrap();
        Finished::expecting(code, self.command(arguments).stdin(stdin))
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Finished {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// The same, and checks its exit status.
    #[track_caller]
    pub fn expecting(code: i32, command: &mut Command) -> Self {
        let finished = Self::of(command);
        assert_eq!(finished.code, Some(code), "{command:?}\n{}\n{}", finished.stdout, finished.stderr);
        finished
    }

    #[track_caller]
    pub fn exits_with(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// These fields of each of a run's results, with spaces between them.
    pub fn results(&self, fields: &[&str]) -> Vec<String> {
        let row = |result: &Value| {
            fields.iter().map(|field| result[field].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        self.json()["results"].as_array().unwrap().iter().map(row).collect()
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no `{words}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
