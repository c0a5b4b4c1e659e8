//! The manual's recipe under real `git bisect`, on the history of a runtime that is a shell script.

use std::{env, fs, path::Path, process::Command};

use crate::{
    common::trials::{Named, named},
    sandbox::{Finished, Sandbox, TICK},
};

pub const TESTS: Named<fn()> = named![finds_a_wrong_order_among_builds_that_cannot_be_judged, finds_a_hang,];

const GOOD: &str = "echo a; echo b";
const WRONG: &str = "echo b; echo a";
const HANGS: &str = "grep -q . \"$1\" || exit 0; echo a; while :; do :; done";
const CANNOT_START: &str = "echo 'error while loading shared libraries' >&2; exit 127";
const LACKS: &str = "echo 'loopcheck: lacks process' >&2";
const DOES_NOT_BUILD: &str = "if";

fn recipe() -> String {
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/engines.md")).unwrap();
    let mut blocks = manual.split("```sh\n").filter_map(|block| block.split("```").next());
    blocks.find(|block| block.starts_with("#!/bin/sh")).expect("the manual has the recipe").to_owned()
}

fn git(sandbox: &Sandbox, arguments: &[&str]) -> Finished {
    let loopcheck = Path::new(env!("CARGO_BIN_EXE_loopcheck")).parent().unwrap();
    let path = format!("{}:{}", loopcheck.display(), env::var("PATH").unwrap());
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"])
        .args(arguments)
        .current_dir(sandbox.path("runtime"))
        .env_clear()
        .envs([("PATH", path.into()), ("TMPDIR", sandbox.path("tmp")), ("HOME", sandbox.path(""))]);
    Finished::expecting(0, &mut git)
}

/// Bisects a history with a commit for each script, and gives git's record of the steps.
fn bisect(scripts: &[&str], timeout: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox
        .case("tick.yaml", TICK, "[a, b]")
        .write("engines.yaml", "engines: {mine: {command: [sh, ./runtime/built.sh], host: node@24}}")
        .write("bisect.sh", recipe().replace("\nmake ", "\nsh ../build.sh "))
        .write("build.sh", "sh -n runtime.sh && cp runtime.sh built.sh")
        .write("runtime/runtime.sh", "");
    git(&sandbox, &["init", "--quiet"]);
    for (number, script) in scripts.iter().enumerate() {
        sandbox.write("runtime/runtime.sh", script);
        git(&sandbox, &["add", "runtime.sh"]);
        git(&sandbox, &["commit", "--allow-empty", "--message", &format!("number {number}")]);
    }
    git(&sandbox, &["bisect", "start", "HEAD", &format!("HEAD~{}", scripts.len() - 1)]);
    let run =
        ["bisect", "run", "sh", "../bisect.sh", "../tick.yaml", "--config=../engines.yaml", "--engine=mine"];
    git(&sandbox, &[&run[..], &["--timeout", timeout]].concat());
    assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0);
    git(&sandbox, &["bisect", "log"])
}

/// The number of the commit of each step in git's record that starts with `word`.
fn steps(log: &Finished, word: &str) -> Vec<usize> {
    let lines = log.stdout.lines().filter(|line| line.starts_with(&format!("# {word}")));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

fn finds_a_wrong_order_among_builds_that_cannot_be_judged() {
    for unusable in [CANNOT_START, LACKS, DOES_NOT_BUILD] {
        // Git starts in the middle.
        let log = bisect(&[GOOD, GOOD, GOOD, unusable, GOOD, WRONG, WRONG], "60");
        assert_eq!((steps(&log, "skip"), steps(&log, "first")), (vec![3], vec![5]), "{log:#?}");
    }
}

fn finds_a_hang() {
    // Only the commit in the middle runs, so no good one can be late for this short timeout.
    let log = bisect(&[GOOD, HANGS, HANGS], "2");
    assert_eq!(steps(&log, "first"), [1], "{log:#?}");
}
