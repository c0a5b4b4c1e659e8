//! What [`Trials`] makes of good and bad cases. Each test runs this executable again, as a user's test.

use std::{
    env, fs,
    process::{Command, ExitCode},
};

use libtest_mimic::{Arguments, Trial};
use loopcheck::Trials;

const FOLDER_VARIABLE: &str = "LOOPCHECK_TEST_FOLDER";

const RIGHT: &str = "source: console.log('a')\nexpect: {node: [a]}";
const WRONG: &str = "source: console.log('a')\nexpect: {node: [b]}";
const UNMODELLED: &str = "source: require('node:child_process').spawn('true')\nexpect: {node: []}";

/// The case, `LOOPCHECK_ENGINES`, the arguments, whether the run passes, and some of what it prints.
type Scenario = (&'static str, &'static str, &'static str, bool, &'static str);

const SCENARIOS: [(&str, Scenario); 11] = [
    ("a_right_case_passes", (RIGHT, "model", "", true, "1 passed; 0 failed; 0 ignored")),
    ("a_wrong_case_fails_with_a_diff", (WRONG, "model", "", false, "- b\n  + a")),
    ("a_bad_case_fails_with_its_line", ("source: f()\nexpcet: []", "model", "", false, "case.yaml:2:")),
    ("an_unsupported_case_is_ignored", (UNMODELLED, "model", "case", true, "ignored (unsupported")),
    ("a_run_that_judges_nothing_fails", (UNMODELLED, "model", "", false, "nothing was judged on model")),
    (
        "a_test_asked_for_by_name_needs_its_runtime",
        (RIGHT, "", "--exact node::case", false, "node was not found"),
    ),
    ("a_missing_runtime_is_ignored", (RIGHT, "", "", true, "1 passed; 0 failed; 1 ignored")),
    ("a_missing_runtime_fails_if_named", (RIGHT, "bun", "", false, "bun was not found")),
    ("a_misspelt_runtime_fails", (RIGHT, "nodee", "", false, "did you mean `node`?")),
    ("tests_can_be_listed", (RIGHT, "", "--list --format terse", true, "model::case::node@26: test")),
    (
        "one_test_can_run_alone",
        (WRONG, "bun", "--exact model::case::node@26", false, "1 failed; 0 ignored; 0 measured; 0 filtered"),
    ),
];

fn main() -> ExitCode {
    if let Some(folder) = env::var_os(FOLDER_VARIABLE) {
        return Trials::folder(folder).runtimes(["node"]).run();
    }
    let trials = SCENARIOS.map(|(name, scenario)| Trial::test(name, move || check(scenario)));
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit_code()
}

fn check((case, engines, arguments, passes, words): Scenario) -> Result<(), libtest_mimic::Failed> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("case.yaml"), case)?;
    let output = Command::new(env::current_exe()?)
        .args(arguments.split_whitespace())
        .env(FOLDER_VARIABLE, folder.path())
        .envs([("LOOPCHECK_ENGINES", engines), ("PATH", "")])
        .output()?;
    let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
    if output.status.success() == passes && printed.contains(words) { Ok(()) } else { Err(printed.into()) }
}
