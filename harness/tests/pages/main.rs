//! The HTML report and the lab in real Chromium. Each test is a script beside this file.

use std::{path::Path, process::Command};

use libtest_mimic::{Arguments, Failed, Trial};
use loopcheck_runtimes::{required_specs, specs_under_test};

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let chromium = which::which("chromium-headless-shell").or_else(|_| which::which("chromium")).ok();
    let has_driver = which::which("node").is_ok() && folder.join("../node_modules/playwright-core").is_dir();
    let chromium = chromium.filter(|_| has_driver);
    let is_ignored =
        specs_under_test("chromium").is_empty() || required_specs().is_empty() && chromium.is_none();

    let trials = ["report", "lab"].map(|page| {
        let (script, chromium) = (folder.join(format!("tests/pages/{page}.mjs")), chromium.clone());
        Trial::test(page, move || run(&script, chromium.as_deref())).with_ignored_flag(is_ignored)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit();
}

fn run(script: &Path, chromium: Option<&Path>) -> Result<(), Failed> {
    let output = Command::new("node")
        .arg("--test-reporter=spec")
        .arg(script)
        .env("LOOPCHECK", env!("CARGO_BIN_EXE_loopcheck"))
        .env("CHROMIUM", chromium.ok_or("this test needs Chromium, Node and `npm ci`")?)
        .output()?;
    match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()),
    }
}
