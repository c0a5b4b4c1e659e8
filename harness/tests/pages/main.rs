//! The HTML report and the lab in real Chromium and Firefox. Each page's tests are a script beside this file.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use libtest_mimic::{Arguments, Failed, Trial};
use loopcheck_runtimes::{required_specs, specs_under_test};

const PAGES: [&str; 2] = ["report", "lab"];

/// Each browser's id, and the names that its binary may have.
const BROWSERS: [(&str, [&str; 2]); 2] =
    [("chromium", ["chromium-headless-shell", "chromium"]), ("firefox", ["firefox", "firefox-esr"])];

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let has_driver = which::which("node").is_ok() && folder.join("../node_modules/playwright-core").is_dir();

    let mut trials = Vec::new();
    for (browser, names) in BROWSERS {
        let binary = names.iter().find_map(|name| which::which(name).ok()).filter(|_| has_driver);
        let is_ignored =
            specs_under_test(browser).is_empty() || required_specs().is_empty() && binary.is_none();
        for page in PAGES {
            let (script, binary) = (folder.join(format!("tests/pages/{page}.mjs")), binary.clone());
            let trial = Trial::test(format!("{page}::{browser}"), move || run(&script, browser, binary));
            trials.push(trial.with_ignored_flag(is_ignored));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn run(script: &Path, browser: &str, binary: Option<PathBuf>) -> Result<(), Failed> {
    let binary = binary.ok_or_else(|| format!("this test needs {browser}, Node and `npm ci`"))?;
    let output = Command::new("node")
        .arg("--test-reporter=spec")
        .arg(script)
        .env("LOOPCHECK", env!("CARGO_BIN_EXE_loopcheck"))
        .env("PAGES_BROWSER", browser)
        .env("PAGES_BINARY", binary)
        .output()?;
    match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()),
    }
}
