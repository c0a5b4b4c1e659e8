//! The built pages, and the model and the browsers that run them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use loopcheck::{Engine, Entry, Executor, Limits, ModelPool, Program};
use loopcheck_core::Input;
use loopcheck_runtimes::{Config, specs_under_test};

use crate::sandbox::Sandbox;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frameworks")
}

/// As `bundle.mjs` names them: the framework, and then the file.
pub fn page_names() -> Vec<String> {
    let files = walkdir::WalkDir::new(folder().join("fixtures/pages")).min_depth(2).sort_by_file_name();
    let name = |file: &Path| {
        let framework = file.parent().unwrap().file_name().unwrap();
        format!("{}-{}", framework.display(), file.file_stem().unwrap().display())
    };
    files.into_iter().map(|file| name(file.unwrap().path())).collect()
}

pub struct Site {
    pub model: ModelPool,
    pub browsers: Vec<Box<dyn Engine>>,
    pub sandbox: Sandbox,
}

impl Site {
    pub fn build() -> Site {
        let sandbox = Sandbox::new();
        let bundled =
            Command::new("node").arg(folder().join("bundle.mjs")).arg(sandbox.path("")).output().unwrap();
        assert!(bundled.status.success(), "{}", String::from_utf8_lossy(&bundled.stderr));
        let limits = Limits { timeout: Duration::from_secs(120), schedules: 200, ..Limits::default() };
        let specs = ["chromium", "firefox", "webkit"].into_iter().flat_map(specs_under_test);
        Site {
            model: ModelPool::with_executable(env!("CARGO_BIN_EXE_loopcheck"), limits)
                .executor(Executor::Real),
            browsers: specs
                .map(|spec| loopcheck_runtimes::open(&spec, &Config::default()).unwrap())
                .collect(),
            sandbox,
        }
    }

    /// The flags in the page's first line, which may be `<!-- user: FLAGS -->`.
    pub fn user_of(&self, page: &str) -> String {
        let text = fs::read_to_string(self.sandbox.path(&format!("{page}.html"))).unwrap();
        let flags = text.lines().next().and_then(|line| line.strip_prefix("<!-- user:")?.strip_suffix("-->"));
        flags.unwrap_or_default().trim().to_owned()
    }

    /// The page with its user. Through the library, all pages share the browsers.
    pub fn program(&self, page: &str) -> Program {
        let entry = Entry::load(&self.sandbox.path(&format!("{page}.html")), &self.model).unwrap();
        let mut program = entry.case.program;
        for pair in shlex::split(&self.user_of(page)).unwrap().chunks(2) {
            let value = pair[1].clone();
            match pair[0].as_str() {
                "--click" => program.input.push(Input::Click(value)),
                "--key" => program.input.push(Input::Key(value)),
                "--type" => program.input.extend(value.chars().map(|key| Input::Key(key.into()))),
                "--answer" => program.answers.push(value),
                flag => panic!("{page} has the unknown flag {flag}"),
            }
        }
        program
    }
}
