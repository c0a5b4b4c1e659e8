//! Which test runner a file is for. That shows in how it fails without one, and in its package.json.

use std::{fs, path::Path};

use loopcheck_hosted::node::Runner;
use loopcheck_model::Failure;

use super::Target;

/// The globals with which a test file starts, under mocha's interfaces or those of other runners.
const GLOBALS: [&str; 11] = [
    "describe",
    "it",
    "context",
    "specify",
    "suite",
    "test",
    "before",
    "after",
    "beforeEach",
    "afterEach",
    "setup",
];

/// Those that mocha never has.
const FOREIGN_GLOBALS: [&str; 4] = ["beforeAll", "afterAll", "jest", "vi"];

/// Each runner that cannot work, and the package whose code throws when it is loaded without it.
const OTHER_RUNNERS: [(&str, &str); 5] = [
    ("jest", "@jest/globals"),
    ("vitest", "vitest"),
    ("vitest", "@vitest/runner"),
    ("jasmine", "jasmine"),
    ("ava", "ava"),
];

const WHAT_WORKS: &str =
    "`check` runs tests of `node:test` and of mocha, and any program that `node FILE` runs";

pub(super) fn needs_mocha(failure: &Failure, target: &Target) -> bool {
    target.invocation.runner == Some(Runner::Node)
        && (misses_global(failure, &GLOBALS) || passes_through(failure, "mocha"))
        && is_installed(target, "mocha")
        && (depends_on(target, "mocha") || other_runner_of_project(target).is_none())
}

/// Why the file cannot be checked, if it failed only for want of its own runner.
pub(super) fn lack(failure: &Failure, target: &Target) -> Option<String> {
    if needs_mocha(failure, target) {
        return None;
    }
    let is_bare = target.invocation.runner == Some(Runner::Node) && target.invocation.test.is_none();
    let loaded = OTHER_RUNNERS.iter().find(|(_, package)| is_bare && passes_through(failure, package));
    let own = other_runner_of_project(target);
    let misses_runner = is_bare && misses_global(failure, &GLOBALS)
        || misses_global(failure, &FOREIGN_GLOBALS)
        || own.is_some() && misses_global(failure, &["expect", "test"])
        || own == Some("ava") && failure.stderr.contains("AVA CLI");
    match loaded.map(|(runner, _)| *runner).or(own.filter(|_| misses_runner)) {
        Some(runner) => {
            Some(format!("tests for {runner}, which runs them in processes of its own; {WHAT_WORKS}"))
        }
        None if misses_runner => Some(format!("tests for a runner that is not installed here; {WHAT_WORKS}")),
        None => None,
    }
}

fn misses_global(failure: &Failure, names: &[&str]) -> bool {
    let message = failure.result.error.as_ref().map(|error| error.message.as_str());
    names.iter().any(|name| message == Some(&format!("ReferenceError: {name} is not defined")))
}

/// Whether the error's stack has a frame in this package.
fn passes_through(failure: &Failure, package: &str) -> bool {
    let folder = format!("/node_modules/{package}/");
    failure.result.error.as_ref().is_some_and(|error| error.report.contains(&folder))
}

fn other_runner_of_project(target: &Target) -> Option<&'static str> {
    OTHER_RUNNERS.iter().map(|(runner, _)| *runner).find(|runner| depends_on(target, runner))
}

fn folders_above<'a>(target: &Target<'a>) -> impl Iterator<Item = &'a Path> {
    target.entry.case.program.path.iter().flat_map(|file| file.ancestors().skip(1))
}

fn is_installed(target: &Target, package: &str) -> bool {
    folders_above(target).any(|folder| folder.join("node_modules").join(package).is_dir())
}

fn depends_on(target: &Target, package: &str) -> bool {
    let manifests = folders_above(target).filter_map(|folder| fs::read(folder.join("package.json")).ok());
    manifests.filter_map(|text| serde_json::from_slice::<serde_json::Value>(&text).ok()).any(|manifest| {
        ["dependencies", "devDependencies"].iter().any(|list| manifest[list].get(package).is_some())
    })
}
